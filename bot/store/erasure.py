"""Deleting histories: a campaign's, one user's part of a game, and those of servers that the bot has left."""

from collections.abc import Collection, Sequence

import aiosqlite

from bot.model.records import Record
from bot.store.codec import to_json
from bot.store.history import AMONG
from bot.store.writer import Writer

SLICE = 200  # rows in one commit, so that other games' commands never wait long behind a deletion


class Erasure:
    def __init__(self, reader: aiosqlite.Connection, writer: Writer) -> None:
        self._reader = reader
        self._writer = writer

    async def _in_slices(self, change: str, game: int, condition: str, *parameters: object) -> None:
        find = f"SELECT seq FROM events WHERE game_id = ? AND seq > ? AND ({condition}) ORDER BY seq LIMIT ?"
        last = 0
        while rows := list(await self._reader.execute_fetchall(find, (game, last, *parameters, SLICE))):
            await self._writer.write(*((f"{change} WHERE seq = ?", tuple(row)) for row in rows))
            (last,) = rows[-1]

    async def game(self, game: int, spared: Sequence[Record]) -> None:
        """With any records `spared`, the events from before the campaign stay too."""
        # The campaign goes last: if this is cut short, what is left still belongs to its GM.
        await self._writer.write(("DELETE FROM outbox WHERE game_id = ?", (game,)))
        await self._in_slices("DELETE FROM events", game, "in_campaign OR NOT ?", len(spared))
        keys = to_json([f"{record.kind}:{record.key}" for record in spared])
        await self._writer.write(
            (f"DELETE FROM records WHERE game_id = ? AND NOT kind || ':' || key {AMONG}", (game, keys)),
            ("DELETE FROM channels WHERE game_id = ?", (game,)),
            ("DELETE FROM games WHERE id = ? AND NOT ?", (game, len(spared))),
        )

    async def user(self, game: int, user: int, characters: Collection[int]) -> None:
        """Delete what a user and their characters did. Others' events lose the user's id, and with it the
        copies of their sheets that were kept for undo."""
        theirs = f"user_id = ? OR characters {AMONG} OR body ->> 'quotes' = ?"
        alone = to_json([to_json([character]) for character in characters])
        await self._in_slices("DELETE FROM events", game, theirs, user, alone, user)
        without_undo = "json_remove(body, '$.changes', '$.undoable', '$.card.pings')"
        scrub = f"UPDATE events SET undoable = 0, body = replace({without_undo}, '{user:d}', '0')"
        await self._in_slices(scrub, game, "user_id != ? AND instr(body, ?)", user, str(user))

    async def stray_letters(self, game: int) -> None:
        """Delete the messages of events that are gone."""
        gone = "NOT EXISTS (SELECT 1 FROM events WHERE id = event_id)"
        await self._writer.write((f"DELETE FROM outbox WHERE game_id = ? AND {gone}", (game,)))

    async def dms_of(self, user: int) -> None:
        await self._writer.write(
            ("DELETE FROM dm_channels WHERE user_id = ?", (user,)),
            ("DELETE FROM note_messages WHERE user_id = ?", (user,)),
        )

    async def abandoned(self, present: Collection[int], now: float, grace: float) -> list[int]:
        """Note which servers the bot is in, and return the games of those that it left long enough ago."""
        rows = await self._reader.execute_fetchall(
            "SELECT id, guild_id, absent_since FROM games WHERE guild_id IS NOT NULL"
        )
        changed: list[tuple[float | None, int]] = []
        expired = []
        for game, guild, since in rows:
            if guild in present:
                if since is not None:
                    changed.append((None, game))
            elif since is None:
                changed.append((now, game))
            elif now - since >= grace:
                expired.append(game)
        await self._writer.write(
            *(("UPDATE games SET absent_since = ? WHERE id = ?", row) for row in changed)
        )
        return expired
