"""What people really type is rolled as they meant it, or refused with the fix."""

import pytest

from bot.dice import DiceError, odds, parse, roll
from bot.dice.echo import echo


@pytest.mark.parametrize(
    ("text", "meant", "label"),
    [
        ("d20+5 advantage", "2d20kh1+5", ""),
        ("d20+5 with Disadvantage.", "2d20kl1+5", ""),
        ("d20+5 adv, stealth", "2d20kh1+5", "stealth"),
        ("d20+5 advantge", "2d20kh1+5", ""),
        ("d20 hide (disadv)", "2d20kl1", "hide"),
        ("d20 stab with advantage at the orc", "2d20kh1", "stab at the orc"),
        ("d20+5 adv >= 15 hit", "2d20kh1+5 >= 15", "hit"),
        ("2d20kh1 advantage", "2d20kh1", "advantage"),
        ("2d10+6 piercing plus 1d8 acid", "2d10+6[piercing]+d8[acid]", ""),
        ("1d8+3 slashing + 2d6 fire", "d8+3[slashing]+2d6[fire]", ""),
        ("Hit: 10 (2d6 + 3) cut plus 3 (1d6) fire damage.", "2d6+3[cut]+d6[fire damage]", "Hit"),
        ("2d6 fire + d6 cold + 2", "2d6[fire]+d6[cold]+2", ""),
        ("2d6 ! fire", "2d6", "fire"),
        ("(Attack) d20+5", "d20+5", "Attack"),
        ("2nd attack: d20+5", "d20+5", "2nd attack"),
        ("4d6 k3.", "4d6kh3", ""),
        ("/roll 4d6", "4d6", ""),
        ("`!r 1d20`", "d20", ""),
        ("[[1d20+5]]*2", "(d20+5)*2", ""),
        ("7 (2d6)", "2d6", ""),
        ("d20—1‑2", "d20-1-2", ""),
        ("3W20+К6", "3d20+d6", ""),
        ("{d6,{rank}}kh1", "(d6,{rank})kh1", ""),
    ],
)
def test_one_meaning_is_applied(text, meant, label):
    assert (parse(text), parse(text).label) == (parse(meant), label)


@pytest.mark.parametrize(
    "label",
    [
        *["drop the torch", "dispel", "keep watch", "take the high road", "do my best", "the bomb explodes"],
        *["no adv", "take advantage of him", "press the advantage", "advance", "DC15", "room C3D4"],
        *["🔥", "(stealth)", '"Great Axe"', "2nd attack", "<:d20:123>", "hit <a:k3:45> 2", "hit; then run"],
    ],
)
def test_ordinary_words_are_labels(label):
    tree = parse(f"d20+2 {label}")
    assert (echo(tree), tree.label) == ("d20 + 2", label)


@pytest.mark.parametrize(
    ("text", "fixes"),
    [
        ("4d6 drop lowest", ["4d6dl1", "4d6 # drop lowest"]),
        ("d4+4d6+2 keep the best three str", ["d4+4d6kh3+2 str"]),
        ("2d20 kh", ["2d20kh1"]),
        ("d6 e", ["d6!"]),
        ("2d6 reroll 1s", ["2d6ro1", "2d6rr1"]),
        ("2d6+3 reroll 1 and 2", ["2d6ro<=2+3", "2d6rr<=2+3"]),
        ("4d6 no lowest", ["4d6dl1"]),
        ("d20 plus my reflexes", ["d20+{reflexes}"]),
        ("2 d 6", ["2d6"]),
        ("two d6", ["2d6"]),
        ("2d6 plus 3", ["2d6+3"]),
        ("2d6+3 fire x2", ["(2d6+3)*2 fire", "2#2d6+3 fire"]),
        ("4d6 drop lowest 6 times", ["6#4d6dl1"]),
        ("4d6 stats kh3", ["4d6kh3 stats"]),
        ("5d10 t7ds10", ["5d10 # t7ds10"]),
        ("d20 and d8", ["d20+d8"]),
        ("d20 hit, d8 damage", ["d20 # hit, d8 damage"]),
        ("d20 >= 9 attack +5", ["d20+5 >= 9 attack"]),
        ("d20 (+5)", ["d20+(+5)"]),
        ("d20 [adv]", ["d20 adv"]),
        ("d20 an adv roll", ["d20 adv an roll"]),
        ("Advantage: d20", ["d20 Advantage"]),
        ("attack d20+5", ["d20+5 attack"]),
        ("20", ["d20"]),
        ("+5 stealth", ["d20+5 stealth"]),
        ("9 (2d6)", ["9*(2d6)", "(2d6)"]),
        ("1d20+5 t6", ["1d20+5 >= 6"]),
        ("6d6>5", ["6d6t6", "6d6t5"]),
        ("d20r1+2", ["d20ro1+2", "d20rr1+2"]),
    ],
)
def test_a_refusal_offers_the_corrected_roll(text, fixes):
    with pytest.raises(DiceError) as refusal:
        roll(text)
    assert list(refusal.value.fixes[: len(fixes)]) == fixes
    assert all(fix in str(refusal.value) for fix in fixes)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("/roll help", "/help"),
        ("help", "/help"),
        ("3#sword", "macro"),
        ("d20; d8", "several rolls"),
        ("d20 hit; damage d8", "several rolls"),
        ("d20 hit; 15/2", "several rolls"),
        ("d20 double advantage", "3d20kh1"),
        ("d20 adv >= 5 dis", "one adv or dis"),
        ("ceil(d6/2+d6/2)", "one division"),
    ],
)
def test_refusals_with_a_hint(text, hint):
    with pytest.raises(DiceError, match=hint):
        roll(text)


@pytest.mark.parametrize(
    "text", ["Longsword +5 1d8+3", "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) slashing."]
)
def test_an_attack_bonus_is_never_offered_as_part_of_the_damage(text):
    with pytest.raises(DiceError, match="attack and its damage") as refusal:
        roll(text)
    assert refusal.value.fixes == ()


@pytest.mark.parametrize(
    ("text", "total"), [("0", 0), ("15/2", 7), ("floor(7/2)", 3), ("ceil(7/2)", 4), ("ceil(-7/2)", -3)]
)
def test_sums(text, total):
    assert roll(text).total == total
    assert odds(roll(text).expression).weights == {total: 1}


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("+d20+5", "2d20kh1"),
        ("/r -1d20", "2d20kl1"),
        ("d666", "d6*100+d6*10+d6"),
        ("3d6>5", "3d6t6 or 3d6t5"),
    ],
)
def test_the_other_reading_is_named(text, other):
    assert other in roll(text).other_reading


@pytest.mark.parametrize("text", ["d20+5", "5-d20", "d660", "d6 # d66", "3d6>12", "d20>5", "d20 adv > 5"])
def test_most_rolls_have_no_other_reading(text):
    assert roll(text).other_reading == ""
