"""Whatever Discord does, a committed roll is shown and its note arrives."""

import math
import signal

from bot.features.abilities.records import Tries
from tests.hosting.host import until
from tests.hosting.standin import faults
from tests.hosting.table import Table, refused

PASSING = {
    "429": faults.RATE_LIMITED,
    "500": faults.SERVER_ERROR,
    "503": faults.UNAVAILABLE,
    "dropped": faults.DROPPED,
    "landed, then dropped": faults.LANDS_THEN_DROPPED,
    "landed, then 500": faults.LANDS_THEN_SERVER_ERROR,  # for an answer, the retry meets 40060
}


async def test_a_roll_is_shown_once_however_its_answer_fails(host, discord):
    cases = PASSING | {"10062": faults.TOO_LATE}
    tables = {name: Table(discord, number) for number, name in enumerate(cases)}
    await host.start()
    troubles = [discord.fail("answer", table.channel, cases[name]) for name, table in tables.items()]
    for table in tables.values():
        await table.send(table.player, "roll", dice="d1000000")
    await until(lambda: all(trouble.met for trouble in troubles))
    await host.settled()

    events = {event.channel: event for event in host.ledger.events().values()}
    for name, table in tables.items():
        event, shown = events[table.channel], discord.messages(table.channel)
        assert [message.id for message in shown] == [event.message], name
        assert event.card.text in shown[0].text, name


async def test_a_note_arrives_once_however_its_send_fails(host, discord):
    tables = {name: Table(discord, number) for number, name in enumerate(PASSING)}
    await host.start()
    troubles = []
    for name, table in tables.items():
        await table.start_campaign()
        troubles.append(discord.fail("send", table.gm_dm, PASSING[name]))
        await table.roll_blind("the secret")
    await host.settled()

    assert all(trouble.met for trouble in troubles)
    arrived = {name: discord.mentions(table.gm_dm, "the secret") for name, table in tables.items()}
    assert arrived == dict.fromkeys(PASSING, 1)


async def test_notes_wait_for_closed_dms_and_go_nowhere_else(host, discord, table, bot):
    closed = discord.fail("send", table.gm_dm, faults.DMS_CLOSED, times=math.inf)
    roll = await table.roll_blind("the secret")
    await until(lambda: closed.met >= 2)
    assert not refused(roll)
    inbox = await table.slash(table.gm, "gm inbox")
    assert inbox.message.private and "the secret" in inbox.message.text
    (warning,) = await until(lambda: inbox.followups)
    assert warning.private

    closed.end()
    await host.settled()
    assert discord.mentions(table.gm_dm, "the secret") == 1
    assert discord.mentions(table.channel, "the secret") == 0


async def test_a_deleted_channel_is_given_up_on_and_the_gm_still_hears(host, discord, table, bot):
    deleted = discord.fail("send", table.channel, faults.CHANNEL_DELETED, times=math.inf)
    discord.fail("answer", table.channel, faults.CHANNEL_DELETED)
    roll = await table.send(table.player, "ability", name="Silence")
    await until(lambda: deleted.met)
    await host.settled()

    assert deleted.met == 1
    await until(lambda: discord.mentions(table.gm_dm, "Discord refused 1 post"))
    assert discord.mentions(table.gm_dm, host.ledger.events()[roll.id].note.text) == 1


async def test_a_repeated_interaction_is_played_once(host, discord, table, bot):
    before = len(host.ledger.events())
    roll = await table.send(table.player, "ability", name="Silence")
    await discord.deliver(roll)  # while it is running
    await until(lambda: roll.message)
    await host.settled()
    await discord.deliver(roll)  # once it is done
    await table.slash(table.player, "log")
    await bot.stop(signal.SIGKILL)
    await host.start()
    await discord.deliver(roll)  # to a process that has never seen it
    again = await table.slash(table.player, "ability", name="Silence")
    await host.settled()

    assert list(host.ledger.events())[before:] == [roll.id, again.id]
    assert roll.calls == 1
    assert [tries.counts for tries in host.ledger.records(Tries)] == [{"Silence": 2}]


async def test_one_gms_trouble_holds_up_nobody_else(host, discord):
    hanging, closed, limited, well = tables = [Table(discord, number) for number in range(4)]
    await host.start()
    for table in tables:
        await table.start_campaign()
    troubles = [
        discord.stall("send", hanging.gm_dm),
        discord.fail("send", closed.gm_dm, faults.DMS_CLOSED, times=math.inf),
        discord.fail("send", limited.gm_dm, faults.RATE_LIMITED, times=math.inf),
    ]
    for table in (hanging, closed, limited):
        await table.roll_blind("first")
    await until(lambda: all(trouble.met for trouble in troubles))

    for table in tables:
        assert not refused(await table.roll_blind("second"))
    await until(lambda: discord.mentions(well.gm_dm, "second"))
    assert [discord.mentions(table.gm_dm, "first") for table in tables] == [0, 0, 0, 0]

    for trouble in troubles:
        trouble.end()
    await host.settled()
    assert [discord.mentions(table.gm_dm, "second") for table in tables] == [1, 1, 1, 1]
