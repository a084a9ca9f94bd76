"""The GM's notes as messages, singly or several together."""

from collections.abc import Sequence
from itertools import accumulate

from bot.cards.parts import dotted, small
from bot.model.events import Event
from bot.model.messages import TEXT_LIMIT, Button, Menu, Note, Page, Row, Tone, Urgency, action
from bot.model.records import Campaign
from bot.model.text import clip, escape

SIDE_BY_SIDE = 4  # notes whose buttons fit in one message, with a row to spare for paging
MENU = 25  # options
MOST = 2 * MENU
HEADING, LINK = 130, 105  # the most characters that each takes


def jump(event: Event, campaign: Campaign) -> str:
    message = f"/{event.message}" if event.message else ""
    return f"[Jump](https://discord.com/channels/{campaign.guild}/{event.channel}{message})"


def page(note: Note, footer: str = "") -> Page:
    text = f"{clip(note.text, TEXT_LIMIT - len(footer) - 1)}\n{footer}".strip()
    return Page(text, Tone.PENDING if note.urgency is Urgency.ASK else Tone.SECRET, rows=_row(note.buttons))


def _row(buttons: tuple[Button, ...]) -> tuple[Row, ...]:
    return (buttons,) if buttons else ()


def note_of(event: Event) -> Note:
    assert event.note
    return Note(f"**Undone:** {event.note.text}") if event.struck else event.note


def _linked(event: Event, campaign: Campaign) -> str:
    return jump(event, campaign) if event.card else ""


def fitting(notes: Sequence[Note]) -> int:
    """How many of these, from the first, fit in one message. A few have links; a pile has none."""
    lengths = accumulate(len(note.text) + len("`50` \n\n") for note in notes[:MOST])
    fit = (
        n
        for n, length in enumerate(lengths, 1)
        if length + HEADING + LINK * n * (n <= SIDE_BY_SIDE) <= TEXT_LIMIT
    )
    return max(fit, default=1)


def numbered(notes: Sequence[Note], heading: str, links: Sequence[str] = ()) -> Page:
    """Up to `SIDE_BY_SIDE` notes, each with its own row of buttons."""
    texts = [heading]
    rows: list[Row] = []
    for number, note in enumerate(notes, 1):
        prefix = f"{number} · " if len(notes) > 1 else ""
        texts.append(dotted(f"{prefix and f'`{number}` '}{note.text}", *links[number - 1 : number]))
        rows += _row(tuple(Button(prefix + b.label, b.action, b.primary) for b in note.buttons))
    return Page("\n\n".join(texts), Tone.SECRET, tuple(rows))


def bundle(events: Sequence[Event], campaign: Campaign, heading: str = "") -> Page:
    notes = [note_of(event) for event in events]
    if len(notes) == 1:
        return page(notes[0], dotted(heading or small(escape(campaign.name)), _linked(events[0], campaign)))
    heading = heading or f"**{len(notes)} notes** · {escape(campaign.name)}"
    if len(notes) <= SIDE_BY_SIDE:
        return numbered(notes, heading, [_linked(event, campaign) for event in events])
    options = tuple(
        (clip(f"{number} · {note.subject or 'Note'}", 100), event.id)
        for number, (note, event) in enumerate(zip(notes, events, strict=True), 1)
    )
    prompts = ("Open a note", "Open a later note")
    menus = (
        Menu(prompt, action("note", n), options[n * MENU : (n + 1) * MENU])
        for n, prompt in enumerate(prompts)
    )
    return Page(numbered(notes, heading).text, Tone.SECRET, tuple(menus))
