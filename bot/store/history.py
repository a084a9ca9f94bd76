"""Reading and writing events."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

import aiosqlite
import msgspec

from bot.model.events import Change, Event, Topic
from bot.store.table import to_json
from bot.store.writer import Statement

_SELECT = "SELECT body, message_id, struck FROM events"
_IN_ROOMS = "room_id IN (SELECT value FROM json_each(?))"


class Selection(NamedTuple):
    """Which of a table's events somebody may read."""

    sql: str
    parameters: tuple[object, ...] = ()


def public(user: int, rooms: Sequence[int]) -> Selection:
    """What was seen in these rooms, with the reader's own private rolls."""
    return Selection(f"(has_card AND {_IN_ROOMS}) OR (has_aside AND user_id = ?)", (to_json(rooms), user))


def own(user: int) -> Selection:
    return Selection("user_id = ? AND (has_card OR has_aside)", (user,))


def everything(character: int = 0, *, sheets_only: bool = False) -> Selection:
    return Selection(
        "(has_card OR urgency) AND ? IN (0, character_id) AND (NOT ? OR topic = ?)",
        (character, sheets_only, Topic.SHEET),
    )


def notes() -> Selection:
    return Selection("urgency > 1")  # spelled as in the index, or SQLite would not use it


def undoable(character: int) -> Selection:
    return Selection("undoable AND NOT struck AND ? IN (0, character_id)", (character,))


def touching(changes: Sequence[Change], ids: Sequence[int]) -> Selection:
    """Standing actions that changed any of the same records, or that mention any of these ids."""
    marks = [f'"kind":{to_json(c.kind)},"key":{to_json(c.key)}' for c in changes] + [str(id) for id in ids]
    found = "EXISTS (SELECT 1 FROM json_each(?) WHERE instr(body, value))"
    return Selection(f"undoable AND NOT struck AND {found}", (to_json(marks),))


def insert(table: int, event: Event, faces: bytes, *, owed: bool) -> Statement:
    return (
        "INSERT INTO events (id, table_id, user_id, character_id, channel_id, topic, has_card, has_aside,"
        " room_id, urgency, undoable, spends, owed, faces, body) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
        (
            event.id, table, event.user, event.character, event.channel, event.topic.value,
            event.card is not None, event.aside is not None, event.room or event.channel,
            event.note.urgency.value if event.note else 0, event.undoable, event.spends or None,
            owed, faces, to_json(event),
        ),
    )  # fmt: skip


def decode(body: str, message: int, struck: int) -> Event:
    event = msgspec.json.decode(body, type=Event)
    event.message, event.struck = message, bool(struck)
    return event


class History:
    def __init__(self, reader: aiosqlite.Connection) -> None:
        self._reader = reader

    async def _events(self, clauses: str, *parameters: object) -> list[Event]:
        return [
            decode(*row) for row in await self._reader.execute_fetchall(f"{_SELECT} {clauses}", parameters)
        ]

    async def event(self, table: int, id: int) -> Event | None:
        return next(iter(await self._events("WHERE id = ? AND table_id = ?", id, table)), None)

    async def spent(self, button: str) -> bool:
        sql = "SELECT 1 FROM events WHERE spends = ? AND NOT struck"
        return bool(await self._reader.execute_fetchall(sql, (button,)))

    async def page(
        self, table: int, selection: Selection, size: int, *, past: int = 0, newer: bool = False
    ) -> list[Event]:
        """The events just older (or newer) than event `past`, nearest first; with no `past`, the newest."""
        beyond, order = (">", "ASC") if newer else ("<", "DESC")
        start = f"AND seq {beyond} (SELECT seq FROM events WHERE id = ?)" if past else "AND NOT ?"
        clauses = f"WHERE table_id = ? AND ({selection.sql}) {start} ORDER BY seq {order} LIMIT ?"
        return await self._events(clauses, table, *selection.parameters, past, size)

    async def tables_of(self, user: int) -> list[int]:
        sql = "SELECT table_id FROM records WHERE kind = 'Person' AND key = ?"
        return [table for (table,) in await self._reader.execute_fetchall(sql, (str(user),))]

    async def stream(self, table: int, selection: Selection) -> AsyncIterator[Event]:
        """A whole history, oldest first. It keeps the connection busy, so it is for the worker process."""
        sql = f"{_SELECT} WHERE table_id = ? AND ({selection.sql}) ORDER BY seq"
        async with self._reader.execute(sql, (table, *selection.parameters)) as rows:
            while some := await rows.fetchmany(2000):
                for row in some:
                    yield decode(*row)

    async def faces(self, table: int, rooms: Sequence[int]) -> AsyncIterator[bytes]:
        sql = f"SELECT faces FROM events WHERE table_id = ? AND has_card AND {_IN_ROOMS}"
        async with self._reader.execute(sql, (table, to_json(rooms))) as rows:
            while some := await rows.fetchmany(2000):
                yield b"".join(faces for (faces,) in some)
