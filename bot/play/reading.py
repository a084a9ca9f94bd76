"""Looking back: the logs, the inbox and the statistics."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from bot.cards import log, notes
from bot.model.events import Event
from bot.model.jobs import COUNTED_DICE, StatsJob
from bot.model.messages import TEXT_LIMIT, Button, Page, Tone, action, button
from bot.model.refusals import Refusal
from bot.play import cast
from bot.play.turn import Answer, Turn
from bot.store import history

LOG_PAGE = 8


async def _leaf(
    turn: Turn,
    selection: history.Selection,
    verb: str,
    past: int,
    newer: int,
    size: int,
    fitting: Callable[[Sequence[Event]], int],
) -> tuple[list[Event], tuple[Button, ...]]:
    """A page of events, oldest first, and buttons to turn it, which name only events on the page."""
    found = await turn.store.history.page(turn.table.id, selection, size + 1, past=past, newer=bool(newer))
    taken = found[: fitting(found[:size])]
    if not taken:
        return [], ()
    further = len(found) > len(taken)
    has_older, has_newer = (True, further) if newer else (further, bool(past))
    if not newer:
        taken.reverse()
    older = (button("Older", verb, taken[0].id, 0),) * has_older
    return taken, older + (button("Newer", verb, taken[-1].id, 1),) * has_newer


async def _log(
    turn: Turn, selection: history.Selection, verb: str, past: int, newer: int, text: Callable[[Event], str]
) -> None:
    def fitting(events: Sequence[Event]) -> int:
        lengths = accumulate(len(log.entry(event, text(event))) + 2 for event in events)
        return max(1, sum(length <= TEXT_LIMIT for length in lengths))

    events, buttons = await _leaf(turn, selection, verb, past, newer, LOG_PAGE, fitting)
    entries = "\n\n".join(log.entry(event, text(event)) for event in events)
    turn.redraw(Page(entries or "Nothing has been logged here yet.", rows=(buttons,)))


async def public_log(turn: Turn, past: int = 0, newer: int = 0) -> None:
    user = turn.who.user
    selection = history.public(user, turn.rooms)
    await _log(turn, selection, "log", past, newer, lambda event: log.public_part(event, user))


async def open_gm_log(turn: Turn, character: str | None, sheets_only: bool) -> None:
    turn.as_gm()
    await gm_log(turn, cast.named(turn, character).id if character else 0, sheets_only)


async def gm_log(turn: Turn, character: int, sheets_only: int, past: int = 0, newer: int = 0) -> None:
    turn.as_gm()
    selection = history.everything(character, sheets_only=bool(sheets_only))
    await _log(turn, selection, action("gmlog", character, sheets_only), past, newer, log.whole)


async def inbox(turn: Turn, past: int = 0, newer: int = 0) -> None:
    campaign = turn.as_gm()

    def fitting(events: Sequence[Event]) -> int:
        return notes.fitting([notes.note_of(event) for event in events])

    events, buttons = await _leaf(turn, history.notes(), "inbox", past, newer, notes.SIDE_BY_SIDE, fitting)
    page = notes.bundle(events, campaign, "**Your inbox**") if events else Page("No notes yet.", Tone.SECRET)
    turn.redraw(replace(page, rows=(*page.rows, buttons)))


async def open_note(turn: Turn, menu: int, id: int) -> None:
    """`menu` only keeps the custom ids of one message apart."""
    campaign = turn.as_gm()
    turn.reply(notes.bundle([await turn.recall(id)], campaign))


def stats(turn: Turn, sides: int | None, share: bool) -> None:
    if sides is not None and sides not in COUNTED_DICE:
        raise Refusal(
            f"The dice that are counted have {', '.join(map(str, COUNTED_DICE))} sides. Choose one."
        )
    turn.answer = Answer(StatsJob(turn.store.path, turn.table.id, turn.rooms, sides), share=share)
