"""A write that fails changes nothing, and says so."""

import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.hosting.host import until
from tests.hosting.standin import faults
from tests.hosting.table import refused


@contextmanager
def locked(host, bot):
    with closing(sqlite3.connect(host.database, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(host, bot):
    """The process may write no further into a file, which needs no disk to be filled."""
    if sys.platform != "linux":
        pytest.skip("only Linux can limit a running process")
    import resource

    limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    log = host.database.with_name(f"{host.database.name}-wal")
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (log.stat().st_size + 1000, limits[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)


def contents(ledger):
    return [ledger.rows(f"SELECT * FROM {name}") for name in ("events", "records", "outbox")]


@pytest.mark.parametrize("unwritable", [locked, full])
async def test_a_failed_write_changes_nothing_and_says_so(host, discord, table, bot, unwritable):
    await table.add_lock("gate")
    sheet = await table.slash(table.player, "character show")
    await host.settled()
    stored, shown, told = (
        contents(host.ledger),
        discord.messages(table.channel),
        discord.messages(table.gm_dm),
    )

    with unwritable(host, bot):
        assert refused(await table.slash(table.player, "picklock"))
        assert refused(await table.slash(table.player, "character set", reflexes=17))
        assert (await table.slash(table.player, "character show")).message.text == sheet.message.text
    assert contents(host.ledger) == stored
    assert (discord.messages(table.channel), discord.messages(table.gm_dm)) == (shown, told)
    await until(lambda: "SQLITE_" in bot.output)

    attempt = await table.slash(table.player, "picklock")
    assert host.ledger.events()[attempt.id].card.marked_text == attempt.message.text
    assert host.ledger.sound()


async def test_a_lock_that_comes_between_commit_and_answer_loses_nothing(host, discord, table, bot):
    answer = discord.stall("answer", table.channel, then=faults.TOO_LATE)
    roll = await table.send(table.player, "ability", name="Silence")
    await until(lambda: answer.met)
    with locked(host, bot):
        answer.end()
        await until(lambda: bot.output.count("SQLITE_BUSY") >= 2)
    await host.settled()

    event = host.ledger.events()[roll.id]
    assert discord.mentions(table.channel, event.card.text) == 1
    assert discord.mentions(table.gm_dm, event.note.text) == 1
