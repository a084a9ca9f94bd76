import asyncio
import sqlite3
import threading

import aiosqlite
import pytest

from bot.store.writer import TooBusy, Writer

INSERT = "INSERT INTO numbers VALUES (?)"


@pytest.fixture
async def connection():
    async with aiosqlite.connect(":memory:") as connection:
        await connection.execute("CREATE TABLE numbers (n INTEGER PRIMARY KEY)")
        yield connection


async def stored(connection):
    return [n for (n,) in await connection.execute_fetchall("SELECT n FROM numbers")]


async def test_waiting_jobs_share_a_commit(connection):
    statements = []
    await connection.set_trace_callback(statements.append)
    writer = Writer(connection)
    await asyncio.gather(*(writer.write((INSERT, (n,))) for n in range(100)))
    assert await stored(connection) == list(range(100))
    assert statements.count("COMMIT") == 1


async def test_a_job_that_fails_takes_none_of_its_neighbours_with_it(connection):
    writer = Writer(connection)
    jobs = [[1], [2, 1], [3]]
    results = await asyncio.gather(
        *(writer.write(*((INSERT, (n,)) for n in job)) for job in jobs), return_exceptions=True
    )
    assert [type(result) for result in results] == [type(None), sqlite3.IntegrityError, type(None)]
    assert await stored(connection) == [1, 3]


async def test_a_job_that_has_not_begun_by_its_deadline_never_does(connection):
    gate, loop = threading.Event(), asyncio.get_running_loop()
    await connection.create_function("held", 1, lambda n: gate.wait(30) and n)
    writer = Writer(connection)
    slow = asyncio.create_task(writer.write(("INSERT INTO numbers VALUES (held(?))", (1,))))
    await asyncio.sleep(0.01)
    with pytest.raises(TooBusy):
        await writer.write((INSERT, (2,)), deadline=loop.time() + 0.02)
    gate.set()
    await slow
    await writer.idle()
    assert await stored(connection) == [1]


async def test_a_job_alone_keeps_its_order_whatever_its_neighbours_use(connection):
    writer = Writer(connection)
    replace = writer.write(("DELETE FROM numbers", ()), (INSERT, (2,)), alone=True)
    await asyncio.gather(writer.write((INSERT, (1,))), replace, writer.write((INSERT, (3,))))
    assert await stored(connection) == [2, 3]
