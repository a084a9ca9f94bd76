"""Several rolls at once, macros inside a roll, and corrections."""

import pytest


async def test_several_rolls_each_have_their_total_and_label(table):
    table.rolls("d20:12 d8:4")
    card = await table.rhu.types("roll", dice="d20+5 to hit; d8+3 damage", label="sword")
    assert card.text == "Rhu · sword\nto hit · d20 (12) + 5 = 17\ndamage · d8 (4) + 3 = 7"


async def test_no_part_is_rolled_if_another_is_wrong_and_one_form_asks_for_all(table):
    await table.rhu.is_refused("^", "roll", dice="d20; 2d6+")
    assert (await table.rhu.types("roll", dice="d20+{rank}; d8+{strength}")).questions == ["rank", "strength"]


async def test_a_refusal_has_a_button_that_rolls_the_correction(table):
    refusal = await table.rhu.is_refused("d20", "roll", dice="d6; 20", to="me")
    table.rolls(gm="d6:2 d20:9")
    rolled = await table.rhu.taps(refusal, "Roll d6; d20")
    assert rolled.private
    assert "d20 (9) = 9" in rolled.text


@pytest.mark.parametrize(
    ("typed", "dice", "shown"),
    [
        ("Sword", "d20:9", "= 14"),
        ("sword+2", "d20:9", "= 16"),
        ("sword-2", "d20:9", "= 12"),
        ("sword 2", "d4:3", "= 3"),
        ("sword adv", "d20:9,11", "= 16"),
        ("3#sword", "d20:2,3,4", "= 9"),
        ("sword; sword 2", "d20:9 d4:3", "sword 2 · d4 (3) = 3"),
        ("attack", "d20:9 d8:3", "Rhu · attack\nhit · d20 (9) + 5 = 14\nd8 (3) = 3"),
    ],
)
async def test_macros_inside_a_roll(table, typed, dice, shown):
    for name, roll in [("sword", "d20+5"), ("sword 2", "d4"), ("attack", "sword hit; d8")]:
        await table.rhu.types("macro save", name=name, dice=roll)
    table.rolls(dice)
    assert shown in (await table.rhu.types("roll", dice=typed)).text


async def test_a_macro_remembers_its_audience_unless_another_is_given(table):
    rhu = table.rhu
    assert "to blind" in (await rhu.types("macro save", name="spot", dice="d20", to="blind")).text
    await rhu.types("macro save", name="mood", dice="d6", to="me")
    table.rolls("d20:5", gm="d20:13,14")
    blind = await rhu.types("roll", dice="spot+1")
    assert blind.private
    assert "(13)" in table.gm.note and "(13)" not in blind.text
    assert "(14)" not in (await rhu.taps(blind, "Roll again")).text
    assert not (await rhu.types("roll", dice="spot", to="table")).private
    table.rolls(gm="d4:1 d20:2")
    refusal = await rhu.types("roll", dice="d4+spot")
    assert (await rhu.taps(refusal, refusal.labels[0])).private
    await rhu.is_refused("different people", "roll", dice="spot; mood")


@pytest.mark.parametrize(
    ("cause", "roll"), [("10,000", "10001d6"), ("zero", "d6/0"), ("Did you mean reflexes?", "d20+{reflex}")]
)
async def test_a_macro_that_can_never_roll_is_not_saved(table, cause, roll):
    await table.rhu.is_refused(cause, "macro save", name="dud", dice=roll)


async def test_macros_are_copied_from_another_campaign_without_replacing_any(table):
    rhu, marsh = table.rhu, table.guild.create_text_channel("marsh")
    await table.env.settle()
    await table.aldo.types("macro save", name="club", dice="d4")
    for name, roll, place in [("sword", "d20+5", None), ("axe", "d20+6", None), ("axe", "d12", marsh)]:
        await rhu.types("macro save", name=name, dice=roll, at=place)
    page = await rhu.types("macro list", at=marsh)
    assert (await rhu.taps(page, "Copy 1 from elsewhere")).text == "Copied here: sword."
    assert (await rhu.types("macro list", at=marsh)).text == "axe · d12\nsword · d20+5"
    await rhu.is_refused("no macros in other", "macro copy", at=marsh)


async def test_repeats_can_be_sorted_and_another_reading_is_named(table):
    table.rolls("d6:2,5 d66:30")
    first, second = (await table.rhu.types("roll", dice="2#d6", sort=True)).text.splitlines()[1:3]
    assert "(5)" in first and "(2)" in second
    assert len((await table.rhu.types("roll", dice="d66")).text.splitlines()) == 3


async def test_a_servers_emoji_shows_as_one(table):
    table.rolls("d20:9")
    card = await table.rhu.types("roll", dice="d20 <:great_axe:123456789012345678> *swing*")
    assert card.message.content.startswith("**Rhu** · <:great_axe:123456789012345678> \\*swing\\*\n")


async def test_a_macro_stays_blind_when_it_is_saved_again_or_built_on(table):
    rhu = table.rhu
    await rhu.types("macro save", name="spot", dice="d20", to="blind")
    for name, roll in [("spot", "d20+1"), ("peer", "spot+2"), ("both", "d6; spot")]:
        assert "to blind" in (await rhu.types("macro save", name=name, dice=roll)).text
        table.rolls(gm="d6:1 " * (name == "both") + "d20:13")
        receipt = await rhu.types("roll", dice=name)
        assert receipt.private and "(13)" not in receipt.text
    assert "blind" not in (await rhu.types("macro save", name="spot", dice="d20", to="table")).text


@pytest.mark.parametrize(
    ("typed", "cause", "buttons"),
    [
        ("sword; swrod", "your macro sword", ["Roll d20+5; sword"]),
        ("3 sword", "With a macro", ["Roll 3#d20 + 5"]),
        ("adv sword", "sword adv", ["Roll 2d20kh1 + 5"]),
        ("combo+2", "several rolls", ["Roll combo"]),
    ],
)
async def test_a_slip_with_a_macro_is_named(table, typed, cause, buttons):
    for name, roll in [("sword", "d20+5"), ("combo", "d20; d8")]:
        await table.rhu.types("macro save", name=name, dice=roll)
    refusal = await table.rhu.types("roll", dice=typed)
    assert refusal.private and cause in refusal.text
    assert refusal.labels[:1] == buttons


@pytest.mark.parametrize(
    ("label", "button", "dice", "shown"),
    [
        ("advantage", "Roll d20 advantage", "d20:3,9", "= 9"),
        ("+5 sword", "Roll d20 +5 sword", "d20:3", "= 8"),
        ("+5 sword", "Keep it as text", "d20:3", "+5 sword\nd20 (3) = 3"),
    ],
)
async def test_the_label_option_hides_no_rule_either(table, label, button, dice, shown):
    question = await table.rhu.types("roll", dice="d20", label=label)
    assert question.private
    table.rolls(dice)
    assert shown in (await table.rhu.taps(question, button)).text


async def test_a_label_may_describe_the_dice(table):
    table.rolls("d20:3,9")
    assert not (await table.rhu.types("roll", dice="d20 adv", label="with advantage")).private
