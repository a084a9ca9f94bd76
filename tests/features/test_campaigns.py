import json

import discord
import pytest

from tests.table import labels, pings, text

WEEK = 7 * 86400


async def co_gm(table, person):
    await table.gm.types("campaign cogm", user=person)
    return await person.taps(table.card, "Accept")


async def is_gm(person, **options):
    return "day 1" in (await person.types("gm panel", **options)).text


async def test_starting_a_campaign(bare):
    await bare.gm.is_refused("no campaign here", "gm panel")
    reply = await bare.gm.types("campaign start")
    assert not reply.private
    assert "keep begins, with Gwen as its GM" in reply.text
    assert pings(reply.message) == [bare.gm.id]
    (welcome,) = reply.followups
    for part in ("test DM has reached you", "Next steps", "They never see"):
        assert part in welcome
    assert "lacks" not in welcome
    assert "you are a GM of keep" in bare.gm.note
    await bare.rhu.is_refused("already has keep", "campaign start")


async def test_a_missing_permission_is_named(bare):
    mute = bare.guild.create_text_channel(
        "mute", overwrites={bare.env.bot.user: discord.PermissionOverwrite(attach_files=False)}
    )
    await bare.env.settle()
    assert "lacks Attach Files here" in (await bare.gm.types("campaign start", at=mute)).followups[0]


async def test_threads_belong_to_their_channel_but_a_category_owns_nothing(table):
    thread = await table.thread()
    assert await is_gm(table.gm, at=thread)
    await table.rhu.is_refused("already has", "campaign start", at=thread)
    category = table.guild.create_category("games")
    one, two = (table.guild.create_text_channel(name, category=category) for name in ("one", "two"))
    await table.env.settle()
    await table.rhu.types("campaign start", at=one)
    await table.aldo.types("campaign start", at=two)
    assert await is_gm(table.aldo, at=two)
    assert not await is_gm(table.aldo, at=one)


async def test_a_private_threads_rolls_stay_out_of_the_public_log(table):
    thread = await table.thread(private=True)
    table.rolls("d20:7")
    await table.tamlin.types("roll", dice="d20", label="betrayal", at=thread)
    assert "betrayal" not in (await table.rhu.types("log")).text
    assert "betrayal" in (await table.tamlin.types("log", at=thread)).text
    assert "betrayal" in (await table.gm.types("gm log")).text
    await table.gm.is_refused("whole table must see", "campaign cogm", user=table.tamlin, at=thread)


async def test_a_campaign_spans_linked_channels(table):
    annex = table.guild.create_text_channel("annex")
    await table.env.settle()
    await table.rhu.is_refused("Only this campaign's GM", "campaign link", channel=table.channel, at=annex)
    await table.gm.is_refused("already has", "campaign link", channel=table.channel)
    await table.gm.types("campaign link", channel=table.channel, at=annex)
    await table.restart()
    await table.ready_thief(difficulty=5)
    assert "Opens" in (await table.tamlin.types("picklock", at=annex)).text
    assert f"<#{annex.id}>" in (await table.rhu.types("campaign info")).text
    await table.gm.is_refused("first channel", "campaign unlink")
    await table.gm.types("campaign unlink", at=annex)
    await table.tamlin.is_refused("no campaign", "picklock", at=annex)


async def test_a_co_gm_accepts_personally(table):
    await table.gm.types("campaign cogm", user=table.aldo)
    invitation = table.card
    assert not table.aldo.dms
    assert not await is_gm(table.aldo)
    assert "personally" in (await table.gm.taps(invitation, "Accept")).text
    assert "is now a co-GM" in (await table.aldo.taps(invitation, "Accept")).text
    assert await is_gm(table.aldo)
    await table.aldo.is_refused("longest-serving", "campaign cogm", user=table.gm, remove=True)
    await table.gm.types("campaign cogm", user=table.aldo, remove=True)
    assert "no longer a GM" in table.latest
    assert "answered or withdrawn" in (await table.aldo.taps_again(invitation, "Accept")).text


async def test_two_gms_answering_one_request_act_once(table):
    await co_gm(table, table.aldo)
    await table.ready_thief()
    await table.tamlin.types("picklock", lock="gate")
    question = table.gm.dms[-1]
    await table.aldo.taps(table.aldo.dms[-1], "Average (12)")
    assert "answered already" in (await table.gm.taps_again(question, "No lock")).text
    assert "Opens" in table.latest


