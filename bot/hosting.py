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
from bot.discord_io.client import CommandsRejected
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
    except discord.DiscordException as error:
        raise Failure(_from_discord(error)) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        raise Failure(
            f"Could not reach Discord ({logs.describe(error)}). Check the network and try again."
        ) from None
    except (sqlite3.Error, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Failure(
            f"Cannot use {getattr(error, 'filename', None) or path}: {reason}. Check TUMBLER_DB."
        ) from None


def _from_discord(error: BaseException) -> str:
    match error:
        case discord.GatewayNotFound(__cause__=BaseException() as cause):
            return _from_discord(cause)
        case discord.LoginFailure() | discord.HTTPException(status=401) | discord.ConnectionClosed(code=4004):
            return "Discord rejected DISCORD_TOKEN. Get a new one on the developer portal's Bot page."
        case discord.DiscordServerError():
            return f"Discord is having trouble ({logs.describe(error)}). Try again later."
        case discord.HTTPException(status=429):
            return "Discord has blocked this address for too many requests (HTTP 429). Try again in an hour."
        case CommandsRejected(__cause__=BaseException() as cause):
            return (
                f"Discord rejected Tumbler's commands ({logs.describe(cause)}). "
                "Turn on Guild Install on the developer portal's Installation page, or upgrade Tumbler."
            )
        case discord.ConnectionClosed(code=code):
            return f"Discord closed the connection with code {code}. If it does so again, upgrade Tumbler."
    return f"Discord refused Tumbler ({logs.describe(error)}). Check the application in the developer portal."


def _settings(env_file: Path | None) -> settings.Settings:
    with _explained():
        return settings.load(env_file)


def run(env_file: Path | None, login_gap: int) -> None:
    chosen = _settings(env_file)
    logs.start()
    # At the default, the collector keeps walking over commands in flight, and costs a tenth of their time.
    gc.set_threshold(20_000)
    with _explained(chosen.database):
        asyncio.run(app.run(chosen, login_gap))


def backup(env_file: Path | None, where: str | None) -> None:
    path = _settings(env_file).database.absolute()
    with _explained(path):
        if asyncio.run(database.inspect(path)) is None:
            raise Failure(f"There is no database at {path}. Check TUMBLER_DB.")
        destination = _destination(path, where or str(path.parent))
        asyncio.run(database.backup(path, destination))
    print(f"Backed up {path} to {destination}")


def _destination(path: Path, where: str) -> Path:
    destination = Path(where).absolute()
    try:
        if where.endswith(("/", os.sep)):
            destination.mkdir(mode=0o700, exist_ok=True)  # not its parents, which may be an unmounted disk
        if destination.is_dir():
            destination /= f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}.db"
        if destination.exists():
            raise Failure(f"{destination} exists already. Choose another name.")
    except OSError as error:
        raise Failure(f"Cannot write in {destination}: {error.strerror}. Choose another folder.") from None
    return destination


async def _check_database(chosen: settings.Settings) -> str:
    path = chosen.database.absolute()
    nearest = next(place for place in (path, *path.parents) if place.exists())
    if not os.access(nearest, os.W_OK) or nearest.is_dir() == (nearest == path):
        raise DatabaseError(f"Cannot write a database at {path}. Check TUMBLER_DB.")
    version = await database.inspect(path)
    return f"{path}, format {version}, sound" if version else f"{path} will be made on the first run"


async def _check_token(chosen: settings.Settings) -> str:
    token = chosen.require_token()
    app.silence_voice_warnings()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        link = permissions.invite_link(client.application_id or 0)
        return f"accepted for {client.user}\nInvite Tumbler with {link}"


def doctor(env_file: Path | None) -> None:
    chosen = _settings(env_file)
    print(f"ok    Settings: rate limit {chosen.rate_limit or 'off'}")
    if not all(chosen.host):
        print("note  Set TUMBLER_PRIVACY_URL and TUMBLER_CONTACT, for /privacy to show.")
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
