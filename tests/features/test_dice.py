import io

import pytest
from PIL import Image

from tests.dice.scripted import Seeded
from tests.table import open_table


async def test_a_roll_works_anywhere_without_a_campaign(bare):
    for place in (bare.channel, await bare.thread(), bare.tamlin.member.user):
        bare.rolls("d6:6,4,4,1")
        card = await bare.tamlin.types("roll", dice="4D6kh3 + 2 stats", at=place)
        assert not card.private
        assert card.text == "Tamlin · stats\n4d6kh3 (6, 4, 4, ~~1~~) + 2 = 16"


async def test_roll_again_is_the_rollers_and_works_once(table):
    table.rolls("d20:1,2,3,4")
    first = await table.rhu.types("roll", dice="d20", label="spot", times=2)
    custom_id = first.message.components[0]["components"][0]["custom_id"]
    assert "somebody else's" in (await table.gm.taps(first, "Roll again")).text
    await table.restart()
    second = await table.rhu.taps(first, "Roll again")
    assert "(3)" in second.text
    assert "(4)" in second.text
    assert "(1)" in first.text
    assert (first.labels, second.labels) == ([], ["Roll again"])
    assert "played already" in (await table.rhu.forges(custom_id)).text


@pytest.mark.parametrize(
    ("to", "roller_sees", "gm_sees"), [("gm", True, True), ("blind", False, True), ("me", True, False)]
)
async def test_who_sees_a_secret_roll(table, to, roller_sees, gm_sees):
    before = len(table.public())
    table.rolls(gm="d100:77,78")
    reply = await table.rhu.types("roll", dice="d100", to=to)
    again = await table.rhu.taps(reply, "Roll again")
    assert reply.private
    assert again.private
    assert len(table.public()) == before
    assert ("(77)" in reply.text) is roller_sees
    assert ("(77)" in (await table.rhu.types("log")).text) is roller_sees
    assert "(77)" not in (await table.aldo.types("log")).text
    assert ("(78)" in table.gm.note) is gm_sees
    for command in ("gm inbox", "gm log"):
        assert ("(77)" in (await table.gm.types(command)).text) is gm_sees
    assert (b"(77)" in (await (await table.gm.types("campaign export")).files())["campaign.json"]) is gm_sees


async def test_a_roll_for_the_roller_alone_can_never_be_revealed(table):
    table.rolls(gm="d20:20")
    reply = await table.gm.types("roll", dice="d20", to="me")
    assert reply.labels == ["Roll again"]
    place, _, event, _ = reply.message.components[0]["components"][0]["custom_id"].split(":")
    assert "has no note" in (await table.gm.forges(f"{place}:revealed:{event}")).text
    await table.gm.is_refused("nothing to undo", "gm undo")


@pytest.mark.parametrize("to", ["gm", "blind"])
async def test_with_no_gm_a_secret_roll_is_refused(bare, to):
    await bare.rhu.is_refused("no GM here", "roll", dice="d20", to=to)


async def test_macros_use_the_sheet_and_are_suggested_with_recent_rolls(table):
    rhu = table.rhu
    await rhu.types("macro save", name="Dodge", dice="d20 <= {reflexes} + {rank}")
    form = await rhu.types("roll", dice="dodge")
    assert form.questions == ["reflexes", "rank"]
    table.rolls("d20:14,3,9")
    card = await rhu.fills(form, reflexes="12", rank="2")
    assert card.text.startswith("Rhu · Dodge\nd20 (14)")
    await rhu.types("roll", dice="d20+5")
    offered = await rhu.is_offered("roll", "dice")
    assert offered == ["Dodge · d20 <= {reflexes} + {rank}", "d20+5"]
    assert await rhu.is_offered("roll", "dice", "d20") == ["d20", "d20+5"]
    assert await table.aldo.is_offered("roll", "dice") == []
    assert "Dodge" in (await rhu.types("roll", dice=offered[0])).text
    assert "Dodge" in (await rhu.types("macro list")).text
    await rhu.is_refused("Did you mean your macro Dodge?", "roll", dice="dodgr")
    await rhu.types("macro delete", name="DODGE")
    assert "no macros" in (await rhu.types("macro list")).text


@pytest.mark.parametrize(
    ("cause", "command", "options"),
    [
        ("ro1", "roll", {"dice": "d20r1", "to": "blind"}),
        ("^", "roll", {"dice": "2d6+"}),
        ("10,000", "roll", {"dice": "10001d6"}),
        ("100", "roll", {"dice": "d6", "times": 101}),
        ("Did you mean reflexes?", "roll", {"dice": "d20+{reflex}"}),
        ("a roll in itself", "macro save", {"name": "d20", "dice": "d20+9"}),
        ("^", "macro save", {"name": "axe", "dice": "d20+"}),
        ("no macro of yours", "macro delete", {"name": "axe"}),
        ("^", "odds", {"dice": "3d6 <"}),
        ("sides", "stats", {"die": 7}),
    ],
)
async def test_bad_input(table, cause, command, options):
    await table.rhu.is_refused(cause, command, **options)


