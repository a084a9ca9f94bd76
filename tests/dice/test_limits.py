import json
import subprocess
import sys

import pytest

from bot.dice import DiceError, roll
from tests.dice.scripted import Seeded

REFUSED_ROLLS = {
    "1+" * 500 + "1": "1,000 characters",
    "(" * 33 + "1" + ")" * 33: "32 levels",
    "(" * 1000: "32 levels",
    "10001d6": "10,000 dice",
    "999999999999999d6": "10,000 dice",
    "5001d6+5000d6": "10,000 dice",
    "100#101d6": "10,000 dice",
    "(100*101)d6": "10,000 dice",
    "9000d2!": "10,000 dice",
    "9d1000000rr<1000000": "10,000 dice",
    "9d1000000!!>1": "10,000 dice",
    "d1000001": "1,000,000 sides",
    "d(1000*1001)": "1,000,000 sides",
    "101#d6": "100 repeats",
    "0#d6": "100 repeats",
    "1" * 16: "15 digits",
    "d6k" + "1" * 900: "15 digits",
    "999999999999999+1": "15 digits",
    "*".join(["999999999"] * 99): "15 digits",
    "2d6mi999999999999999": "15 digits",
    "(999999999999999,1)": "15 digits",
    "10000d6" + "mi2" * 300: "200,000",
}
REFUSED_ODDS = {
    "10000d1000000": "memory",
    "10000d6": "memory",
    "d100000*d100000": "two seconds",
    "900d100kh450": "two seconds",
    "10000d1000000kh1": "memory",
    "1000d100!": "memory",
    "(d600)d15": "memory",
    "(" + ",".join(["d1000000"] * 50) + ")kh1": "memory",
    "d1000!>1": "memory",
    "10000d1000" + "ro1" * 300 + "ma1": "memory",
    "(d10000)d(d10000)": "two seconds",
}

CAPPED = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
import bot.dice

def refusal(text):
    try:
        getattr(bot.dice, sys.argv[1])(text)
    except bot.dice.DiceError as error:
        return str(error)
    return "accepted"

print(json.dumps([refusal(text) for text in json.load(sys.stdin)]))
"""


def python(*arguments, given=""):
    command = [sys.executable, "-c", *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize(("function", "cases"), [("roll", REFUSED_ROLLS), ("odds", REFUSED_ODDS)])
def test_limits_refuse_by_name_within_a_cap_on_memory_and_time(function, cases):
    messages = json.loads(python(CAPPED, function, given=json.dumps(list(cases))))
    for (text, name), message in zip(cases.items(), messages, strict=True):
        assert name in message, text


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1+" * 499 + "10", 509),
        ("-" * 997 + "1d1", -1),
        ("-(1+" * 32 + "1" + ")[a]" * 32, 1),
        ("10000d1", 10_000),
        ("100#100d1", 10_000),
        ("d1000000ma1", 1),
        ("999999999999999", 10**15 - 1),
    ],
)
def test_the_limits_themselves_are_allowed(text, total):
    result = roll(text, Seeded(0))
    assert result.total == total
    assert len(result.text()) <= 1800


@pytest.mark.parametrize("times", [0, -1, 101])
def test_the_times_option_has_the_limit_on_repeats(times):
    with pytest.raises(DiceError, match="100 repeats"):
        roll("d6", times=times)


def test_the_times_option_counts_towards_the_dice():
    with pytest.raises(DiceError, match="10,000 dice"):
        roll("101d6", times=100)


def test_a_sheet_number_has_the_limit_on_digits():
    with pytest.raises(DiceError, match="15 digits"):
        roll("{gold}", sheet={"gold": 10**15})


def test_the_engine_imports_nothing_from_discord():
    assert python("import sys, bot.dice; print('discord' in sys.modules)").strip() == "False"
