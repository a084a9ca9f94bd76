import json
import pickle
from fractions import Fraction
from math import comb
from random import Random

import pytest
from icepool import Die, Pool, d

from bot.dice import DiceError, MissingNumbers, odds, parse
from tests.dice import brute_force, generate

SHEET = {"rank": 2}


def chances(exact):
    assert sum(exact.weights.values()) == exact.denominator
    assert list(exact.weights) == sorted(exact.weights)
    return {total: Fraction(weight, exact.denominator) for total, weight in exact.weights.items()}


def test_odds_equal_rolling_every_way():
    random = Random(1)
    compared = 0
    while compared < 250:
        text = generate.expression(random, endless=False)
        try:
            expected = brute_force.by_rolling(text, SHEET, most_ways=600)
        except brute_force.TooManyWays:
            continue
        assert chances(odds(text, sheet=SHEET)) == expected, text
        compared += 1


def test_odds_and_cut_equal_listing_every_pool():
    random = Random(2)
    for _ in range(300):
        text = generate.pool(random)
        exact = odds(text, depth=2)
        assert (chances(exact), exact.cut) == brute_force.by_listing(parse(text).body, depth=2), text


PEERS = {
    "10d20": lambda: 10 @ d(20),
    "31d7": lambda: 31 @ d(7),
    "9dF": lambda: 9 @ Die([-1, 0, 1]),
    "8d6+4d8-d20": lambda: 8 @ d(6) + 4 @ d(8) - d(20),
    "3d6*2+d100": lambda: (3 @ d(6)) * 2 + d(100),
    "20d10kh5": lambda: d(10).highest(20, 5),
    "12d8kl4": lambda: d(8).lowest(12, 4),
    "25d6dl1": lambda: d(6).highest(25, 24),
    "6dFkl4": lambda: Die([-1, 0, 1]).lowest(6, 4),
    "6d6ro1kh3": lambda: d(6).reroll([1], depth=1).highest(6, 3),
    "(d6,d8,d10,d12)dl1": lambda: Pool([d(6), d(8), d(10), d(12)]).highest(3).sum(),
    "9d6dl2dh3": lambda: d(6).pool(9)[2:-3].sum(),
    "9d6dl3dh2": lambda: d(6).pool(9)[3:-2].sum(),
    "7d100kh1": lambda: d(100).highest(7, 1),
    "(d6,d8,2d10)kh2": lambda: Pool([d(6), d(8), 2 @ d(10)]).highest(2).sum(),
    "3d6!": lambda: 3 @ d(6).explode(depth=4),
    "6d10!!kh3": lambda: d(10).explode(depth=4).highest(6, 3),
    "8d6ro<3": lambda: 8 @ d(6).reroll([1, 2], depth=1),
    "6d6rr1kh3": lambda: d(6).reroll([1], depth="inf").highest(6, 3),
    "150d10t8f1": lambda: 150 @ d(10).map(lambda face: (face >= 8) - (face <= 1)),
    "60d6mi3": lambda: 60 @ d(6).clip(3, None),
    "(2d4)d6": lambda: (2 @ d(4)) @ d(6),
}


@pytest.mark.parametrize("text", PEERS)
def test_odds_equal_icepool(text):
    peer = PEERS[text]()
    expected = {total: Fraction(weight, peer.denominator()) for total, weight in peer.items() if weight}
    assert chances(odds(text, depth=4)) == expected


def test_weights_count_the_ways_that_dice_fall():
    exact = odds("2d4+1 damage")
    assert (exact.weights, exact.denominator) == ({3: 1, 4: 2, 5: 3, 6: 4, 7: 3, 8: 2, 9: 1}, 16)
    assert (exact.low, exact.mean, exact.high) == (3, 6, 9)
    assert (exact.expression, exact.label) == ("2d4 + 1", "damage")
    assert (exact.chance, exact.passes(6), exact.cut, exact.depth) == (None, False, 0, 0)


@pytest.mark.parametrize(("count", "sides"), [(100, 100), (1000, 6)])
def test_large_sums(count, sides):
    exact = odds(f"{count}d{sides}")
    assert sum(exact.weights.values()) == exact.denominator == sides**count
    assert exact.mean == Fraction(count * (sides + 1), 2)
    assert exact.weights[count + 3] == comb(count + 2, 3)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("3d6<=12", Fraction(160, 216)),
        ("2d6=7", Fraction(1, 6)),
        ("d20 > 20", 0),
        ("d20+{rank} >= 13 adv", Fraction(3, 4)),
        ("d20 > d20", Fraction(190, 400)),
    ],
)
def test_the_chance_of_a_test(text, chance):
    assert odds(text, sheet=SHEET).chance == chance


def test_a_test_leaves_the_weights_as_those_of_the_total():
    exact = odds("3d6<=12")
    assert exact.weights == odds("3d6").weights
    assert (exact.passes(12), exact.passes(13)) == (True, False)


def test_a_rolled_target_passes_totals_against_its_median():
    exact = odds("d20 >= 2d6")
    assert (exact.passes(6), exact.passes(7)) == (False, True)


def test_explosions_state_what_was_cut():
    exact = odds("3d6!")
    assert (exact.depth, exact.high) == (8, 3 * 6 * 9)
    assert exact.cut == 1 - (1 - Fraction(1, 6**9)) ** 3


@pytest.mark.parametrize(
    ("text", "cut"),
    [("d2!+d4!", 1 - Fraction(3, 4) * Fraction(15, 16)), ("(d2-1)d2!", Fraction(1, 8)), ("(d2!)d6", 0.25)],
)
def test_the_cut_covers_the_whole_expression(text, cut):
    assert odds(text, depth=1).cut == cut


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("6#4d6k3", "Leave out the 6#"),
        ("6/(d2-1)", "can divide by zero"),
        ("(d4-2)d6", "cannot be negative"),
        ("d2*999999999999999", "15 digits"),
        ("(d4!)d6!", "also explode"),
    ],
)
def test_refusals(text, hint):
    with pytest.raises(DiceError, match=hint):
        odds(text)


def test_missing_numbers_are_named():
    with pytest.raises(MissingNumbers, match="rank"):
        odds("d20+{rank}")


def test_odds_survive_pickling():
    exact = odds("3d6! >= 12")
    assert pickle.loads(pickle.dumps(exact)) == exact


def test_as_dict_is_json():
    data = json.loads(json.dumps(odds("d2>1").as_dict()))
    assert (data["weights"], data["denominator"], data["chance"]) == ({"1": 1, "2": 1}, 2, 0.5)


def test_as_dict_gives_only_probabilities_when_the_weights_are_enormous():
    data = json.loads(json.dumps(odds("5000d10kh1").as_dict()))
    assert (data["weights"], data["probabilities"]["10"], data["mean"]) == (None, 1.0, 10.0)
