import pytest

from bot.dice import odds
from bot.reports.odds import _bars


@pytest.mark.parametrize(
    ("text", "grey"),
    [("d20+5 > d20+3", []), ("d6 > d4+1", ["1", "2"]), ("d6 <= d4", ["5", "6"]), ("d4 = d2*2", ["1", "3"])],
)
def test_only_totals_that_cannot_pass_are_grey(text, grey):
    assert [bar.label for bar in _bars(odds(text))[0] if not bar.lit] == grey


@pytest.mark.parametrize("text", ["d20*5", "d100*7", "d6*10+d6", "d20*d20"])
def test_every_bar_can_be_rolled(text):
    exact = odds(text)
    bars, _ = _bars(exact)
    assert all(bar.height and int(bar.label) in exact.weights for bar in bars)
    assert sum(bar.height for bar in bars) == pytest.approx(100)
