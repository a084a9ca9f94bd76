"""The database file: opening it, migrating it and copying it."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from glob import escape
from importlib.resources import files
from pathlib import Path
from secrets import token_hex

import aiosqlite
from filelock import FileLock, Timeout

from bot.store.erasure import HIDE_ERASED

log = logging.getLogger(__name__)

OWNER_ONLY = 0o600
BUSY_SECONDS = 0.5  # short enough to refuse a command while Discord still waits for its answer
OLDEST_SQLITE = (3, 38)  # for the ->> operator


class DatabaseError(Exception):
    """The database cannot be used. The message is one line for the operator."""


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` is the number that it has had."""
    scripts = sorted(files("data").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


@asynccontextmanager
async def reading(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    async with _read_only(path) as connection:
        await connection.executescript(HIDE_ERASED)
        yield connection


@asynccontextmanager
async def writing(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """The one connection that writes, to a database that is ours alone, sound and up to date."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with _alone(f"{path.resolve()}.lock", f"Another Tumbler is using {path}. Stop it, or set TUMBLER_DB."):
        if path.is_file():
            path.chmod(OWNER_ONLY)  # SQLite gives its -wal and -shm files the database's own mode
        if (version := await inspect(path)) is None:
            await _create(path.resolve())
        async with aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE") as connection:
            await connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            )
            if version and version < len(migrations()):
                await backup(path, copy := path.with_name(f"{path.name}.format-{version}.bak"))
                await _migrate(connection, version)
                log.info("Upgraded the database. Delete its old copy, %s, once all is well", copy)
            yield connection


async def inspect(path: Path) -> int | None:
    """The format version of a database that passes SQLite's own check, or None if one is yet to be made."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DatabaseError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Tumbler needs 3.38 or later. "
            "Use a newer system or Python, or the Docker image."
        )
    if not path.exists():
        if (wal := Path(f"{path.resolve()}-wal")).exists() and wal.stat().st_size:
            raise DatabaseError(f"{path} is missing, but {wal} is there. Put it back, or delete that too.")
        return None
    empty = DatabaseError(f"{path} is empty. Restore a backup, or delete it to start afresh.")
    # SQLite would take a file this short for a new database, and delete its write-ahead log.
    if (size := path.stat().st_size) < 2:
        raise empty
    with _damage_named(path):
        async with _read_only(path) as connection:
            ((version, page, tables),) = await connection.execute_fetchall(
                "SELECT user_version, page_size, (SELECT count(*) FROM sqlite_schema)"
                " FROM pragma_user_version, pragma_page_size"
            )
            if not tables and not version:
                raise empty
            if not version:
                raise DatabaseError(
                    f"{path} is some other program's database. Set TUMBLER_DB to another file."
                )
            if version > len(migrations()):
                raise DatabaseError(
                    f"{path} is from a newer Tumbler (format {version}). Upgrade, or restore a backup."
                )
            if size % page:  # SQLite would read the missing end of a page as zeros
                raise _damaged(path)
            await _check(connection, "quick_check", path)
    return int(version)


async def backup(path: Path, destination: Path) -> None:
    """A consistent copy, which is safe to take while the bot runs. It gets its name only once checked."""
    with _alone(f"{path.resolve()}.backup.lock", f"Another backup of {path} is under way."):
        try:
            with _damage_named(path), _whole(destination, path.stem) as partial:
                async with _read_only(path) as source, aiosqlite.connect(partial) as copy:
                    await source.backup(copy)
                    await _check(copy, "integrity_check", path)
        except (sqlite3.OperationalError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise DatabaseError(
                f"Cannot write {destination}: {reason}. Check the free space and permissions there."
            ) from None


def _read_only(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


async def _create(path: Path) -> None:
    with _whole(path, f"{path.stem}.new") as partial:
        async with aiosqlite.connect(partial) as connection:
            await _migrate(connection, 0)
    log.info("Made a new database at %s", path)


async def _migrate(connection: aiosqlite.Connection, version: int) -> None:
    for number, script in enumerate(migrations()[version:], version + 1):
        await connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")


async def _check(connection: aiosqlite.Connection, pragma: str, path: Path) -> None:
    ((verdict,),) = await connection.execute_fetchall(f"PRAGMA {pragma}(1)")
    if verdict != "ok":
        raise _damaged(path)


def _damaged(path: Path) -> DatabaseError:
    return DatabaseError(f"{path} is damaged, cut short or not a database. Restore a backup.")


@contextmanager
def _damage_named(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise _damaged(path) from None
        raise


@contextmanager
def _alone(lock: str, otherwise: str) -> Iterator[None]:
    try:
        held = FileLock(lock, mode=OWNER_ONLY).acquire(blocking=False)
    except Timeout:
        raise DatabaseError(otherwise) from None
    with held:
        yield


@contextmanager
def _whole(destination: Path, prefix: str) -> Iterator[Path]:
    """A private file that becomes `destination` if the block succeeds.

    The caller holds a lock, so any other such file is a dead process's.
    """

    def clear() -> None:
        for leftover in destination.parent.glob(f"{escape(prefix)}-{'[0-9a-f]' * 8}*.db.partial*"):
            leftover.unlink()

    clear()
    partial = destination.with_name(f"{prefix}-{token_hex(4)}.db.partial")
    partial.touch(OWNER_ONLY)
    try:
        yield partial
        partial.replace(destination)
    finally:
        clear()
