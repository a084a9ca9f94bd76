import json

import pytest

from bot.dice import DiceError, MissingNumbers, roll
from tests.dice.scripted import Scripted

SHEET = {"reflexes": 12, "rank": 2, "psychic_talent": 9, "curse": -3}


def rolled(text, script, **options):
    dice = Scripted(script)
    result = roll(text, dice, sheet=SHEET, **options)
    dice.assert_used_up()
    return result


@pytest.mark.parametrize(
    ("text", "script", "shown"),
    [
        ("d20", "d20:14", "d20 (14) = **14**"),
        ("2D6+3", "d6:2,5", "2d6 (2, 5) + 3 = **10**"),
        ("d%", "d100:100", "d100 (100) = **100**"),
        ("4dF", "d3:1,2,3,3", "4dF (-1, 0, 1, 1) = **1**"),
        ("0d6", "", "0d6 = **0**"),
        ("(1+2)d6", "d6:1,2,3", "(1 + 2)d6 (1, 2, 3) = **6**"),
        ("(d4)d(d8)", "d4:2 d8:5 d5:4,5", "(d4 (2))d(d8 (5)) (4, 5) = **9**"),
        ("d4+d6*d8", "d4:1 d6:2 d8:3", "d4 (1) + d6 (2) × d8 (3) = **7**"),
        ("2d6*3*2", "d6:1,1", "2d6 (1, 1) × 3 × 2 = **12**"),
        ("7/2*2", "", "7 / 2 × 2 = **6**"),
        ("-7/2", "", "-7 / 2 = **-4**"),
        ("2d6--1", "d6:1,1", "2d6 (1, 1) - -1 = **3**"),
        ("- d6", "d6:4", "-d6 (4) = **-4**"),
        ("4d6kh3+2", "d6:6,4,4,1", "4d6kh3 (6, 4, 4, ~~1~~) + 2 = **16**"),
        ("3d6kl1", "d6:2,5,2", "3d6kl1 (2, ~~5~~, ~~2~~) = **2**"),
        ("3d6dl1", "d6:2,5,2", "3d6dl1 (2, 5, ~~2~~) = **7**"),
        ("3d6dh1dl1", "d6:6,3,1", "3d6dh1dl1 (~~6~~, 3, ~~1~~) = **3**"),
        ("2d6k5", "d6:2,5", "2d6kh5 (2, 5) = **7**"),
        ("2d6dl5", "d6:2,5", "2d6dl5 (~~2~~, ~~5~~) = **0**"),
        ("(d6,d8,3)kh1", "d6:2 d8:7", "(d6 (2), d8 (7), 3)kh1 (~~2~~, 7, ~~3~~) = **7**"),
        ("(d6,d8)", "d6:2 d8:7", "(d6 (2), d8 (7)) = **9**"),
        ("2d6!", "d6:6,2,6,1", "2d6! (6!, 6!, 1, 2) = **15**"),
        ("d10!>=9", "d10:9,10,8", "d10!>=9 (9!, 10!, 8) = **27**"),
        ("d6e5", "d6:5,6", "d6!5 (5!, 6) = **11**"),
        ("2d6!kh2", "d6:6,5,3", "2d6!kh2 (6!, ~~3~~, 5) = **11**"),
        ("2d6!!kh1", "d6:6,5,6,3", "2d6!!kh1 (6!+6!+3→15, ~~5~~) = **15**"),
        ("2d6kl1!", "d6:6,6,2", "2d6kl1! (6!, 2, ~~6~~) = **8**"),
        ("2d6ro1", "d6:1,4,1", "2d6ro1 (~~1~~, 1, 4) = **5**"),
        ("2d6ro<3", "d6:3,2,6", "2d6ro<3 (3, ~~2~~, 6) = **9**"),
        ("d6rr<3", "d6:1,2,3", "d6rr<3 (~~1~~, ~~2~~, 3) = **3**"),
        ("3d6mi2ma5", "d6:1,3,6", "3d6mi2ma5 (1→2, 3, 6→5) = **10**"),
        ("4d10t7f1", "d10:7,6,1,10", "4d10t7f1 (7✓, 6, 1✗, 10✓) = **1**"),
        ("3d6<<3", "d6:3,4,1", "3d6tl3 (3✓, 4, 1✓) = **2**"),
        ("2d10t7t10", "d10:10,7", "2d10t7t10 (10✓✓, 7✓) = **3**"),
        ("2d10 t8 ie10", "d10:10,2,8", "2d10!>=10t8 (10!✓, 8✓, 2) = **2**"),
        ("3d6<=12", "d6:4,4,4", "3d6 (4, 4, 4) = **12** against 12 (needs at most 12) · Success"),
        ("3d6<12", "d6:4,4,4", "3d6 (4, 4, 4) = **12** against 12 (needs under 12) · Failure"),
        ("d10! >= 9", "d10:9", "d10! (9) = **9** against 9 (needs at least 9) · Success"),
        ("d20>d20", "d20:8,9", "d20 (8) = **8** against 9 (needs over d20 (9)) · Failure"),
        ("d20+5 adv", "d20:3,17", "2d20kh1 (~~3~~, 17) + 5 = **22**"),
        ("2#d6", "d6:1,2", "#1: d6 (1) = **1**\n#2: d6 (2) = **2**"),
        ("2d6[Fire]+d4", "d6:1,2 d4:3", "2d6 (1, 2) [Fire] + d4 (3) = **6**"),
        ("{rank}d6+{curse}", "d6:1,2", "{rank: 2}d6 (1, 2) + {curse: -3} = **0**"),
        (
            "d20<={Psychic Talent}",
            "d20:9",
            "d20 (9) = **9** against 9 (needs at most {psychic_talent: 9}) · Success",
        ),
        (
            "d20 <= {reflexes} + {rank}",
            "d20:15",
            "d20 (15) = **15** against 14 (needs at most {reflexes: 12} + {rank: 2}) · Failure",
        ),
    ],
)
def test_roll(text, script, shown):
    assert rolled(text, script).text() == shown


