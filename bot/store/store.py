"""The store: tables kept in memory, lent out one turn at a time, and committed through the writer."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakValueDictionary

import aiosqlite
from cachetools import LRUCache

from bot.model.events import Event, Letter
from bot.model.records import Record
from bot.store import database, history, outbox
from bot.store.erasure import Erasure
from bot.store.table import Table, from_json, to_json
from bot.store.writer import Statement, TooBusy, Writer

CACHED_RECORDS = 20_000


class Repeated(Exception):
    """This interaction has been committed before."""


@dataclass(slots=True)
class Commit:
    """All that one turn writes: together, or not at all."""

    guild: int | None
    events: list[Event] = field(default_factory=list)
    records: dict[tuple[type, str], Record | None] = field(default_factory=dict)
    letters: list[Letter] = field(default_factory=list)
    faces: bytes = b""  # of the last event
    owed: bool = False  # the last event's card is the answer to its interaction
    struck: int = 0
    dismissed: tuple[int, ...] = ()  # former GMs, whose undelivered notes must not be sent
    claimed: int = 0
    released: int = 0


class Store:
    def __init__(self, path: Path, writer: Writer, reader: aiosqlite.Connection) -> None:
        self.path = path
        self.history = history.History(reader)
        self.outbox = outbox.Outbox(reader, writer)
        self.erasure = Erasure(reader, writer)
        self._writer = writer
        self._reader = reader
        self._channels: dict[int, int] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._cache: LRUCache[int, Table] = LRUCache(CACHED_RECORDS, _weight)

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Store"]:
        async with database.writing(path) as connection, database.reading(path) as reader:
            writer = Writer(connection)
            store = cls(path, writer, reader)
            rows = await reader.execute_fetchall("SELECT id, table_id FROM channels")
            store._channels.update((channel, table) for channel, table in rows)
            try:
                yield store
            finally:
                await writer.idle()

    def table_of(self, channel: int) -> int:
        return self._channels.get(channel, channel)

    def has_campaign(self, channel: int) -> bool:
        return channel in self._channels

    @asynccontextmanager
    async def hold(self, table_id: int, deadline: float | None = None) -> AsyncIterator[Table]:
        """The table, for the caller alone. Whoever changes it must commit, or put it back as it was."""
        lock = self._turns.setdefault(table_id, asyncio.Lock())
        try:
            async with asyncio.timeout_at(deadline) if lock.locked() else nullcontext():
                await lock.acquire()
        except TimeoutError:
            raise TooBusy from None
        try:
            if (table := self._cache.get(table_id)) is None:
                table = self._cache[table_id] = await load(self._reader, table_id)
            yield table
        finally:
            lock.release()

    async def commit(self, table: Table, commit: Commit, deadline: float | None = None) -> None:
        try:
            await self._writer.write(*_statements(table, commit), deadline=deadline)
        except BaseException as error:
            self._cache.pop(table.id, None)  # the next turn reads what the disk really holds
            if isinstance(error, sqlite3.IntegrityError) and "events.id" in str(error):
                raise Repeated from None
            raise
        table.registered = True
        if commit.records:
            self._cache[table.id] = table  # weighs it again
        if commit.claimed:
            self._channels[commit.claimed] = table.id
        self._channels.pop(commit.released, None)

    async def erase(self, table: Table) -> None:
        """Delete a held table with all its history."""
        await self.erasure.table(table.id)
        table.clear()
        self._channels = {channel: owner for channel, owner in self._channels.items() if owner != table.id}

    async def erase_abandoned(self, guilds: Collection[int], now: float, grace: float) -> None:
        for table_id in await self.erasure.abandoned(guilds, now, grace):
            async with self.hold(table_id) as table:
                await self.erase(table)


async def load(reader: aiosqlite.Connection, table_id: int) -> Table:
    rows = await reader.execute_fetchall("SELECT kind, body FROM records WHERE table_id = ?", (table_id,))
    return Table(table_id, (from_json(kind, body) for kind, body in rows))


def _weight(table: Table) -> int:
    return min(table.size() + 5, CACHED_RECORDS)


def _statements(table: Table, commit: Commit) -> list[Statement]:
    out = [history.insert(table.id, event, b"", owed=False) for event in commit.events[:-1]]
    out += [history.insert(table.id, event, commit.faces, owed=commit.owed) for event in commit.events[-1:]]
    out += [outbox.insert(table.id, letter) for letter in commit.letters]
    out += [outbox.withdraw(table.id, user) for user in commit.dismissed]
    if not table.registered:
        out.append(("INSERT OR IGNORE INTO tables (id, guild_id) VALUES (?, ?)", (table.id, commit.guild)))
    for (kind, key), record in commit.records.items():
        place = (table.id, kind.__name__, key)
        if record is None:
            out.append(("DELETE FROM records WHERE table_id = ? AND kind = ? AND key = ?", place))
        else:
            out.append(("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", (*place, to_json(record))))
    if commit.struck:
        out.append(("UPDATE events SET struck = 1 WHERE id = ?", (commit.struck,)))
    if commit.claimed:
        out.append(("INSERT INTO channels VALUES (?, ?)", (commit.claimed, table.id)))
    if commit.released:
        out.append(("DELETE FROM channels WHERE id = ?", (commit.released,)))
    return out
