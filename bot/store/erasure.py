"""Deleting histories: a table's, one user's part of it, and those of servers that the bot has left."""

from collections.abc import Collection

import aiosqlite

from bot.store.table import to_json
from bot.store.writer import Writer

SLICE = 200  # rows in one commit, so that other tables' commands never wait long behind a deletion


class Erasure:
    def __init__(self, reader: aiosqlite.Connection, writer: Writer) -> None:
        self._reader = reader
        self._writer = writer

    async def _in_slices(self, change: str, table: int, condition: str, *parameters: object) -> None:
        find = f"SELECT seq FROM events WHERE table_id = ? AND seq > ? AND ({condition}) ORDER BY seq LIMIT ?"
        last = 0
        while rows := list(await self._reader.execute_fetchall(find, (table, last, *parameters, SLICE))):
            await self._writer.write(*((f"{change} WHERE seq = ?", tuple(row)) for row in rows))
            (last,) = rows[-1]

    async def table(self, table: int) -> None:
        # The campaign goes last: if this is cut short, what is left still belongs to its GM.
        await self._writer.write(("DELETE FROM outbox WHERE table_id = ?", (table,)))
        await self._in_slices("DELETE FROM events", table, "1")
        await self._writer.write(
            ("DELETE FROM records WHERE table_id = ?", (table,)),
            ("DELETE FROM channels WHERE table_id = ?", (table,)),
            ("DELETE FROM tables WHERE id = ?", (table,)),
        )

    async def user(self, table: int, user: int, characters: Collection[int]) -> None:
        """Delete what a user and their characters did. Others' events lose the user's id, and with it the
        copies of their sheets that were kept for undo."""
        theirs = "user_id = ? OR character_id IN (SELECT value FROM json_each(?)) OR instr(body, ?)"
        marks = (user, to_json(list(characters)), f'"quotes":{user}')
        await self._in_slices("DELETE FROM events", table, theirs, *marks)
        without_undo = "json_remove(body, '$.changes', '$.undoable', '$.card.pings')"
        scrub = f"UPDATE events SET undoable = 0, body = replace({without_undo}, '{user:d}', '0')"
        await self._in_slices(scrub, table, "user_id != ? AND instr(body, ?)", user, str(user))
        await self._writer.write(
            (
                "DELETE FROM outbox WHERE table_id = ?"
                " AND NOT EXISTS (SELECT 1 FROM events WHERE id = event_id)",
                (table,),
            )
        )

    async def abandoned(self, present: Collection[int], now: float, grace: float) -> list[int]:
        """Note which servers the bot is in, and return the tables of those that it left long enough ago."""
        rows = await self._reader.execute_fetchall(
            "SELECT id, guild_id, absent_since FROM tables WHERE guild_id IS NOT NULL"
        )
        changed: list[tuple[float | None, int]] = []
        expired = []
        for table, guild, since in rows:
            if guild in present:
                if since is not None:
                    changed.append((None, table))
            elif since is None:
                changed.append((now, table))
            elif now - since >= grace:
                expired.append(table)
        await self._writer.write(
            *(("UPDATE tables SET absent_since = ? WHERE id = ?", row) for row in changed)
        )
        return expired