async def test_long_results_fit_everywhere_with_their_totals(tmp_path):
    async with open_table(tmp_path / "t.db", Seeded(1), Seeded(2)) as table:
        twin = Seeded(1)
        card = await table.rhu.types("roll", dice="20#500d100", label="*" * 200)
        for _ in range(20):
            total = str(sum(twin.draw(100, 500)))
            assert total in card.text
            assert total in (await table.rhu.types("log")).text
        await table.rhu.types("roll", dice="100#100d1000000", to="blind")
        secret = Seeded(2)
        totals = [str(sum(secret.draw(1_000_000, 100))) for _ in range(100)]
        assert all(total in table.gm.note for total in totals)
        await table.gm.taps(await table.gm.taps(table.gm.dms[-1], "Reveal"), "Show the table")
        assert all(total in table.latest for total in totals)
        await table.rhu.is_refused("200 characters", "roll", dice="d6 " + "x" * 201)
        huge = await table.rhu.types("roll", dice="100#d6*100000000000000", label="*" * 200)
        assert "the file has all of it" in huge.text
        assert (await huge.files())["message.md"].count(b"00000000000000") >= 100


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@123456789012345678>", r"\<@123456789012345678\>"),
        ("end\\", "end\\\\"),
        (
            "[a](https://a.example) [b](https://b.example)",
            r"\[a\](https\://a.example) \[b\](https\://b.example)",
        ),
        ("**x** ||y||\n# z", r"\*\*x\*\* \|\|y\|\| \# z"),
        ("'); DROP TABLE events;--", "'); DROP TABLE events;--"),
    ],
)
async def test_users_text_stays_text(table, typed, shown):
    table.rolls("d6:1")
    await table.rhu.types("character new", name=typed)
    await table.rhu.types("roll", dice="d6", label=typed)
    assert table.card.content.startswith(f"**{shown}** · {shown}\n")
    assert not (table.card.mentions or table.card.mention_everyone or table.card.embeds)
    await table.gm.types("lock add", name=typed, show=True)
    assert f"**{shown}**" in table.card.content
    assert shown in (await (await table.gm.types("campaign export")).files())["campaign.md"].decode()


async def test_odds(bare):
    reply = await bare.rhu.types("odds", dice="3d6<=12")
    assert reply.private
    assert "Passes 74.07% of the time\nMean 10.5 · from 3 to 18" in reply.text
    assert Image.open(io.BytesIO((await reply.files())["odds.png"])).size == (800, 440)
    assert "74.07%" in reply.message.attachments[0].description
    await bare.rhu.types("odds", dice="3d6!", share=True)
    assert "tail cut off" in bare.latest


async def test_odds_that_would_take_too_long_are_refused_privately(bare):
    reply = await bare.rhu.types("odds", dice="5000d1000kh2500", share=True)
    assert reply.private
    assert "fewer dice" in reply.text
    assert not bare.public()


async def test_stats_count_only_the_dice_that_the_table_saw(table):
    assert "no d20" in (await table.rhu.types("stats")).text
    table.rolls("d6:" + ",".join("123456" * 5), gm="d6:6,6,6")
    await table.rhu.types("roll", dice="24d6")
    await table.rhu.types("roll", dice="3d6", to="gm")
    assert "Too few to tell" in (await table.rhu.types("stats")).text
    await table.rhu.types("roll", dice="6d6kh1")
    fair = await table.rhu.types("stats")
    assert "Not rigged" in fair.text
    assert "30 rolls of d6 · average 3.50" in fair.text
    assert "5 to 5 times" in fair.message.attachments[0].description
    table.rolls("d6:" + ",".join("6" * 25))
    await table.rhu.types("roll", dice="25d6")
    assert "Unusual" in (await table.rhu.types("stats")).text


async def test_the_rate_limit_is_for_each_user(tmp_path):
    async with open_table(tmp_path / "t.db", Seeded(1), rate_limit=2) as table:
        for _ in range(2):
            await table.rhu.types("roll", dice="d6")
        await table.rhu.is_refused("limit is 2 commands in 10 seconds", "roll", dice="d6")
        assert not (await table.aldo.types("roll", dice="d6")).private
        await table.wait(10)
        assert not (await table.rhu.types("roll", dice="d6")).private