async def test_a_former_gms_buttons_stop_working(table):
    await co_gm(table, table.aldo)
    table.rolls(gm="d20:3")
    await table.rhu.types("roll", dice="d20", to="blind")
    await table.gm.types("campaign resign")
    assert "Only this campaign's GM" in (await table.gm.taps(table.gm.dms[-1], "Reveal")).text


async def test_the_last_gm_is_warned_and_the_seat_is_not_open_to_players(table):
    await table.gm.taps(await table.gm.types("campaign resign"), "Resign anyway")
    assert "It has no GM" in table.latest
    await table.rhu.is_refused("needs a GM", "sneak")
    await table.rhu.is_refused("already has", "campaign start")
    await table.rhu.is_refused("Manage Server", "campaign takeover")
    assert "has taken over" in (await table.admin.types("campaign takeover")).text


async def test_a_takeover_is_announced_and_takes_seven_days(table):
    assert "has asked to take over" in (await table.admin.types("campaign takeover")).text
    table.now += WEEK - 1
    await table.admin.is_refused("can finish", "campaign takeover")
    table.now += 1
    assert not await is_gm(table.admin)
    await table.admin.types("campaign takeover")
    assert await is_gm(table.admin)
    assert not await is_gm(table.gm)


@pytest.mark.parametrize("vetoed", [True, False])
async def test_a_takeover_that_is_vetoed_or_stale_starts_again(table, vetoed):
    await table.admin.types("campaign takeover")
    if vetoed:
        await table.gm.taps(table.gm.dms[-1], "Veto")
        assert "vetoed" in table.latest
    table.now += WEEK if vetoed else 5 * WEEK
    assert "has asked" in (await table.admin.types("campaign takeover")).text
    assert not await is_gm(table.admin)


async def test_exports(table):
    await table.ready_thief()
    await table.gm.types("character new", name="Guard", npc=True)
    table.rolls("d20:19", gm="d20:17")
    await table.tamlin.types("picklock")
    whole = await (await table.gm.types("campaign export")).files()
    assert "Pre-roll 17" in whole["campaign.md"].decode()
    assert json.loads(whole["campaign.json"])["locks"][0]["pre_rolls"][0]["roll"]["die"] == 17
    for reply in (
        await table.tamlin.types("campaign export"),
        await table.gm.types("campaign export", secrets=False),
    ):
        assert reply.private
        for content in (await reply.files()).values():
            assert b"Not yet" in content
            assert not any(secret in content for secret in (b"Pre-roll", b"DF 22", b"Guard", b"difficulty"))
    await table.tamlin.is_refused("Only this campaign's GM", "campaign export", secrets=True)


async def test_deleting_a_campaign_asks_first_and_leaves_nothing(table):
    await table.ready_thief()
    shown = table.card
    stale, question = await table.gm.types("campaign delete"), await table.gm.types("campaign delete")
    assert await is_gm(table.gm)
    await table.gm.taps(question, "Delete it for good")
    assert "deleted by its GM" in table.latest
    assert "has been deleted" in (await table.tamlin.taps(shown, "Pick it")).text
    left = str((await table.dump())[0])
    assert not any(word in left for word in ("strongroom", "Tamlin", "Sunken"))
    await table.gm.types("campaign start")
    assert "earlier campaign" in (await table.gm.taps(stale, "Delete it for good")).followups[0]
    assert await is_gm(table.gm)


