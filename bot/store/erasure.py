"""Deleting histories: a campaign's, one user's part of a game, and those of servers that the bot has left.

A deletion is one small commit, with a row in `erasures` that says which events are gone. From then on no
reader sees them, and the sweeper removes them.
"""

from collections.abc import Collection, Sequence

import aiosqlite

from bot.model.records import Record
from bot.store.codec import to_json
from bot.store.history import AMONG
from bot.store.writer import Statement, Writer

# The erasures that cover an event `e`.
ERASED = """
    SELECT 1 FROM erasures x WHERE x.game_id = e.game_id AND e.seq <= x.last_seq AND iif(
        x.user_id IS NULL,
        e.in_campaign OR NOT x.campaign_only,
        e.user_id = x.user_id OR e.body ->> 'quotes' = x.user_id
            OR e.characters IN (SELECT json_array(value) FROM json_each(x.characters))
    )
"""
# On a reading connection this takes the table's name, so that no query can forget to leave them out.
HIDE_ERASED = f"""
    CREATE TEMP VIEW events AS SELECT * FROM main.events e
    WHERE NOT EXISTS (SELECT 1 FROM erasures) OR NOT EXISTS ({ERASED})
"""


class Erasure:
    def __init__(self, reader: aiosqlite.Connection, writer: Writer) -> None:
        self._reader = reader
        self._writer = writer

    async def of_game(self, game: int, spared: Sequence[Record]) -> list[Statement]:
        """With any records `spared`, the events from before the campaign stay too."""
        keys = to_json([f"{record.kind}:{record.key}" for record in spared])
        return [
            await self._of_events(game, campaign_only=bool(spared)),
            ("DELETE FROM outbox WHERE game_id = ?", (game,)),
            (f"DELETE FROM records WHERE game_id = ? AND NOT kind || ':' || key {AMONG}", (game, keys)),
            ("DELETE FROM channels WHERE game_id = ?", (game,)),
            ("DELETE FROM games WHERE id = ? AND NOT ?", (game, len(spared))),
        ]

    async def of_user(self, game: int, user: int, characters: Sequence[int]) -> list[Statement]:
        """What a user and their characters did, and what quotes it."""
        return [await self._of_events(game, user=user, characters=characters)]

    async def _of_events(
        self,
        game: int,
        *,
        campaign_only: bool = False,
        user: int | None = None,
        characters: Sequence[int] = (),
    ) -> Statement:
        newest = "SELECT seq FROM events WHERE game_id = ? ORDER BY seq DESC LIMIT 1"
        last = next((seq for (seq,) in await self._reader.execute_fetchall(newest, (game,))), 0)
        return (
            "INSERT INTO erasures (game_id, last_seq, campaign_only, user_id, characters) VALUES (?,?,?,?,?)",
            (game, last, campaign_only, user, to_json(characters)),
        )

    async def dms_of(self, user: int) -> None:
        await self._writer.write(
            ("DELETE FROM dm_channels WHERE user_id = ?", (user,)),
            ("DELETE FROM message_parts WHERE recipient = ?", (user,)),
        )

    async def abandoned(self, present: Collection[int], now: float, grace: float) -> list[int]:
        """Note which servers the bot is in, and return the games of those that it left long enough ago.

        Commands work in a server that lacks the bot user, so play counts as presence too.
        """
        rows = await self._reader.execute_fetchall(
            "SELECT id, guild_id, absent_since, iif(absent_since IS NULL, NULL,"
            " (SELECT body ->> 'at' FROM events WHERE game_id = games.id ORDER BY seq DESC LIMIT 1))"
            " FROM games WHERE guild_id IS NOT NULL"
        )
        changed: list[tuple[float | None, int]] = []
        expired = []
        for game, guild, since, played in rows:
            if guild in present:
                if since is not None:
                    changed.append((None, game))
            elif since is None:
                changed.append((now, game))
            elif now - max(since, played or 0) >= grace:
                expired.append(game)
        await self._writer.write(
            *(("UPDATE games SET absent_since = ? WHERE id = ?", row) for row in changed)
        )
        return expired
