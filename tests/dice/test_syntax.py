import pickle

import pytest

from bot.dice import DiceError, parse, roll
from bot.dice.echo import echo


@pytest.mark.parametrize(
    ("understood", "spellings"),
    [
        ("d20 + 5", ["1d20+5", " D20  +  5 ", "ｄ２０＋５", "+d20+5", "--d20+5", "1#d20+5", "d20\n+5"]),
        ("d6 - 1 × 2 / 3", ["d6−1×2÷3", "d6–1*2/3"]),
        ("4d6kh3", ["4d6k3", "4d6 k3", "4D6KH3", "4d6 kh3"]),
        ("2d20kh1", ["2d20k", "2d20kh", "d20 adv", "1d20 ADV", "d20adv"]),
        ("4d6dl1", ["4d6d1", "4d6pl1", "4d6dl", "4d6 d1"]),
        ("4d6dh1", ["4d6ph1", "4d6dh"]),
        ("3d6!", ["3d6e", "3d6ie"]),
        ("3d6!6", ["3d6e6", "3d6 e6", "3d6!=6"]),
        ("d10!>=9", ["d10ie9", "d10!≥9", "d10e>=9", "d10!>= 9"]),
        ("d10! >= 9", ["d10! >=9", "d10! ≥ 9"]),
        ("5d10!t7", ["5d10!>>7", "5d10t7!", "5d10! t7", "5d10! >> 7"]),
        ("d6rr<=2", ["d6ir2", "d6 rr≤2"]),
        ("2d6ro<3", ["2d6 ro<3", "2d6ro < 3"]),
        ("4d6mi2ma5", ["4d6min2max5", "4d6 min2 max5"]),
        ("4d6kh3 + 2", ["4d6 k3+2"]),
        ("(d6, d8)dl1", ["(d6,d8)d1", "( d6 , d8 ) pl1"]),
        ("3d6 = 12", ["3d6==12"]),
        ("6#4d6kh3", ["6 # 4d6k3"]),
        ("2d6[cold iron][magic]", ["2d6 [ cold  iron ] [magic]"]),
        ("2d20 + 2d20kl1 + d20", ["2d20+d20+d20 dis"]),
        ("2d20ro1kh1!", ["d20ro1! adv"]),
        ("5d10 > 7", ["5d10>7"]),
        ("d20 <= 20", ["d20<=20"]),
    ],
)
def test_spellings(understood, spellings):
    for text in [understood, *spellings]:
        assert (echo(parse(text)), parse(text).label) == (understood, "")


@pytest.mark.parametrize(
    ("text", "understood", "label"),
    [
        ("d20+5 Dex save", "d20 + 5", "Dex save"),
        ("d20 kick", "d20", "kick"),
        ("d20 max damage", "d20", "max damage"),
        ("d20 k9's bite", "d20", "k9's bite"),
        ("d20 disarm", "d20", "disarm"),
        ("d20 Ｓneak ×", "d20", "Ｓneak ×"),
        ("d20 攻撃", "d20", "攻撃"),
        ("8d6 fire, 1/2 on a save", "8d6", "fire, 1/2 on a save"),
        ("d20 adv attack", "2d20kh1", "attack"),
        ("d20 attack dis", "2d20kl1", "attack"),
        ("d20 adv # +5 sword", "2d20kh1", "+5 sword"),
        ("d20 # adv", "d20", "adv"),
        ("d20 goblin #2", "d20", "goblin #2"),
        ("2#d20#d6", "2#d20", "d6"),
        ("5 # flat", "5", "flat"),
        ("3d6 <= 12 climb", "3d6 <= 12", "climb"),
    ],
)
def test_labels(text, understood, label):
    assert (echo(parse(text)), parse(text).label) == (understood, label)


