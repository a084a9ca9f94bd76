"""Nothing that anybody saw, or was owed, is lost when the process is killed."""

import asyncio
import random
import signal

import pytest

from bot.store import database
from tests.hosting.crowd import Crowd
from tests.hosting.host import until
from tests.hosting.standin import faults


@pytest.mark.parametrize("kills", [3, pytest.param(100, marks=pytest.mark.long)])
async def test_kills_under_mixed_load(host, kills):
    crowd = Crowd(host)
    bot = await host.start()
    await crowd.sit_down()
    for _ in range(kills):
        async with crowd.playing():
            await crowd.progress(random.randint(20, 200))
            await asyncio.sleep(random.uniform(0, 0.01))
            assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
        assert host.ledger.sound()
        crowd.check_pre_rolls()
        bot = await host.start()
    await host.settled()
    print(f"\n{kills} kills: {crowd.audit()}")


async def test_a_kill_in_the_middle_of_sending_loses_nothing_and_doubles_no_note(host, discord, table, bot):
    note = discord.stall("send", table.gm_dm, then=faults.LANDS_THEN_DROPPED)
    await table.roll_blind("under way")
    await until(lambda: note.met)
    await table.roll_blind("queued")
    card = discord.stall("answer", table.channel, then=faults.DROPPED)
    await table.send(table.player, "roll", dice="d20", label="unanswered")
    await until(lambda: card.met)

    await bot.stop(signal.SIGKILL)
    note.end()
    card.end()
    await host.start()
    await host.settled()

    assert discord.mentions(table.channel, "unanswered") == 1
    assert discord.mentions(table.gm_dm, "under way") == discord.mentions(table.gm_dm, "queued") == 1


async def test_every_commit_waits_for_the_disk(tmp_path):
    """A kill spares what the operating system has buffered, so it cannot show this. A power cut would."""
    full = 2
    async with database.writing(tmp_path / "tumbler.db") as connection:
        assert await connection.execute_fetchall("PRAGMA synchronous") == [(full,)]
