"""Sending the next of a recipient's stored messages, drawn as things now stand."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from itertools import takewhile

import discord

from bot import logs
from bot.discord_io import render
from bot.engine import log as entries
from bot.engine import notes, open_notes
from bot.engine.game import Game
from bot.engine.records import Campaign
from bot.engine.runner import Engine
from bot.model.events import Event, Post
from bot.model.messages import Card, Note, Urgency
from bot.model.phrases import lines, small
from bot.store.outbox import EDITS, Pending

log = logging.getLogger(__name__)

TO_USERS = (Post.NOTE, Post.NOTE_EDIT)
DRAWINGS = (*EDITS, Post.REDRAW)
NEVER = (10013, 50008, 50035)  # no such user; a forum, which takes no messages; an invalid message
LATE = small("Posted late. If you see it twice, it is one roll.")


class Sender:
    def __init__(self, client: discord.Client, engine: Engine, pace: Callable[[], Awaitable[None]]) -> None:
        self._client = client
        self._engine = engine
        self._outbox = engine.store.outbox
        self._pace = pace

    async def send_next(self, recipient: int) -> bool:
        """Returns whether more are waiting. Raises if it is worth trying again."""
        if not (pending := await self._outbox.pending(recipient, notes.MOST + 1)):
            return False
        batch, posted = _next_message(pending), 0
        try:
            if batch[0].post is Post.NOTE:
                posted = await self._send_notes(recipient, batch)
            elif batch[0].post is Post.NOTE_EDIT:
                batch = await self._edit_notes(recipient, batch[0], pending)
            else:
                posted = await self._send_card(self._client.get_partial_messageable(recipient), batch)
        except discord.HTTPException as error:
            if not _is_final(error, batch[0].post):
                raise
            log.warning("A message can never be delivered (%s); it stays in the logs", logs.describe(error))
        await self._outbox.remove(recipient, batch, posted)
        return len(batch) < len(pending)

    async def _nonce(self, batch: list[Pending]) -> str:
        if nonce := batch[0].nonce:
            return nonce
        await self._outbox.seal(batch, nonce := secrets.token_hex(12))
        return nonce

    async def _as_they_stand(
        self, user: int, id: int, events: Sequence[Event], *, check_spent: bool
    ) -> tuple[Campaign, list[Note]] | None:
        """None for a user who is no longer a GM."""
        store, features = self._engine.store, self._engine.features
        spent = await open_notes.spent_buttons(events, features, store.history) if check_spent else set()
        async with store.hold(id) as records:
            game = Game(records)
            if game.campaign is None or user not in game.gms:
                return None
            return game.campaign, [open_notes.as_it_stands(event, game, features, spent) for event in events]

    async def _send_notes(self, user: int, batch: list[Pending]) -> int:
        events, game = [pending.event for pending in batch], batch[0].game
        # News is sent before anyone can have tapped it, unless it was held up; then a tap is only refused.
        if not (standing := await self._as_they_stand(user, game, events, check_spent=_asks(batch[0]))):
            return 0
        if (channel := await self._outbox.dm_channel(user)) is None:
            channel = (await self._client.create_dm(discord.Object(user))).id
            await self._outbox.remember_dm_channel(user, channel)
            await self._pace()
        campaign, drawn = standing
        message = render.message(notes.bundle(events, drawn, campaign), game)
        nonce = await self._nonce(batch)
        try:
            return (await self._client.get_partial_messageable(channel).send(**message, nonce=nonce)).id
        except discord.NotFound:
            await self._outbox.remember_dm_channel(user, None)
            raise

    async def _edit_notes(self, user: int, first: Pending, pending: list[Pending]) -> list[Pending]:
        """Returns the rows that one edit has dealt with, since a DM can hold many notes."""
        message, events = await self._outbox.dm_with(user, first.event.id)
        channel = message and await self._outbox.dm_channel(user)
        if channel and (standing := await self._as_they_stand(user, first.game, events, check_spent=True)):
            campaign, drawn = standing
            dm = self._client.get_partial_messageable(channel).get_partial_message(message)
            await _if_possible(dm.edit(**render.edit(notes.bundle(events, drawn, campaign), first.game)))
        drawn_again = {first.event.id, *(event.id for event in events)}
        return [row for row in pending if row.post is Post.NOTE_EDIT and row.event.id in drawn_again]

    async def _send_card(self, channel: discord.PartialMessageable, batch: list[Pending]) -> int:
        """Returns the id of the message that now shows the event's card, if a new one does."""
        latest = batch[-1]
        card, post = _card(latest), latest.post
        if post not in (Post.CARD, Post.LATE):
            message = channel.get_partial_message(latest.event.message)
            if message.id and post is Post.DELETE and await _if_possible(message.delete()):
                return 0
            edited = message.id and await _if_possible(message.edit(**render.edit(card, latest.game)))
            if edited or all(row.post is not Post.REDRAW for row in batch):
                return 0
        return (await channel.send(**render.message(card, latest.game), nonce=await self._nonce(batch))).id


async def _if_possible(change: Awaitable[object]) -> bool:
    """False if Discord will never allow it, as for a message that has been deleted."""
    try:
        await change
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise
        return False
    return True


def _is_final(error: discord.HTTPException, post: Post) -> bool:
    """So that one message which can never be sent does not hold up those behind it."""
    return error.code in NEVER or (isinstance(error, discord.NotFound) and post is not Post.NOTE)


def _card(pending: Pending) -> Card:
    if pending.event.struck:  # perhaps before it was ever posted
        return entries.struck_card(pending.event)
    card = pending.card or pending.event.card
    assert card
    if pending.post is Post.CLOSE:
        return replace(card, rows=())
    return replace(card, text=lines(card.text, LATE)) if pending.post is Post.LATE else card


def _next_message(pending: list[Pending]) -> list[Pending]:
    """The rows at the head of a queue that make one message."""
    first = pending[0]
    if first.nonce:
        return [row for row in pending if row.nonce == first.nonce]
    if first.post in DRAWINGS:  # only the last drawing of a message matters
        same = (row for row in pending if row.post in DRAWINGS and row.event.id == first.event.id)
        return sorted(same, key=lambda row: row.seq)
    # A question goes alone, so that its answers are one tap away.
    news = list(
        takewhile(lambda row: row.post is Post.NOTE and row.game == first.game and not _asks(row), pending)
    )
    return news[: notes.fitting([row.event.note for row in news if row.event.note])] or [first]


def _asks(row: Pending) -> bool:
    return bool(row.event.note and row.event.note.urgency is Urgency.ASK)
