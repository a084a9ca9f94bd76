"""Events as entries in a log, and as they look once undone."""

from bot.engine.notes import text_of
from bot.model.events import Event
from bot.model.facts import Facts
from bot.model.messages import Card
from bot.model.phrases import lines

SECRET = "🤫"
WITHDRAWN = "The GM has withdrawn this."


def struck(text: str) -> str:
    # Strikethrough does not nest, so a dropped die's own is taken off.
    return "\n".join(f"~~{line.replace('~~', '')}~~" for line in text.splitlines() if line)


def struck_card(event: Event) -> Card:
    """What a GM caused may have been a slip, so its words go. A player's stay, crossed out."""
    return Card(WITHDRAWN if event.by_gm or not event.card else struck(event.card.text))


def public_part(event: Event, reader: int) -> tuple[str, Facts | None]:
    """The words and facts that a player may have. Never reads the note."""
    if event.aside and event.user == reader:
        return event.aside.text, event.own
    if event.card is None:
        return "", None
    return (WITHDRAWN, None) if event.struck and event.by_gm else (event.card.text, event.public)


def whole(event: Event) -> str:
    note = event.note
    card = event.card.text if event.card and not (note and note.repeats_card) else ""
    return lines(card, f"{SECRET} {text_of(note)}" if note else "")


def entry(event: Event, text: str) -> str:
    return f"<t:{int(event.at)}:f>{' · undone' * event.struck}\n{struck(text) if event.struck else text}"
