"""Starting and stopping."""

import signal

import pytest

from tests.hosting.crowd import Crowd
from tests.hosting.host import until
from tests.hosting.table import Table, answer, refused


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
async def test_a_signal_lets_running_commands_finish(host, discord, number):
    table, other = Table(discord), Table(discord, 1)
    bot = await host.start()
    await table.start_campaign()
    slow = discord.stall("answer", table.channel)
    roll = await table.send(table.player, "ability", name="Silence")
    await until(lambda: slow.met)

    bot.send(number)
    while not refused(await other.slash(other.player, "roll", dice="d6")):
        pass
    slow.end()
    assert await bot.status() == 0

    event = host.ledger.events()[roll.id]
    assert (await answer(roll)).message.id == event.message
    assert discord.mentions(table.gm_dm, event.note.text) == 1
    assert not host.ledger.unsent()
    assert [line for line in bot.output.splitlines() if " INFO " not in line] == []


async def test_ctrl_c_lets_a_chart_finish(host, table):
    bot = await host.start()
    odds = await table.slash(table.player, "odds", dice="100d100")
    await table.slash(table.player, "help")  # by now the worker process has been started
    assert await bot.stop(signal.SIGINT) == 0
    assert odds.message.body["attachments"]


async def test_a_stop_under_load_leaves_nothing_for_the_next_run(host):
    crowd = Crowd(host)
    bot = await host.start()
    await crowd.sit_down()
    async with crowd.playing():
        await crowd.progress(100)
        assert await bot.stop() == 0
    assert not host.ledger.unsent()
    crowd.audit()


async def test_a_signal_while_logging_in_stops_cleanly(host, discord):
    login = discord.stall("log in", 0)
    bot = await host.launch("run")
    await until(lambda: login.met)
    assert await bot.stop() == 0
    assert [line for line in bot.output.splitlines() if " INFO " not in line] == []


async def test_two_shards_serve_their_own_servers_and_a_dms_buttons(host, discord):
    discord.gateway.shard_count = 2
    tables = {discord.gateway.shard_of(table.guild): table for table in (Table(discord), Table(discord, 1))}
    await host.start()
    for table in (tables[0], tables[1]):
        await table.start_campaign()
        await table.roll_blind("the secret")
        await host.settled()
        note = discord.messages(table.gm_dm)[-1]
        # A tap in a DM arrives on shard 0, whichever shard has the campaign's server.
        preview = await table.tap(table.gm, note, note.controls[0]["custom_id"])
        assert "the secret" in preview.message.text
