"""Putting the bot together, and running it against Discord."""

import asyncio
import logging
import signal
import time
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from pathlib import Path

import discord

from bot.discord_io.client import Tumbler
from bot.engine.runner import Engine
from bot.engine.turn import World
from bot.features.registry import FEATURES
from bot.model.host import UNNAMED, Host
from bot.settings import Settings
from bot.store.database import OWNER_ONLY
from bot.store.store import Store
from cogs.registry import COGS, ROLLS
from cogs.roll_commands import commands_for

log = logging.getLogger(__name__)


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


async def _space_logins(stamp: Path, gap: int, stop: asyncio.Event) -> None:
    """Discord resets a token after 1,000 logins in a day, and Docker restarts a failing bot more often."""
    if stamp.exists() and (wait := min(stamp.stat().st_mtime + gap - time.time(), gap)) > 0:
        log.info("Waiting %d s, since the last login was so recent", wait)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), wait)
    stamp.touch(OWNER_ONLY)


async def run(settings: Settings, login_gap: int = 0) -> None:
    token = settings.require_token()
    with stop_signal() as stop:
        async with open_store(settings.database) as store:
            if login_gap:
                await _space_logins(Path(f"{settings.database}.login"), login_gap, stop)
            if stop.is_set():
                return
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