def test_repeats_have_a_total_and_a_verdict_each():
    result = rolled("d20>=10 Spot", "d20:4,10,19", times=3)
    assert (result.total, result.totals, result.verdicts) == (33, (4, 10, 19), (False, True, True))
    assert (result.expression, result.label) == ("3#d20 >= 10", "Spot")


def test_a_roll_with_no_test_has_no_verdicts():
    assert rolled("d6", "d6:1").verdicts == ()


def test_repeats_cannot_be_given_twice():
    with pytest.raises(DiceError, match="either 2# or the times option"):
        roll("2#d6", times=3)


def test_faces_are_natural_and_include_every_die_drawn():
    result = rolled("2d6ro1!!mi4kh1 + dF > d4", "d6:1,6,2,3 d3:1 d4:4")
    assert sorted(result.faces) == [(3, 1), (4, 4), (6, 1), (6, 2), (6, 3), (6, 6)]


def test_the_members_of_a_set_are_not_faces():
    assert list(rolled("(d6, 5)kh1", "d6:2").faces) == [(6, 2)]


def test_missing_numbers_are_all_named_before_any_die_is_drawn():
    with pytest.raises(MissingNumbers) as refusal:
        roll("d20+{luck} <= {Magical Defence}+{rank}+{luck}", Scripted(), sheet=SHEET)
    assert refusal.value.names == ("luck", "magical_defence")


@pytest.mark.parametrize(
    ("text", "script", "hint"),
    [
        ("6/(d2-1)", "d2:1", "divides by zero"),
        ("{curse}d6", "", "cannot be negative"),
        ("d(d2-1)", "d2:1", "at least one side"),
        ("d(d2)!", "d2:1", "never end"),
    ],
)
def test_refusals_that_depend_on_the_numbers(text, script, hint):
    with pytest.raises(DiceError, match=hint):
        rolled(text, script)


def test_as_dict_is_json():
    assert json.loads(json.dumps(rolled("2d6kh1>=4 hit", "d6:2,5").as_dict())) == {
        "expression": "2d6kh1 >= 4",
        "label": "hit",
        "total": 5,
        "rolls": [
            {
                "total": 5,
                "target": 4,
                "verdict": True,
                "dice": [
                    {"sides": 6, "natural": 2, "value": 2, "kept": False, "exploded": False},
                    {"sides": 6, "natural": 5, "value": 5, "kept": True, "exploded": False},
                ],
            }
        ],
    }
