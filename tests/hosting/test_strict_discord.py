"""Play against a Discord that is slow, limits each channel, and lets interactions expire."""

import asyncio
import math
import signal

import pytest

from tests.hosting.host import until
from tests.hosting.standin import faults
from tests.hosting.standin.model import Place, dm
from tests.hosting.table import refused

EXPIRY = 3.1


def custom_id(message, label):
    return next(control["custom_id"] for control in message.controls if control.get("label") == label)


async def xp(table):
    sheet = (await table.slash(table.player, "character show")).message.text
    return int(sheet.partition("XP **")[2].partition("*")[0] or 0)


@pytest.fixture
async def strict(discord, bot):
    discord.rest.strict = True


@pytest.mark.parametrize("has_heard_before", [True, False])
async def test_a_command_that_is_replayed_after_it_expired_does_nothing(
    host, discord, table, bot, has_heard_before
):
    if not has_heard_before:
        await bot.stop()
        await host.start()
    discord.rest.strict = True
    await discord.gateway.drop()
    stale = await table.send(table.gm, "gm xp", amount=100)
    await asyncio.sleep(EXPIRY)
    discord.gateway.allow_resume.set()
    await until(lambda: stale.calls)
    assert not stale.message
    while refused(await table.slash(table.gm, "gm xp", amount=100)):  # once, if it had no clock to go by
        assert not has_heard_before
        has_heard_before = True
        await asyncio.sleep(0.5)  # as a person would, who first reads the refusal
    assert await xp(table) == 100


@pytest.mark.parametrize("restart", [False, True])
async def test_a_gm_whose_answer_was_lost_is_told_before_the_retry_acts(host, discord, table, bot, restart):
    lost = discord.fail("answer", table.channel, faults.TOO_LATE)
    await table.send(table.gm, "gm xp", amount=100)
    await until(lambda: lost.met)
    await host.settled()
    if restart:
        await bot.stop(signal.SIGKILL)
        await host.start()
    retry = await table.slash(table.gm, "gm xp", amount=100)
    assert "did work" in retry.message.text
    assert restart or "**100 XP** for" in retry.message.text
    assert await xp(table) == 100
    await table.slash(table.gm, "gm xp", amount=5)
    assert await xp(table) == 105


async def test_a_retry_that_comes_while_the_first_answer_still_hangs_does_not_act(host, discord, table, bot):
    hanging = discord.stall("answer", table.channel, then=faults.TOO_LATE)
    await table.send(table.gm, "gm xp", amount=100)
    await until(lambda: hanging.met)
    hanging.times = 0
    assert "did work" in (await table.slash(table.gm, "gm xp", amount=100)).message.text
    hanging.end()
    assert await xp(table) == 100


@pytest.mark.parametrize("flood", ["blind rolls", "Roll agains"])
async def test_a_call_does_not_queue_behind_a_flood(host, discord, table, bot, flood):
    await table.slash(table.player, "character set", stealth=12)
    cards = [(await table.slash(table.player, "roll", dice="d20")).message for _ in range(25)]
    await host.settled()
    discord.rest.strict, before = True, len(discord.rest.log)
    if flood == "blind rolls":
        players = range(table.guild + 10, table.guild + 35)
        await asyncio.gather(
            *(table.slash(player, "check", what="x", score=9, secret=True) for player in players)
        )
    else:
        await asyncio.gather(
            *(table.tap(table.player, card, custom_id(card, "Roll again")) for card in cards)
        )
    await table.slash(table.gm, "call sneak", character=f"user{table.player % 10_000}")
    asked = len(discord.rest.log)
    await until(lambda: discord.mentions(table.channel, "The GM calls for"))

    # A window lets five through, so no more than the one in flight and one merged post may come first.
    calls = [(kind, status) for kind, channel, status in discord.rest.log[asked:] if channel == table.channel]
    assert len([kind for kind, _ in calls if kind in ("send", "edit")]) <= 4
    assert all(status != 429 for *_, status in discord.rest.log[before:])
    assert discord.mentions(table.channel, "makes a secret roll") == 25 * (flood == "blind rolls")


async def test_a_reveal_that_is_undone_while_it_waits_is_never_posted(host, discord, table, bot, strict):
    await table.roll_blind("the secret")
    await host.settled()
    note = discord.messages(table.gm_dm)[-1]
    busy = discord.stall("send", table.channel)
    await table.slash(table.gm, "gm time", days=1)
    await until(lambda: busy.met)
    preview = (await table.tap(table.gm, note, custom_id(note, "Reveal"))).message
    await table.tap(table.gm, preview, custom_id(preview, "Show the table"))
    await table.slash(table.gm, "gm xp", amount=33)
    for _ in range(2):
        assert "delete the message" not in (await table.slash(table.gm, "gm undo")).message.text
    busy.end()
    await host.settled()
    assert "undid" not in discord.messages(table.channel)[-1].text
    assert "1 day passes" in discord.messages(table.channel)[-1].text
    assert discord.mentions(table.channel, "the secret") == 0