# Each input is cut where the caret should point.
@pytest.mark.parametrize(
    ("before", "after", "hint"),
    [
        ("d20", "r1", "ro1 to reroll once, or rr1"),
        ("d20 ", "r<3", "ro<3 to reroll once, or rr<3"),
        ("2d6", "x2", "2d6*2 to multiply, 2d6! to explode, or 3#2d6"),
        ("2d6 ", "x 2", "2d6*2"),
        ("3", "x2d6", "3#2d6"),
        ("6 ", "4d6", "operator or # is missing"),
        ("d20 ", "5", "operator or # is missing"),
        ("2 ", "d6", "no space inside"),
        ("2d6 ", "d8", "operator is missing"),
        ("8d6 ", "d4", "+ d4 to add a die, or dl4"),
        ("2d6", "d8", "operator is missing"),
        ("2d6 ", "dF", "operator or # is missing"),
        ("d20 attack ", "+5", "d20+5 attack"),
        ("d20 attack", "-1", "with #"),
        ("d20 adv ", "+ d4", "swallow"),
        ("d20 save ", ">= 15", "swallow"),
        ("d20 plus ", "{rank}", "swallow"),
        ("10d10", ">7", "every total passes this one. To count dice, write 10d10t8"),
        ("10d10 ", "<= 3", "no total passes this one. To count dice, write 10d10tl3"),
        ("3d6", "!>=12", "3d6! >= 12"),
        ("d6!", ">={rank}", "plain number"),
        ("d6!!", "!", "one explosion"),
        ("d6 ", "!", "attached"),
        ("(d6, d8)", "!", "Only dice"),
        ("(4d6)", "kh3", "straight after its dice"),
        ("4d6+2 ", "k3", "straight after its dice"),
        ("4d6", "k>3", "use t4"),
        ("4d6", "t", "needs a number"),
        ("4d6", "ro", "needs the faces"),
        ("d20+1", ".5", "whole numbers"),
        ("7/", "/2", "single /"),
        ("2d6", "xyz", "not dice notation"),
        ("d20 ", "@everyone", "# before a label"),
        ("2d6+", "", "stops short"),
        ("", "", "nothing to roll"),
        ("", "hello", "number or dice"),
        ("2", "d", "number of sides"),
        ("", "d0", "at least one side"),
        ("5", "/0", "divides by zero"),
        ("d1", "!", "never end"),
        ("d6", "rr<7", "never end"),
        ("2*", "(d6", "never closed"),
        ("d6", ")", "never opened"),
        ("d6", ",d8", "needs brackets"),
        ("1<d6", "<5", "one test"),
        ("d6", "[fire", "between [ and ]"),
        ("d6+", "{a+b}", "one name"),
        ("2d6 ", "adv", "single d20"),
        ("d20 adv ", "dis", "one adv or dis"),
    ],
)
def test_refusals(before, after, hint):
    with pytest.raises(DiceError) as refusal:
        parse(before + after)
    assert hint in str(refusal.value)
    assert refusal.value.pointer == f"{before}{after}\n{' ' * len(before)}^"


def pointer(text):
    with pytest.raises(DiceError) as refusal:
        parse(text)
    return refusal.value.pointer.split("\n")


def test_a_pointer_into_long_input_is_an_excerpt():
    excerpt, caret = pointer("1+" * 100 + "?" + "+1" * 100)
    assert len(excerpt) <= 40
    assert excerpt[caret.index("^")] == "?"


def test_a_pointer_cannot_break_out_of_a_code_block():
    assert pointer("d6\n```?") == ["d6 '''?", "   ^"]


def test_a_pointer_allows_for_wide_characters():
    assert pointer("ｄ６?") == ["ｄ６?", "    ^"]


def test_refusals_survive_pickling():
    with pytest.raises(DiceError) as refusal:
        roll("d20+{rank}")
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (str(copy), copy.pointer, copy.names) == (str(refusal.value), "d20+{rank}\n    ^", ("rank",))


def test_the_echo_of_the_longest_input_still_parses():
    tree = parse("+".join(["d6"] * 333))
    assert parse(echo(tree)) == tree
