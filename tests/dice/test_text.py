import pytest

from bot.dice import roll
from tests.dice.scripted import Scripted, Seeded


def test_a_long_list_says_how_many_dice_it_leaves_out():
    result = roll("30d1", Seeded(0))
    assert result.text(38) == "30d1 (1, 1, 1, 1, … 26 more) = **30**"


@pytest.mark.parametrize("limit", [150, 300, 500, 1000, 1800, 3800])
def test_twenty_large_rolls_keep_their_totals(limit):
    result = roll("20#500d100", Seeded(1))
    text = result.text(limit)
    assert len(text) <= limit
    for line, total in zip(text.split("\n")[-20:], result.totals, strict=True):
        assert line.strip("*").endswith(str(total))


def test_shortening_uses_most_of_the_room():
    assert 1500 < len(roll("5000d20", Seeded(2)).text(1800)) <= 1800


@pytest.mark.parametrize(("limit", "ending"), [(3800, "**-999999999999999** · Success"), (1800, "999✓")])
def test_the_longest_totals_fit_with_their_verdicts(limit, ending):
    text = roll("100#d1-999999999999999-1 < 999999999999999").text(limit)
    assert len(text) <= limit
    assert text.count(ending) == 100


def test_an_expression_too_long_to_show_is_cut():
    assert roll("+".join(["d1[a]"] * 100)).text(24) == "d1 + d1 + d1 … = **100**"


def test_a_limit_too_small_for_the_totals_is_the_callers_mistake():
    with pytest.raises(ValueError, match="totals alone"):
        roll("100#d1000").text(50)


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@123>", "\\<@123\\>"),
        ("ouch\\", "ouch\\\\"),
        ("[gold](https://example.com)", "\\[gold\\](https\\://example.com)"),
        ("**a** _b_ ||c|| `d` ~~e~~", r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\` \~\~e\~\~"),
        ("1. first", "1\\. first"),
        ("- a\n# b\n> c", "\\- a \\# b \\> c"),
    ],
)
def test_labels_stay_plain_text(label, shown):
    result = roll(f"+3 # {label}")
    assert (result.label, str(result)) == (label, f"{shown}: 3 = **3**")


def test_tags_are_escaped():
    result = roll("3[*hot* 100%s]")
    assert result.text() == r"3 [\*hot\* 100%s] = **3**"
    assert result.text(escape=str.upper) == "3 [*HOT* 100%S] = **3**"


def test_plain_text_has_no_markdown_and_no_control_characters():
    result = roll("2#2d6kh1[a*b] # hit\x1b[2J", Scripted("d6:1,2,4,3"))
    assert (
        result.plain() == "hit [2J:\n#1: 2d6kh1 (1 dropped, 2) [a*b] = 2\n#2: 2d6kh1 (4, 3 dropped) [a*b] = 4"
    )


@pytest.mark.parametrize(
    ("text", "script", "mark"),
    [
        ("d20+5", "d20:20", "Natural 20"),
        ("d20+d4 >= 3", "d20:1 d4:4", "Natural 1"),
        ("d20 adv", "d20:1,20", "Natural 20"),
        ("d20 dis", "d20:7,20", ""),
        ("d20ro1", "d20:1,9", ""),
        ("d20+1", "d20:19", ""),
        ("2d20", "d20:20,20", ""),
        ("d200", "d200:20", ""),
        ("d6 > d20", "d6:1 d20:20", ""),
    ],
)
def test_a_natural_1_or_20_is_marked_on_a_lone_d20(text, script, mark):
    assert "".join(roll(text, Scripted(script)).text().partition("Natural")[1:]) == mark


def test_sorted_repeats_keep_their_numbers():
    result = roll("3#d6", Scripted("d6:2,5,2"), sort=True)
    assert result.text() == "#2: d6 (5) = **5**\n#1: d6 (2) = **2**\n#3: d6 (2) = **2**"
    assert result.text(18) == "#2: 5\n#1: 2\n#3: 2"
    assert result.totals == (2, 5, 2)
