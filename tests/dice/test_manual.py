"""docs/dice.md says only what the engine does."""

import doctest
import re
from pathlib import Path

import pytest

from bot.dice import DiceError, odds, parse

MANUAL = Path(__file__).parents[2] / "docs" / "dice.md"


def examples(heading, column):
    section = MANUAL.read_text(encoding="utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    cells = [row.split("|")[column] for row in section.splitlines() if row.startswith("| `")]
    return re.findall(r"`(.+?)`", " ".join(cells))


def test_the_python_examples_run():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted and not failed


@pytest.mark.parametrize("text", examples("Notation", 1) + examples("Refusals", 3))
def test_the_notation_shown_has_odds(text):
    assert odds(re.sub(r"^\d+#", "", text), sheet={"reflexes": 12, "rank": 2}).weights


@pytest.mark.parametrize("text", examples("Refusals", 1))
def test_the_refusals_shown_are_refused(text):
    with pytest.raises(DiceError):
        parse(text)
