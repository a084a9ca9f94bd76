"""The GM's notes as messages, singly or several together."""

from collections.abc import Sequence

from bot.cards.parts import dotted, small
from bot.model.events import Event
from bot.model.messages import TEXT_LIMIT, Button, Menu, Note, Page, Row, Tone, Urgency
from bot.model.records import Campaign
from bot.model.text import clip, plain

SIDE_BY_SIDE = 4  # notes whose buttons fit in one message, with a row to spare for paging
MOST = 25  # options in a menu


def _jump(event: Event, campaign: Campaign) -> str:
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
    return _jump(event, campaign) if event.card else ""


def fitting(notes: Sequence[Note], most: int = MOST) -> int:
    """How many of these, from the first, fit in one message."""
    room = TEXT_LIMIT - 700  # for the heading, and for the links of up to four notes
    for taken, note in enumerate(notes[:most]):
        room -= len(note.text) + 12
        if room < 0:
            return max(1, taken)
    return min(most, len(notes))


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
        return page(notes[0], dotted(heading or small(plain(campaign.name)), _linked(events[0], campaign)))
    heading = heading or f"**{len(notes)} notes** · {plain(campaign.name)}"
    if len(notes) <= SIDE_BY_SIDE:
        return numbered(notes, heading, [_linked(event, campaign) for event in events])
    options = tuple(
        (clip(f"{number} · {note.subject or 'Note'}", 100), event.id)
        for number, (note, event) in enumerate(zip(notes, events, strict=True), 1)
    )
    return Page(numbered(notes, heading).text, Tone.SECRET, (Menu("Open a note", "note", options),))
