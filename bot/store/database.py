"""The database file: opening it, migrating it and copying it."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

OWNER_ONLY = 0o600
BUSY_SECONDS = 0.5  # short enough to refuse a command while Discord still waits for its answer


class DatabaseError(Exception):
    """The database cannot be used. The message is one line for the operator."""


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` is the number that it has had."""
    scripts = sorted(files("data").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


@asynccontextmanager
async def reading(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    async with aiosqlite.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True) as connection:
        yield connection


@asynccontextmanager
async def writing(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """The one connection that writes, to a database that is ours alone and up to date."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    _make_private(path)
    try:
        held = FileLock(f"{path.resolve()}.lock", mode=OWNER_ONLY).acquire(blocking=False)
    except Timeout:
        raise DatabaseError(f"Another Tumbler is using {path}. Stop it, or set TUMBLER_DB.") from None
    with held:
        async with aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE") as connection:
            version = await version_of(connection, path)
            await connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            )
            await _migrate(connection, path, version)
            yield connection


async def version_of(connection: aiosqlite.Connection, path: Path) -> int:
    ((version, tables),) = await connection.execute_fetchall(
        "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version"
    )
    if version > len(migrations()):
        raise DatabaseError(
            f"{path} is from a newer Tumbler (format {version}). Upgrade, or restore a backup."
        )
    if tables and not version:
        raise DatabaseError(f"{path} is some other program's database. Set TUMBLER_DB to another file.")
    return int(version)


async def _migrate(connection: aiosqlite.Connection, path: Path, version: int) -> None:
    pending = migrations()[version:]
    if version and pending:
        before = path.with_name(f"{path.name}.format-{version}.bak")
        before.unlink(missing_ok=True)
        await backup(path, before)
    for number, script in enumerate(pending, version + 1):
        await connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")


async def backup(path: Path, destination: Path) -> None:
    """A consistent copy, which is safe to take while the bot runs. It gets its name only once whole."""
    partial = destination.with_name(f"{destination.name}.partial")
    partial.unlink(missing_ok=True)
    _make_private(partial)
    try:
        async with reading(path) as source, aiosqlite.connect(partial) as copy:
            await source.backup(copy)
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)


async def inspect(path: Path) -> int:
    """The format version of a database that passes SQLite's own check."""
    async with reading(path) as connection:
        (verdict,), *_ = await connection.execute_fetchall("PRAGMA quick_check")
        if verdict != "ok":
            raise sqlite3.DatabaseError("it is damaged")
        return await version_of(connection, path)


def _make_private(path: Path) -> None:
    # SQLite gives its -wal and -shm files the database's own mode.
    path.open("ab").close()
    path.chmod(OWNER_ONLY)
