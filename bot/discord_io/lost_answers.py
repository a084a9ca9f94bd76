"""A command whose answer is lost shows as failed. If it acted, its user must know before they retry."""

import asyncio
import logging
import sqlite3
from dataclasses import dataclass, field

from bot import logs
from bot.model.messages import Message
from bot.model.phrases import lines
from bot.model.refusals import Refusal
from bot.store.outbox import Outbox

log = logging.getLogger(__name__)

PATIENCE = 1.0  # seconds that a command waits to learn whether the answer before it arrived


@dataclass(slots=True)
class _Unconfirmed:
    event: int
    at: float
    text: str = ""  # not kept over a restart
    sending: asyncio.Event = field(default_factory=asyncio.Event)


class AnswerWasLost(Refusal):
    def __init__(self, lost: _Unconfirmed) -> None:
        text = lines(
            f"**Your command at <t:{int(lost.at)}:T> did work**, though you may not have seen its answer.",
            "There is no need to repeat it. What you sent just now has not been carried out.",
        )
        super().__init__(f"{text}\n\n{lost.text}".strip())
        self.event = lost.event


class LostAnswers:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._by_user: dict[int, _Unconfirmed] = {}

    async def resume(self) -> None:
        for user, event, at in await self._outbox.unconfirmed():
            self._by_user[user] = _Unconfirmed(event, at)
            self._by_user[user].sending.set()

    def expect(self, user: int, event: int, at: float, shown: Message) -> None:
        self._by_user[user] = _Unconfirmed(event, at, shown.text)

    async def sent(self, user: int, event: int, *, arrived: bool) -> None:
        if (unconfirmed := self._by_user.get(user)) and unconfirmed.event == event:
            unconfirmed.sending.set()
            if arrived:
                del self._by_user[user]
        try:
            if arrived:
                await self._outbox.confirm(event)
        except sqlite3.Error as error:  # at worst, they are told once more after a restart
            log.warning("An answer was not recorded (%s)", logs.describe(error))

    async def refuse_if_lost(self, user: int) -> None:
        if unconfirmed := self._by_user.get(user):
            try:
                await asyncio.wait_for(unconfirmed.sending.wait(), PATIENCE)
            except TimeoutError:
                raise AnswerWasLost(unconfirmed) from None
            if self._by_user.get(user) is unconfirmed:
                raise AnswerWasLost(unconfirmed)
