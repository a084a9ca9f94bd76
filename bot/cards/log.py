"""Events as entries in a log."""

from bot.cards.parts import lines
from bot.model.events import Event
from bot.model.messages import Face

SECRET = "🤫"
WITHDRAWN = "The GM has withdrawn this."


def struck(text: str) -> str:
    # Strikethrough does not nest, so a dropped die's own is taken off.
    return "\n".join(f"~~{line.replace('~~', '')}~~" for line in text.splitlines() if line)


def public_part(event: Event, reader: int) -> str:
    """Never reads the note."""
    if event.struck and event.discloses:
        return WITHDRAWN
    face: Face | None = event.card
    if event.aside and event.user == reader:
        face = event.aside
    return face.text if face else ""


def whole(event: Event) -> str:
    card = event.card.text if event.card else ""
    note = event.note.text if event.note else ""
    if note in card:
        return card
    return lines("" if card in note else card, f"{SECRET} {note}")


def entry(event: Event, text: str) -> str:
    return f"<t:{int(event.at)}:f>{' · undone' * event.struck}\n{struck(text) if event.struck else text}"
