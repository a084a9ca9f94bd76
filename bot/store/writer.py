"""The one writer. Jobs that arrive while a commit is under way share the next one."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import aiosqlite

Statement = tuple[str, tuple[object, ...]]


class TooBusy(Exception):
    """The job's deadline passed before its write began, so it never will."""


@dataclass(slots=True)
class _Job:
    statements: Sequence[Statement]
    done: asyncio.Future[None]
    alone: bool
    timer: asyncio.TimerHandle | None = None

    def finish(self, error: Exception | None) -> None:
        if self.done.done():
            return
        if error:
            self.done.set_exception(error)
        else:
            self.done.set_result(None)


class Writer:
    """A batch runs each distinct statement once, with `executemany`, since every call to aiosqlite
    costs a trip to its thread. Rows keep their order within a statement but not between statements:
    a job's statements must not depend on each other, nor on those of a job that is still waiting.
    A job that is written `alone` has a commit to itself, and its statements run in order of first use.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._waiting: list[_Job] = []
        self._task: asyncio.Task[None] | None = None
        self._in_use = asyncio.Lock()

    async def write(self, *statements: Statement, deadline: float | None = None, alone: bool = False) -> None:
        """Return once the statements are durable; on an error, none of them took effect."""
        loop = asyncio.get_running_loop()
        job = _Job(statements, loop.create_future(), alone)
        if deadline is not None:
            if loop.time() > deadline:
                raise TooBusy
            job.timer = loop.call_at(deadline, job.finish, TooBusy())
        self._waiting.append(job)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await job.done

    async def idle(self) -> None:
        if self._task and not self._task.done():
            await self._task

    async def empty_log(self) -> bool:
        """Empty the write-ahead log, which keeps old pages. False if an export or a backup is reading it."""
        async with self._in_use:
            # TRUNCATE keeps every command waiting for such a reader. PASSIVE finds most of them at once.
            for mode in ("PASSIVE", "TRUNCATE"):
                ((busy, pages, moved),) = await self._connection.execute_fetchall(
                    f"PRAGMA wal_checkpoint({mode})"
                )
                if busy or moved < pages:
                    return False
        return True

    async def _drain(self) -> None:
        while self._waiting:
            async with self._in_use:
                size = (
                    next((at for at, job in enumerate(self._waiting) if job.alone), len(self._waiting)) or 1
                )
                batch = [job for job in self._waiting[:size] if not job.done.done()]
                del self._waiting[:size]
                for job in batch:
                    if job.timer:
                        job.timer.cancel()
                await self._settle(batch)

    async def _settle(self, batch: list[_Job]) -> None:
        error = await self._commit(batch)
        # A locked or full database fails everyone alike. Anything else is one job's fault.
        if error and len(batch) > 1 and not isinstance(error, sqlite3.OperationalError):
            for job in batch:
                job.finish(await self._commit([job]))
        for job in batch:
            job.finish(error)

    async def _commit(self, batch: list[_Job]) -> Exception | None:
        rows = defaultdict(list)
        for job in batch:
            for sql, parameters in job.statements:
                rows[sql].append(parameters)
        try:
            for sql, many in rows.items():
                await self._connection.executemany(sql, many)
            await self._connection.commit()
        except Exception as error:
            with suppress(sqlite3.Error):
                await self._connection.rollback()
            return error
        return None