async def test_a_user_exports_and_deletes_their_own_data(table):
    tamlin = table.tamlin
    await table.ready_thief()
    await tamlin.types("macro save", name="knife", dice="d4")
    table.rolls("d20:19 d6:2 d8:3", gm="d20:17")
    await tamlin.types("picklock")
    await tamlin.types("roll", dice="d6", label="diary", at=tamlin.member.user)
    await table.rhu.types("roll", dice="d8", label="bystander")
    await table.rhu.types("character set", looks=3)
    await table.gm.types("gm xp", amount=5)
    await table.gm.types("call sneak")
    page = await tamlin.types("privacy")
    exported = (await (await tamlin.taps(page, "Export my data")).files())["my-data.json"].decode()
    assert all(word in exported for word in ("knife", "diary", "Not yet", "Thief"))
    assert not any(word in exported for word in ("Pre-roll", "bystander"))

    await tamlin.taps(await tamlin.taps(page, "Delete my data"), "Delete it for good")
    assert page.text == "Your data is deleted."
    left = str((await table.dump())[0])
    assert not any(word in left for word in (str(tamlin.id), "knife", "diary", "reflexes"))
    assert "bystander" in left
    for _ in range(3):
        await table.gm.types("gm undo")
    assert "XP 5" in await table.rhu.sheet()

    refusal = await table.gm.taps(
        await table.gm.taps(await table.gm.types("privacy"), "Delete my data"), "Delete it for good"
    )
    assert "nothing is deleted yet" in refusal.text


async def test_a_linked_channel_with_other_readers_keeps_its_rolls_to_itself(table):
    shut = {table.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    shut |= {
        who: discord.PermissionOverwrite(view_channel=True) for who in (table.gm.member, table.env.bot.user)
    }
    study, annex = (
        table.guild.create_text_channel("study", overwrites=shut),
        table.guild.create_text_channel("annex"),
    )
    await table.env.settle()
    table.rolls("d20:1,2")
    for channel, label in [(study, "betrayal"), (annex, "weather")]:
        await table.gm.types("campaign link", channel=table.channel, at=channel)
        await table.gm.types("roll", dice="d20", label=label, at=channel)
    exported = (await (await table.rhu.types("campaign export")).files())["campaign.md"].decode()
    for seen in (exported, (await table.rhu.types("log")).text):
        assert "weather" in seen
        assert "betrayal" not in seen
    assert "betrayal" in (await table.gm.types("log", at=study)).text
    await table.gm.is_refused("whole table must see", "campaign cogm", user=table.aldo, at=study)
    assert "Invited" in (await table.gm.types("campaign cogm", user=table.aldo, at=annex)).text


async def test_the_gms_copy_to_pass_on_has_none_of_their_private_rolls(table):
    thread = await table.thread(private=True)
    await table.gm.types("character new", name="Duke", npc=True)
    table.rolls("d20:1", gm="d20:2,3")
    for to in ("table", "gm", "me"):
        await table.gm.types("roll", dice="d20", label="Duke lies", to=to, at=thread)
    files = await (await table.gm.types("campaign export", secrets=False, at=thread)).files()
    assert [b"Duke" in content for content in files.values()] == [False, False]


async def test_from_a_private_thread_nobody_is_pinged_and_news_for_all_goes_to_the_channel(table):
    thread = await table.thread(private=True)
    await table.rhu.types("character set", looks=9)
    await table.gm.types("call check", what="Looks", at=thread)
    assert not pings(table.public(thread)[-1])
    await table.gm.types("gm time", days=2, at=thread)
    assert "day 3" in table.latest


async def test_an_unlinked_channels_buttons_no_longer_play_the_campaign(table):
    annex = table.guild.create_text_channel("annex")
    await table.env.settle()
    await table.gm.types("campaign link", channel=table.channel, at=annex)
    await table.ready_thief(at=annex)
    card = table.public(annex)[-1]
    await table.gm.types("call sneak", at=annex)
    await table.gm.types("campaign unlink", at=annex)
    await table.gm.types("lock edit", name="strongroom", rename="treasury", dark=True)
    assert not any("treasury" in text(message) or labels(message) for message in table.public(annex))
    assert "has changed" in (await table.tamlin.forges(card.components[0].children[0].custom_id, annex)).text


async def test_deleting_ones_data_takes_the_gms_quotations_of_it_too(table):
    table.rolls("d6:1", gm="d6:2")
    await table.rhu.types("roll", dice="d6", label="diary")
    await table.gm.types("gm undo")
    await table.rhu.types("roll", dice="d6", label="diary", to="gm")
    await table.gm.taps(await table.gm.taps(table.gm.dms[-1], "Reveal"), "Show the table")
    await table.gm.types("gm undo")
    page = await table.rhu.taps(await table.rhu.types("privacy"), "Delete my data")
    await table.rhu.taps(page, "Delete it for good")
    assert "diary" not in str((await table.dump())[0])
