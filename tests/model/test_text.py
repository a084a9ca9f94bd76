import pytest

from bot.model import text
from bot.model.refusals import Refusal, whole_number
from bot.model.text import clip, match, nearest, tidy


@pytest.mark.parametrize(
    "typed",
    [
        "baron's chest",
        "The  Baron’s Chest ",
        "BARONS CHEST",
        "ｂａｒｏｎ's\u00a0chest",
        "Baron's chest · open",
        "\u200bBaron's-chest",
    ],
)
def test_a_name_matches_however_it_is_typed(typed):
    assert match(typed, ["Baron's door", "Baron's chest"]) == "Baron's chest"


def test_tidying_keeps_emoji_whole_and_drops_direction_overrides():
    assert tidy(" 🧙\u200d♀️\t\u202eRhu\x00\n") == "🧙\u200d♀️ Rhu"


def test_clipping_leaves_no_half_of_an_escape():
    assert clip(r"ab\*cd", 4) == "ab…"


@pytest.mark.parametrize(
    ("typed", "number"),
    [(" 12 ", 12), ("+3", 3), ("− 2", -2), ("25%", 25), ("１５", 15), ("12.", 12), ("007", 7)],
)
def test_numbers_as_phones_type_them(typed, number):
    assert whole_number("It", typed) == number


@pytest.mark.parametrize("typed", ["twelve", "1.5", "1 2", "1,5", "", "9" * 50])
def test_what_is_not_a_whole_number_is_named(typed):
    with pytest.raises(Refusal, match="Rank must be a whole number"):
        whole_number("Rank", typed)


NAMES = ["Baron's chest", "Baron's door", "Cellar door", "Strongroom", "North gate", "Ox"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("barons chets", "Baron's chest"),
        ("the celar door", "Cellar door"),
        ("strong rom", "Strongroom"),
        ("gate", "North gate"),
        ("the big strongroom in the east tower", "Strongroom"),
        ("south tower", None),
        ("oxen cart", None),
        ("", None),
    ],
)
def test_the_nearest_name(typed, meant):
    assert nearest(typed, NAMES) == meant


def test_the_nearest_of_many_similar_names():
    names = [f"the iron door of the lower east gallery, no. {number}" for number in range(500)]
    assert nearest("iron dor of the lower east galery no 250", names) == names[250]


def test_a_tie_does_not_depend_on_the_order_of_the_names():
    assert nearest("door 3", ["door 1", "door 2"]) == nearest("door 3", ["door 2", "door 1"]) == "door 2"


def test_long_text_folds_as_a_name_does_and_is_not_kept():
    before = text._fold.cache_info()
    assert text.fold("The " + "Big Door " * 100) == "bigdoor" * 100
    assert text._fold.cache_info() == before