async def test_undoing_one_of_several_posts_that_went_together_leaves_the_others(host, discord, table, bot):
    busy = discord.stall("send", table.channel)
    await table.slash(table.gm, "gm time", days=1)
    await until(lambda: busy.met)
    for amount in (11, 22):
        await table.slash(table.gm, "gm xp", amount=amount)
    busy.end()
    await host.settled()
    together = discord.messages(table.channel)[-1]
    assert "11 XP" in together.text and "22 XP" in together.text
    await table.slash(table.gm, "gm undo")
    await host.settled()
    assert "11 XP" in together.text and "22 XP" not in together.text
    assert discord.messages(table.channel)[-1].text.endswith(f"/{table.channel}/{together.id})")


@pytest.mark.parametrize("code", [50001, 50013, 160005, 40058, 200000])
async def test_a_channel_that_takes_no_posts_is_given_up_on_and_the_gm_is_told(
    host, discord, table, bot, code
):
    closed = discord.fail("send", table.channel, faults.Fault(403, code), times=math.inf)
    await table.slash(table.gm, "call ability", name="Silence")
    await until(lambda: discord.mentions(table.gm_dm, f"Discord refused 1 post in <#{table.channel}>"))
    await host.settled()
    closed.end()
    await table.slash(table.gm, "gm time", days=1)
    await host.settled()
    assert closed.met == 1
    assert discord.mentions(table.channel, "The GM calls for") == 0


async def test_dms_with_no_shared_server_wait_for_the_gms_next_command(host, discord, table, bot):
    apart = discord.fail("send", table.gm_dm, faults.Fault(403, 50278), times=math.inf)
    await table.roll_blind("the secret")
    await until(lambda: "next try at their next command" in bot.output)
    await asyncio.sleep(0.5)  # five of the usual retries
    assert apart.met == 1
    apart.end()
    info = await table.slash(table.gm, "campaign info")
    await until(lambda: info.followups and discord.mentions(table.gm_dm, "the secret"))


async def test_two_gms_who_answer_at_once_from_their_dms_act_once(host, discord, table, bot):
    co_gm = table.guild + 10
    await table.slash(table.gm, "campaign cogm", user=co_gm)
    await host.settled()
    invitation = discord.messages(table.channel)[-1]
    await table.tap(co_gm, invitation, custom_id(invitation, "Accept"))
    discord.rest.strict = True
    waiting = await table.slash(table.player, "picklock", lock="gate")
    await host.settled()
    questions = {gm: discord.messages(dm(gm))[-1] for gm in (table.gm, co_gm)}
    assert all(f"/{table.channel}/{waiting.message.id})" in question.text for question in questions.values())

    taps = await asyncio.gather(*(table.tap(gm, q, custom_id(q, "No lock")) for gm, q in questions.items()))
    await host.settled()
    assert sorted(map(refused, taps)) == [False, True]
    assert discord.mentions(table.channel, "no lock to pick") == 1
    assert not any(question.controls for question in questions.values())


async def test_a_takeover_is_vetoed_from_a_dm(host, discord, table, bot, strict):
    await table.slash(table.guild + 10, "campaign takeover")
    await host.settled()
    question = discord.messages(table.gm_dm)[-1]
    await table.tap(table.gm, question, custom_id(question, "Veto"))
    await host.settled()
    assert "has vetoed" in discord.messages(table.channel)[-1].text
    assert not question.controls


async def test_a_private_threads_blind_roll_stays_there(host, discord, table, bot, strict):
    thread = Place(table.guild, table.guild + 20, parent=table.channel)
    await table.slash(table.player, "check", what="luck", score=9, secret=True, place=thread)
    await host.settled()
    assert discord.mentions(thread.channel, "makes a secret roll") == 1
    assert "secret roll" not in (await table.slash(table.player, "log")).message.text


async def test_channels_that_the_bot_cannot_view_share_no_log_and_name_no_campaign(host, discord, table):
    north, south = (Place(table.guild, table.guild + n) for n in (20, 21))
    discord.gateway.hidden[table.guild] = [north.channel, south.channel]
    await host.start()
    assert "hidden" not in (await table.slash(table.gm, "campaign start", place=north)).message.text
    await table.slash(table.gm, "campaign link", channel=north.channel, place=south)
    await table.slash(table.player, "roll", dice="d20", label="northern", place=north)
    assert "northern" in (await table.slash(table.player, "log", place=north)).message.text
    assert "northern" not in (await table.slash(table.player, "log", place=south)).message.text


async def test_a_server_without_the_bot_user_is_told_so(host, discord, table):
    discord.gateway.guilds.clear()
    await host.start()
    started = await table.slash(table.gm, "campaign start")
    (welcome,) = await until(lambda: started.followups)
    assert "not its bot user" in welcome.text


async def test_a_fall_whose_answer_was_lost_is_not_taken_twice(host, discord, table, bot):
    await table.slash(table.player, "character set", hp=20)
    lost = discord.fail("answer", table.channel, faults.TOO_LATE)
    await table.send(table.player, "fall", metres=3)
    await until(lambda: lost.met)
    assert "did work" in (await table.slash(table.player, "fall", metres=3)).message.text
    await host.settled()
    assert discord.mentions(table.channel, "falls 3 m") == 1
