from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from bot.rules.locks import Mechanism, PreRoll, Tools, Verdict, attempt
from bot.rules.sheet import Sheet
from tests.dice.scripted import Scripted

D20 = range(1, 21)
CONDITIONS = {0: {}, 3: {"noisy": True}, 4: {"dark": True}, 7: {"dark": True, "noisy": True}}


def thief(score):
    return Sheet("Thief", {"picklock": score})


def play(lock, sheet, pre_roll=None, dice="", gm="", **options):
    dice, gm = Scripted(dice), Scripted(gm)
    result = attempt(lock, sheet, pre_roll, day=1, dice=dice, gm_dice=gm, **options)
    dice.assert_used_up()
    gm.assert_used_up()
    return result


def verdicts(score, penalty):
    lock = Mechanism(99, **CONDITIONS[penalty])
    return {
        (g, r): play(lock, thief(score), None, f"d20:{r}", f"d20:{g}")[0].verdict
        for g, r in product(D20, D20)
    }


@pytest.mark.parametrize("penalty", CONDITIONS)
def test_every_pre_roll_die_and_score(penalty):
    for score in range(31):
        capable = range(1, min(score, 19) + 1)
        opening = range(1, max(1, min(score - penalty, 19)) + 1)
        for (g, r), verdict in verdicts(score, penalty).items():
            answer = Verdict.OPENS if g in capable else Verdict.BEYOND
            assert verdict is (answer if r in opening else Verdict.NOT_YET), (score, g, r)


@pytest.mark.parametrize(
    ("score", "penalty", "ever", "first_round"),
    [
        (11, 0, "0.55", "0.3025"),
        (11, 7, "0.55", "0.11"),
        (19, 0, "0.95", "0.9025"),
        (30, 7, "0.95", "0.9025"),
    ],
)
def test_the_chances(score, penalty, ever, first_round):
    opened = [pair for pair, verdict in verdicts(score, penalty).items() if verdict is Verdict.OPENS]
    assert Fraction(len({g for g, _ in opened}), 20) == Fraction(ever)
    assert Fraction(len(opened), 400) == Fraction(first_round)


def test_an_attempt_takes_the_first_row_that_applies():
    lock, sheet = Mechanism(5, complex=True, open=True), Sheet("Knight", {"picklock": 20})
    told = PreRoll(20, 0, 20, 1, told=True)
    options = {"tools": Tools.none, "hindered": True}

    def verdict():
        return play(lock, sheet, told, **options)[0].verdict

    assert verdict() is Verdict.ALREADY_OPEN
    lock = replace(lock, open=False)
    assert verdict() is Verdict.NOT_A_THIEF
    sheet = thief(20)
    assert verdict() is Verdict.NO_TOOLS
    options["tools"] = Tools.improvised
    assert verdict() is Verdict.WAITING
    told = None
    assert verdict() is Verdict.HINDERED
    options["hindered"] = False
    assert verdict() is Verdict.TOO_COMPLEX
    options["tools"] = Tools.picks
    assert verdict() is Verdict.OPENS


def test_penalties_do_not_touch_automatic_success():
    seen, pre_roll = play(Mechanism(14, dark=True, noisy=True), Sheet("Thief", {"reflexes": 11, "rank": 3}))
    assert (seen.verdict, seen.score, pre_roll) == (Verdict.OPENS, 14, None)


def test_a_forced_roll_needs_the_pre_roll():
    seen, _ = play(Mechanism(5, force_roll=True), thief(25), dice="d20:2", gm="d20:20")
    assert seen.verdict is Verdict.BEYOND


def test_improvised_tools_halve_the_score_against_the_same_pre_roll():
    kept = PreRoll(8, 0, 15, 1)
    seen, after = play(Mechanism(8), thief(15), kept, "d20:7", tools=Tools.improvised)
    assert (seen.score, seen.verdict, after.die, after.capable) == (7, Verdict.BEYOND, 8, False)


def test_keep_trying_stops_at_an_answer_or_after_its_rounds():
    kept = PreRoll(3, 0, 10, 1)
    assert play(Mechanism(99), thief(10), kept, "d20:15,11,10", rounds=10)[0].dice == (15, 11, 10)
    assert play(Mechanism(99), thief(10), kept, "d20:15,11", rounds=2)[0].verdict is Verdict.NOT_YET


@pytest.mark.parametrize(
    ("day", "rank", "live"), [(16, 3, True), (17, 3, False), (10, 4, False), (10, 2, True)]
)
def test_a_pre_roll_lasts_a_week_or_until_a_higher_rank(day, rank, live):
    assert PreRoll(5, rank=3, score=10, day=10).live(day, rank) is live
