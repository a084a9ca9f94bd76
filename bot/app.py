"""Putting the bot together, and running it against Discord."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.discord_io.client import Tumbler
from bot.play.game import Game, World
from bot.settings import Settings
from bot.store.store import Store
from cogs.calls import Calls
from cogs.campaigns import Campaigns
from cogs.characters import Characters
from cogs.dice import Dice
from cogs.general import General
from cogs.gm import Screen
from cogs.locks import Locks
from cogs.rolls import Rolls
from cogs.taps import Taps

COGS = (Dice, Rolls, Characters, General, Campaigns, Locks, Screen, Calls, Taps)


def silence_voice_warnings() -> None:
    """Tumbler has no voice, so the missing voice libraries are no news."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def build(store: Store, world: World, rate_limit: int, shards: int | None = None) -> Tumbler:
    """With no `shards`, Discord says how many to use."""
    silence_voice_warnings()
    return Tumbler(Game(store, world), COGS, rate_limit, shards)


@contextmanager
def stop_signal() -> Iterator[asyncio.Event]:
    """Set by SIGTERM or Ctrl-C. This uses `signal.signal`, since Windows has no `add_signal_handler`."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    numbers = (signal.SIGINT, signal.SIGTERM)
    previous = [signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set)) for number in numbers]
    try:
        yield stop
    finally:
        for number, handler in zip(numbers, previous, strict=True):
            signal.signal(number, handler)


async def run(settings: Settings) -> None:
    token = settings.require_token()
    with stop_signal() as stop:
        async with Store.open(settings.database) as store:
            bot = build(store, World(), settings.rate_limit)
            connected, stopped = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
            try:
                done, _ = await asyncio.wait((connected, stopped), return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    task.result()
            finally:
                await bot.close()
                connected.cancel()
                stopped.cancel()
                await asyncio.gather(connected, stopped, return_exceptions=True)
