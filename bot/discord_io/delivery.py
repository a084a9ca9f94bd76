"""Delivers stored messages until they arrive: in order for each recipient, and apart from every other."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import discord

from bot import logs
from bot.discord_io import stored
from bot.engine.runner import Engine, nobody_in
from bot.engine.turn import Turn
from bot.features.campaigns.cards import not_posted
from bot.model.events import Event, Letter, Post

log = logging.getLogger(__name__)

SENDS_A_SECOND = 45  # Discord allows 50
FIRST_RETRY, FIRST_RETRY_IF_REFUSED, LONGEST_RETRY = 10, 60, 3600
# 10,000 refusals in ten minutes block the host, so a backlog of closed DMs is resumed slowly.
RESUME_GAP = 0.1
NO_SHARED_SERVER = 50278


@dataclass(slots=True)
class _Route:
    """A user or channel that has messages waiting."""

    task: asyncio.Task[None] | None = None
    retry: asyncio.TimerHandle | None = None
    more: bool = False
    failures: int = 0
    failed_at: float = 0
    warned: bool = False


class Delivery:
    def __init__(self, client: discord.Client, engine: Engine) -> None:
        self._sender = stored.Sender(client, engine, self._pace)
        self._engine = engine
        self._outbox = engine.store.outbox
        self._clock = engine.world.timer
        self._routes: dict[int, _Route] = {}
        self._sent: deque[float] = deque(maxlen=SENDS_A_SECOND)
        self._unsettled: set[asyncio.Task[None]] = set()
        self._closed = False

    async def resume(self) -> None:
        """Take up whatever the last run left undelivered."""
        await asyncio.gather(*(self._outbox.post_instead(*owed) for owed in await self._outbox.owed()))
        for place, recipient in enumerate(await self._outbox.recipients()):
            route = self._routes[recipient] = _Route()
            route.retry = asyncio.get_running_loop().call_later(place * RESUME_GAP, self._start, recipient)

    def send(self, letters: Iterable[Letter]) -> None:
        for letter in letters:
            route = self._routes.setdefault(letter.recipient, _Route())
            route.more, route.warned = True, False
            if not route.failures:
                self._start(letter.recipient)
            elif letter.post not in stored.TO_USERS:
                self.retry_now(letter.recipient)

    async def settle(self, game: int, event: Event, message: int | None) -> None:
        """Record the message that answered with an event's card. With none, post the card instead."""
        try:
            if message is None:
                await self._outbox.post_instead(game, event.channel, event.id)
                self.send([Letter(Post.LATE, event.channel, event.id)])
            else:
                await self._outbox.answered(event.id, message)
        except sqlite3.Error as error:
            log.warning(
                "An answer was not recorded (%s); next try in %d s", logs.describe(error), FIRST_RETRY
            )
            retry = asyncio.create_task(self._settle_later(game, event, message))
            self._unsettled.add(retry)
            retry.add_done_callback(self._unsettled.discard)

    async def _settle_later(self, game: int, event: Event, message: int | None) -> None:
        await asyncio.sleep(FIRST_RETRY)
        await self.settle(game, event, message)

    def retry_now(self, recipient: int) -> None:
        """Try again ahead of time, since there is a sign of life."""
        route = self._routes.get(recipient)
        if route and route.failures and self._clock() - route.failed_at >= FIRST_RETRY:
            self._start(recipient)

    def should_warn(self, user: int) -> bool:
        """True once for each time that notes have failed to reach this user."""
        route = self._routes.get(user)
        if not route or not route.failures or route.warned:
            return False
        route.warned = True
        return True

    async def reaches(self, user: int) -> bool:
        """Wait for the delivery under way, and say whether everything for this user has arrived."""
        self.retry_now(user)
        if (route := self._routes.get(user)) and route.task:
            await asyncio.wait([route.task], timeout=10)
        return user not in self._routes

    async def close(self, patience: float) -> None:
        """Let sends finish for a while. What is left stays in the outbox for the next run."""
        self._closed = True
        tasks = [route.task for route in self._routes.values() if route.task]
        for route in self._routes.values():
            if route.retry:
                route.retry.cancel()
        if tasks:
            await asyncio.wait(tasks, timeout=patience)
        tasks += self._unsettled
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _start(self, recipient: int) -> None:
        route = self._routes[recipient]
        if route.retry:
            route.retry.cancel()
        if route.task is None and not self._closed:
            route.task = asyncio.create_task(self._run(recipient, route))

    async def _run(self, recipient: int, route: _Route) -> None:
        try:
            route.more = True
            while route.more:
                await self._pace()
                route.more = False
                # Read after the wait, so that notes which piled up go together and a former GM's do not go.
                try:
                    more = await self._sender.send_next(recipient)
                except stored.PostsRefused as refused:
                    await self._tell_gms(recipient, refused)
                    more = True
                route.more |= more
                route.failures = 0
            del self._routes[recipient]
        except Exception as error:
            first = FIRST_RETRY_IF_REFUSED if isinstance(error, discord.Forbidden) else FIRST_RETRY
            delay = min(first * 2 ** min(route.failures, 10), LONGEST_RETRY)
            route.failures, route.failed_at = route.failures + 1, self._clock()
            if isinstance(error, discord.HTTPException) and error.code == NO_SHARED_SERVER:
                log.warning("A DM was refused (%s); next try at their next command", logs.describe(error))
                return
            route.retry = asyncio.get_running_loop().call_later(delay, self._start, recipient)
            log.warning("A message was not delivered (%s); next try in %d s", logs.describe(error), delay)
        finally:
            route.task = None

    async def _tell_gms(self, channel: int, refused: stored.PostsRefused) -> None:
        log.warning(
            "Posts were refused (%s); their GMs are told", logs.describe(refused.__cause__ or refused)
        )

        def tell(turn: Turn) -> None:
            if turn.game.campaign and (cards := [event.card for event in refused.dropped if event.card]):
                turn.output.tell(not_posted(channel, cards))

        turn = await self._engine.play(nobody_in(refused.game), refused.game, tell)
        self.send(turn.output.letters)

    async def _pace(self) -> None:
        now = asyncio.get_running_loop().time()
        slot = max(now, self._sent[0] + 1) if len(self._sent) == SENDS_A_SECOND else now
        self._sent.append(slot)
        if slot > now:
            await asyncio.sleep(slot - now)
