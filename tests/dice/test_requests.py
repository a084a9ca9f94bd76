"""Several rolls at once, and macros inside a roll."""

import json

import pytest

from bot.cli import main
from bot.dice import DiceError, expand, parse, split

MACROS = {"sword": "d20+5", "sword 2": "d4", "Great Axe": "2#d20+1 >= 12 adv chop", "d6": "d8"}


@pytest.mark.parametrize(
    "parts",
    [
        ["d20+5 to hit", "d8+3 damage"],
        ["3#d6", "2#d8 # a; d4"],
        ["/r 3#d6", "Damage: d8", "15/2"],
        ["d20 hit; then run", "d4"],
        ['d20 "a; d6" (b; d8)'],
        ["d20 orc's axe", "d8 orc's foot"],
        ["sword", "great  axe adv", "3#sword"],
    ],
)
def test_split(parts):
    assert split("; ".join(parts), MACROS) == parts


def test_ten_rolls_are_the_most():
    assert len(split("d6;" * 10)) == 10
    with pytest.raises(DiceError, match="10 separate rolls"):
        split("d6;" * 11)


def test_the_terminal_prints_each_roll(capsys):
    main(["roll", "--json", "d1 hit; 2d1 damage"])
    assert [json.loads(line)["total"] for line in capsys.readouterr().out.splitlines()] == [1, 2]


@pytest.mark.parametrize(
    ("text", "meant", "label", "name"),
    [
        ("SWORD", "d20+5", "", "sword"),
        ("sword-2", "d20+5-2", "", "sword"),
        ("sword  2", "d4", "", "sword 2"),
        ("sword*2", "(d20+5)*2", "", "sword"),
        ("sword adv", "2d20kh1+5", "", "sword"),
        ("3 # sword", "3#d20+5", "", "sword"),
        ("sword at the troll", "d20+5", "at the troll", "sword"),
        ("greataxe+2 hard", "2#2d20kh1+1+2 >= 12", "chop hard", "Great Axe"),
        ("great axe>15", "2#2d20kh1+1 > 15", "chop", "Great Axe"),
    ],
)
def test_expand(text, meant, label, name):
    expanded, found = expand(text, MACROS)
    assert (parse(expanded), parse(expanded).label, found) == (parse(meant), label, name)


@pytest.mark.parametrize("text", ["d6", "3#d6", "swordfish", "d20 sword", "Sword: d4", "d4 # + sword"])
def test_notation_and_other_words_are_left_alone(text):
    assert expand(text, MACROS) == (text, "")


@pytest.mark.parametrize(
    ("text", "meant"),
    [("d4+sword", "d4+d20+5"), ("d4 minus sword", "d4-(d20+5)"), ("sword and sword 2", "d20+5+d4")],
)
def test_a_name_further_on_is_refused_with_its_roll(text, meant):
    with pytest.raises(DiceError, match="goes first") as refusal:
        expand(text, MACROS)
    assert parse(refusal.value.fixes[0]) == parse(meant)


def test_a_macro_that_repeats_cannot_be_repeated():
    with pytest.raises(DiceError, match="twice"):
        expand("3#great axe", MACROS)
