"""Putting the bot together, and running it against Discord."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from pathlib import Path

import discord

from bot.discord_io.client import Tumbler
from bot.engine.runner import Engine
from bot.engine.turn import World
from bot.features.registry import FEATURES
from bot.model.host import UNNAMED, Host
from bot.settings import Settings
from bot.store.store import Store
from cogs.registry import COGS, ROLLS
from cogs.roll_commands import commands_for


def silence_voice_warnings() -> None:
    """Tumbler has no voice, so the missing voice libraries are no news."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def open_store(path: Path) -> AbstractAsyncContextManager[Store]:
    return Store.open(path, FEATURES.codec)


def build(
    store: Store, world: World, rate_limit: int, shards: int | None = None, host: Host = UNNAMED
) -> Tumbler:
    """With no `shards`, Discord says how many to use."""
    silence_voice_warnings()
    bot = Tumbler(Engine(store, world, FEATURES), COGS, rate_limit, shards, host)
    for command in commands_for(*ROLLS):
        bot.tree.add_command(command)
    return bot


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
        async with open_store(settings.database) as store:
            bot = build(store, World(), settings.rate_limit, host=settings.host)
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
