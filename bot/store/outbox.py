"""Messages that are committed but not yet delivered."""

from dataclasses import dataclass

import aiosqlite
import msgspec

from bot.model.events import Event, Letter, Post
from bot.model.messages import Card
from bot.model.records import Campaign
from bot.store import history
from bot.store.table import to_json
from bot.store.writer import Statement, Writer


@dataclass(frozen=True, slots=True)
class Pending:
    seq: int
    table: int
    campaign: Campaign | None
    post: Post
    card: Card | None
    nonce: str | None
    event: Event


def insert(table: int, letter: Letter) -> Statement:
    return (
        "INSERT INTO outbox (table_id, post, recipient, event_id, card) VALUES (?, ?, ?, ?, ?)",
        (table, letter.post.value, letter.recipient, letter.event, letter.card and to_json(letter.card)),
    )


def withdraw(table: int, user: int) -> Statement:
    return "DELETE FROM outbox WHERE recipient = ? AND table_id = ?", (user, table)


def _shown(event: int, message: int) -> Statement:
    return "UPDATE events SET owed = 0, message_id = ? WHERE id = ?", (message, event)


class Outbox:
    def __init__(self, reader: aiosqlite.Connection, writer: Writer) -> None:
        self._reader = reader
        self._writer = writer

    async def recipients(self) -> list[int]:
        rows = await self._reader.execute_fetchall("SELECT DISTINCT recipient FROM outbox")
        return [recipient for (recipient,) in rows]

    async def pending(self, recipient: int, size: int) -> list[Pending]:
        rows = await self._reader.execute_fetchall(
            """
            SELECT o.seq, o.table_id, c.body, o.post, o.card, o.nonce, e.body, e.message_id, e.struck
            FROM outbox o
            JOIN events e ON e.id = o.event_id
            LEFT JOIN records c ON c.table_id = o.table_id AND c.kind = 'Campaign' AND c.key = ''
            WHERE o.recipient = ? ORDER BY o.seq LIMIT ?
            """,
            (recipient, size),
        )
        return [
            Pending(
                seq, table, msgspec.json.decode(campaign, type=Campaign) if campaign else None, Post(post),
                msgspec.json.decode(card, type=Card) if card else None, nonce, history.decode(*event),
            )
            for seq, table, campaign, post, card, nonce, *event in rows
        ]  # fmt: skip

    async def undelivered(self, user: int) -> dict[int, int]:
        """How many notes wait for a user, by table."""
        sql = "SELECT table_id, count(*) FROM outbox WHERE recipient = ? GROUP BY table_id"
        return {table: number for table, number in await self._reader.execute_fetchall(sql, (user,))}  # noqa: C416

    async def seal(self, batch: list[Pending], nonce: str) -> None:
        """Fix what one message holds, so that a retry is the same message to Discord."""
        await self._writer.write(
            *(("UPDATE outbox SET nonce = ? WHERE seq = ?", (nonce, p.seq)) for p in batch)
        )

    async def remove(self, batch: list[Pending], posted: int = 0) -> None:
        """`posted` is the message that now shows the event's card."""
        statements: list[Statement] = [("DELETE FROM outbox WHERE seq = ?", (p.seq,)) for p in batch]
        if posted:
            statements.append(_shown(batch[0].event.id, posted))
        await self._writer.write(*statements)

    async def answered(self, event: int, message: int) -> None:
        await self._writer.write(_shown(event, message))

    async def owed(self) -> list[tuple[int, int, int]]:
        """The table, channel and event of each public answer that is not known to have arrived."""
        sql = "SELECT table_id, channel_id, id FROM events WHERE owed ORDER BY id"
        return [(table, channel, event) for table, channel, event in await self._reader.execute_fetchall(sql)]

    async def post_instead(self, table: int, channel: int, event: int) -> None:
        await self._writer.write(insert(table, Letter(Post.LATE, channel, event)), _shown(event, 0))

    async def dm_channel(self, user: int) -> int | None:
        rows = await self._reader.execute_fetchall(
            "SELECT channel_id FROM dm_channels WHERE user_id = ?", (user,)
        )
        return next((channel for (channel,) in rows), None)

    async def remember_dm_channel(self, user: int, channel: int | None) -> None:
        if channel is None:
            await self._writer.write(("DELETE FROM dm_channels WHERE user_id = ?", (user,)))
        else:
            await self._writer.write(("INSERT OR REPLACE INTO dm_channels VALUES (?, ?)", (user, channel)))
