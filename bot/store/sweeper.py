"""Removing erased events from the disk, in the background and a slice at a time."""

import asyncio
import logging
import sqlite3

import aiosqlite

from bot.store.erasure import ERASED
from bot.store.writer import Writer

log = logging.getLogger(__name__)

SLICE = 200  # events in one commit, so that no command waits long behind a deletion
RETRY_SECONDS = 10

_NEXT_ERASURE = "SELECT id, game_id, last_seq, user_id FROM erasures ORDER BY id LIMIT 1"
_SLICE_END = (
    "SELECT seq FROM main.events WHERE game_id = ? AND seq > ? AND seq < ? ORDER BY seq LIMIT 1 OFFSET ?"
)
_IN_SLICE = "game_id = ?1 AND seq > ?2 AND seq <= ?3"
_ITS_OWN = f"EXISTS ({ERASED} AND x.id = ?4)"
_DELETE = f"DELETE FROM events AS e WHERE {_IN_SLICE} AND {_ITS_OWN}"
# Others' events lose the user's id, and with it the copies of their sheets that were kept for undo.
_SCRUB = f"""
    UPDATE events AS e
    SET undoable = 0, body = replace(json_remove(body, '$.changes', '$.undoable', '$.card.pings'), ?5, '0')
    WHERE {_IN_SLICE} AND instr(body, ?5) AND NOT {_ITS_OWN}
"""
_STRAY_LETTERS = (
    "DELETE FROM outbox WHERE game_id = ? AND NOT EXISTS (SELECT 1 FROM events WHERE id = event_id)"
)


class Sweeper:
    def __init__(self, reader: aiosqlite.Connection, writer: Writer) -> None:
        self._reader = reader
        self._writer = writer
        self._more = False
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        self._more = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def idle(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def close(self) -> None:
        """What is left stays in `erasures`, for the next run."""
        if self._task:
            self._task.cancel()
        await self.idle()

    async def _run(self) -> None:
        while self._more:
            self._more = False
            try:
                while found := list(await self._reader.execute_fetchall(_NEXT_ERASURE)):
                    await self._sweep(*found[0])
                if await self._writer.empty_log():
                    continue
            except sqlite3.Error as error:
                log.warning("A deletion paused (%s); next try in %d s", error.sqlite_errorname, RETRY_SECONDS)
            self._more = True
            await asyncio.sleep(RETRY_SECONDS)

    async def _sweep(self, erasure: int, game: int, last: int, user: int | None) -> None:
        """SQLite uses a `seq` again once it and all above it are gone. So erasures are swept in order,
        and each goes in the same commit as its last event: no new event can fall under one."""
        start = 0
        while True:
            rows = await self._reader.execute_fetchall(_SLICE_END, (game, start, last, SLICE - 1))
            end = next((seq for (seq,) in rows), last)
            span = (game, start, end, erasure)
            statements = [(_DELETE, span), *([(_SCRUB, (*span, str(user)))] if user else [])]
            if end == last:
                break
            await self._writer.write(*statements)
            start = end
        finish = [(_STRAY_LETTERS, (game,)), ("DELETE FROM erasures WHERE id = ?", (erasure,))]
        await self._writer.write(*statements, *finish, alone=True)
