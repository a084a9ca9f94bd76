"""The GM's notes as messages, singly or several together."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.actions import menu
from bot.engine.buttons import OpenFromPile
from bot.engine.records import Campaign
from bot.model.events import Event
from bot.model.messages import MENU_OPTIONS, ROWS, TEXT_LIMIT, Note, Page, Row, Tone, Urgency, in_rows
from bot.model.phrases import dotted, lines, small
from bot.model.text import clip, escape

SIDE_BY_SIDE = ROWS - 1  # notes whose buttons fit in one message, with a row to spare for paging
MOST = MENU_OPTIONS
_HEADING, _LINK, _NUMBER = 130, 105, 36  # the most that each takes; a number leaves room to say "answered"


def jump(event: Event, campaign: Campaign, label: str = "Jump") -> str:
    message = f"/{event.message}" if event.message else ""
    return f"[{label}](https://discord.com/channels/{campaign.guild}/{event.channel}{message})"


def text_of(note: Note) -> str:
    return lines(note.text, *map(small, note.remarks))


def page(note: Note, footer: str = "") -> Page:
    text = lines(text_of(note), footer)
    tone = Tone.PENDING if note.urgency is Urgency.ASK else Tone.SECRET
    return Page(text, tone, in_rows(note.buttons)[:SIDE_BY_SIDE])


def fitting(notes: Sequence[Note], *, side_by_side: bool = False) -> int:
    """How many, from the first, fit in one message. A few have links and buttons; a pile has neither."""
    fit, length, rows = 1, _HEADING, 0
    for n, note in enumerate(notes[: SIDE_BY_SIDE if side_by_side else MOST], 1):
        length += len(text_of(note)) + _NUMBER
        rows += len(in_rows(note.buttons))
        if n > SIDE_BY_SIDE:
            fits = length <= TEXT_LIMIT
        else:
            fits = length + _LINK * n <= TEXT_LIMIT and rows <= SIDE_BY_SIDE
        fit = n if fits else fit
    return fit


def numbered(notes: Sequence[Note], heading: str, links: Sequence[str] = ()) -> Page:
    """A few notes, each with its own buttons."""
    texts = [heading]
    rows: list[Row] = []
    for number, note in enumerate(notes, 1):
        prefix = f"{number} · " if len(notes) > 1 else ""
        texts.append(dotted(f"{prefix and f'`{number}` '}{text_of(note)}", *links[number - 1 : number]))
        rows += in_rows([replace(button, label=prefix + button.label) for button in note.buttons])
    return Page("\n\n".join(texts), Tone.SECRET, tuple(rows[:SIDE_BY_SIDE]))


def bundle(events: Sequence[Event], notes: Sequence[Note], campaign: Campaign, heading: str = "") -> Page:
    """`notes` are those of the events, as they now stand."""
    links = [jump(event, campaign) if event.card else "" for event in events]
    if len(notes) == 1:
        return page(notes[0], dotted(heading or small(escape(campaign.name)), links[0]))
    heading = heading or f"**{len(notes)} notes** · {escape(campaign.name)}"
    if len(notes) <= SIDE_BY_SIDE:
        return numbered(notes, heading, links)
    options = (
        (clip(f"{n} · {note.subject or 'Note'}", 100), OpenFromPile(0, event.id))
        for n, (note, event) in enumerate(zip(notes, events, strict=True), 1)
    )
    return Page(numbered(notes, heading).text, Tone.SECRET, (menu("Open a note", options),))
