import json
import re
from collections import Counter
from random import Random

import pytest

from bot.dice import DiceError, odds, parse, roll, split
from bot.dice.echo import echo
from tests.dice import generate
from tests.dice.scripted import Seeded

SHEET = {"rank": 2}


def test_the_echo_parses_to_the_same_tree():
    random = Random(1)
    for _ in range(1000):
        text = generate.expression(random) + random.choice(["", " >= 5", " < d6"])
        assert parse(roll(text, Seeded(0), sheet=SHEET).expression) == parse(text), text


def test_rolled_totals_lie_within_the_odds():
    random, dice = Random(2), Seeded(2)
    for _ in range(100):
        text = generate.expression(random, depth=1).replace("!>=2", "!").replace("!<4", "!")
        assert set(roll(text, dice, sheet=SHEET, times=20).totals) <= set(odds(text, sheet=SHEET).weights), (
            text
        )


@pytest.mark.parametrize("text", ["3d4!kh2", "3d4!!dl1", "2d4rr1!t3", "3d4kh2!", "2d4!ro1", "2d4mi3!>=4"])
def test_endless_modifiers_roll_as_often_as_the_odds_say(text):
    dice, exact = Seeded(3), odds(text)
    seen = Counter(total for _ in range(50) for total in roll(text, dice, times=100).totals)
    for total, weight in exact.weights.items():
        assert seen[total] / 5000 == pytest.approx(weight / exact.denominator, abs=0.025)


def test_any_text_gives_a_result_or_a_refusal():
    random, dice = Random(4), Seeded(4)
    results = 0
    for _ in range(5000):
        text = generate.noise(random)
        try:
            result = roll(text, dice, sheet=SHEET)
        except DiceError as refusal:
            assert refusal.pointer.count("\n") <= 1, text
            assert all(map(parse, refusal.fixes)), text
            continue
        results += 1
        assert len(result.text()) <= 1800, text
        assert parse(result.expression) == parse(text), text
        assert json.loads(json.dumps(result.as_dict()))["total"] == result.total
    assert results > 300


def test_appended_dice_and_arithmetic_are_rolled_or_refused():
    random = Random(5)
    words = ["", "", "fire", "to hit", "🔥", "(sneak)", '"Axe"', "2nd", "adv", "! cold", "<:axe:12>", "a.b"]
    joins = [
        " ",
        ", ",
        "; ",
        ". ",
        ": ",
        " and ",
        " plus ",
        " then ",
        " + ",
        " — ",
        " (",
        " & ",
        "/",
    ]
    additions = [
        "d977",
        "2D977",
        "1w977",
        "ｄ９７７",
        "+977",
        "− 977",
        "*977",
        "plus 977",
        "x977",
        "[[d977]]",
    ]
    rolled = refused = 0
    for _ in range(4000):
        start = random.choice(["d20+5", generate.expression(random, depth=1)])
        text = f"{start} {random.choice(words)}{random.choice(joins)}{random.choice(additions)}"
        text += random.choice(["", " acid", ")", "."])
        try:
            trees = [parse(part) for part in split(text)]
        except DiceError as refusal:
            refused += 1
            for fix in refusal.fixes:
                assert "977" in echo(parse(fix)) or "#" in fix, (text, fix)
        else:
            rolled += 1
            assert any("977" in re.sub(r"\[.*?]", "", echo(tree)) for tree in trees), text
    assert rolled > 100 and refused > 100
