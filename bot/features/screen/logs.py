"""Looking back: the logs, the inbox and the statistics."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from msgspec import structs

from bot.engine import log, notes, open_notes, places, taps
from bot.engine.buttons import OpenFromPile
from bot.engine.requests import GmCommand
from bot.engine.turn import Turn
from bot.features.screen import cards
from bot.features.screen.buttons import GmLog, Inbox, PublicLog
from bot.model.events import Event
from bot.model.facts import COUNTED_DICE
from bot.model.jobs import StatsJob
from bot.model.messages import TEXT_LIMIT, Button, Page
from bot.model.refusals import Refusal
from bot.model.requests import Ticket
from bot.store import history

LOG_PAGE = 8
Paging = PublicLog | GmLog | Inbox


async def _read(turn: Turn, selection: history.Selection, tap: Paging, size: int) -> list[Event]:
    """Up to a page of events, nearest first, and one more if there is a further page."""
    return await turn.store.history.page(turn.game.id, selection, size + 1, past=tap.past, newer=tap.newer)


def _page_of(found: Sequence[Event], fitting: int, tap: Paging) -> tuple[list[Event], tuple[Button, ...]]:
    """The events that fit, oldest first, and buttons to turn the page, which name only events on it."""
    taken, further = list(found[:fitting]), len(found) > fitting
    if not taken:
        return [], ()
    has_older, has_newer = (True, further) if tap.newer else (further, bool(tap.past))
    if not tap.newer:
        taken.reverse()
    older = (structs.replace(tap, past=taken[0].id, newer=False).button("Older"),) * has_older
    return taken, older + (structs.replace(tap, past=taken[-1].id, newer=True).button("Newer"),) * has_newer


async def _log(turn: Turn, selection: history.Selection, tap: Paging, text: Callable[[Event], str]) -> None:
    found = await _read(turn, selection, tap, LOG_PAGE)
    entries = {event.id: log.entry(event, text(event)) for event in found[:LOG_PAGE]}
    lengths = accumulate(len(entry) + 2 for entry in entries.values())
    events, buttons = _page_of(found, max(1, sum(length <= TEXT_LIMIT for length in lengths)), tap)
    turn.output.redraw(Page("\n\n".join(entries[e.id] for e in events) or cards.EMPTY_LOG, rows=(buttons,)))


async def public_log(turn: Turn, tap: PublicLog) -> None:
    user = turn.who.user
    await _log(
        turn, history.public(user, places.rooms(turn)), tap, lambda event: log.public_part(event, user)[0]
    )


class OpenGmLog(GmCommand, frozen=True, tag="OpenGmLog"):
    sheets_only: bool

    async def run(self, turn: Turn, ticket: Ticket) -> None:
        await turn.features.run(turn, GmLog(ticket.character, self.sheets_only))


async def gm_log(turn: Turn, tap: GmLog) -> None:
    await _log(turn, history.everything(tap.character, sheets_only=tap.sheets_only), tap, log.whole)


async def inbox(turn: Turn, tap: Inbox) -> None:
    found = await _read(turn, history.notes(), tap, notes.SIDE_BY_SIDE)
    standing = dict(zip((event.id for event in found), await open_notes.present(turn, found), strict=True))
    events, buttons = _page_of(found, notes.fitting(list(standing.values()), side_by_side=True), tap)
    page = cards.EMPTY_INBOX
    if events:
        page = notes.bundle(
            events, [standing[e.id] for e in events], turn.game.require_campaign(), cards.INBOX
        )
    turn.output.redraw(replace(page, rows=(*page.rows, (*buttons, tap.refresh_button()))))


async def open_note(turn: Turn, tap: OpenFromPile) -> None:
    events = [await taps.recall(turn, tap.event)]
    turn.output.reply(
        notes.bundle(events, await open_notes.present(turn, events), turn.game.require_campaign())
    )


def stats(turn: Turn, sides: int | None, share: bool) -> None:
    if sides is not None and sides not in COUNTED_DICE:
        raise Refusal(
            f"The dice that are counted have {', '.join(map(str, COUNTED_DICE))} sides. Choose one."
        )
    turn.output.reply(StatsJob(turn.store.path, turn.game.id, places.rooms(turn), sides), share=share)
