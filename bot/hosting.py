"""The operator's commands: `run`, `doctor` and `backup`. Each failure is one line."""

import asyncio
import gc
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import aiohttp
import discord

from bot import app, logs, settings
from bot.discord_io import permissions
from bot.settings import SettingsError
from bot.store import database
from bot.store.database import DatabaseError


class Failure(Exception):
    pass


@contextmanager
def _explained(path: Path | None = None) -> Iterator[None]:
    try:
        yield
    except (SettingsError, DatabaseError) as error:
        raise Failure(str(error)) from None
    except discord.LoginFailure:
        raise Failure(
            "Discord rejected DISCORD_TOKEN. Reset it on the developer portal's Bot page."
        ) from None
    except (aiohttp.ClientError, TimeoutError, discord.DiscordException) as error:
        raise Failure(
            f"Could not reach Discord ({logs.describe(error)}). Check the network and try again."
        ) from None
    except (sqlite3.Error, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Failure(
            f"Cannot use {getattr(error, 'filename', None) or path}: {reason}. Check TUMBLER_DB."
        ) from None


def _settings() -> settings.Settings:
    with _explained():
        return settings.load()


def run() -> None:
    chosen = _settings()
    logs.start()
    # At the default, the collector keeps walking over commands in flight, and costs a tenth of their time.
    gc.set_threshold(20_000)
    with _explained(chosen.database):
        asyncio.run(app.run(chosen))


def backup(destination: Path | None) -> None:
    path = _settings().database
    if not path.is_file():
        raise Failure(f"There is no database at {path}. Check TUMBLER_DB.")
    if destination is None or destination.is_dir():
        destination = (destination or path.parent) / f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}.db"
    if destination.exists():
        raise Failure(f"{destination} exists already. Choose another name.")
    if not os.access(destination.parent, os.W_OK):
        raise Failure(f"Cannot write in {destination.parent}. Choose another folder.")
    with _explained(path):
        asyncio.run(database.backup(path, destination))
    print(f"Backed up to {destination}")


async def _check_database(chosen: settings.Settings) -> str:
    path = chosen.database.absolute()
    nearest = next(place for place in (path, *path.parents) if place.exists())
    if not os.access(nearest, os.W_OK) or nearest.is_dir() == (nearest == path):
        raise DatabaseError(f"Cannot write a database at {path}. Check TUMBLER_DB.")
    if not path.exists():
        return f"{path} will be made on the first run"
    return f"{path}, format {await database.inspect(path)}, sound"


async def _check_token(chosen: settings.Settings) -> str:
    token = chosen.require_token()
    app.silence_voice_warnings()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        link = permissions.invite_link(client.application_id or 0)
        return f"accepted for {client.user}\nInvite Tumbler with {link}"


def doctor() -> None:
    chosen = _settings()
    print(f"ok    Settings: rate limit {chosen.rate_limit or 'off'}")
    failed = 0
    for name, check in (("Database", _check_database), ("Token", _check_token)):
        try:
            with _explained(chosen.database):
                print(f"ok    {name}: {asyncio.run(check(chosen))}")
        except Failure as failure:
            print(f"FAIL  {name}: {failure}")
            failed += 1
    if failed:
        raise Failure(f"{failed} of 3 checks failed.")
