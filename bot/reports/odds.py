"""The exact odds of a roll, as a card and a chart."""

from itertools import accumulate

from bot import dice
from bot.model.jobs import OddsJob, Report, Upload
from bot.model.messages import Page, Tone
from bot.model.phrases import dice_error
from bot.model.text import clip, escape
from bot.reports import chart
from bot.reports.odds_text import summary

MOST_BARS = 60
TAIL = 2000  # a tail of less than one part in this many would only be empty width


def _bars(odds: dice.Odds) -> tuple[list[chart.Bar], int]:
    """The bars, and how many totals each stands for. Totals that cannot be rolled take no room."""
    totals = list(odds.weights)
    if len(totals) > MOST_BARS or (odds.cut and odds.high - odds.low >= MOST_BARS):
        low, high = _past_the_tail(odds, totals), _past_the_tail(odds, totals[::-1])
        totals = [total for total in totals if low <= total <= high]
    width = (len(totals) - 1) // MOST_BARS + 1
    runs = [totals[start : start + width] for start in range(0, len(totals), width)]
    return [
        chart.Bar(
            str(run[0]),
            100 * sum(odds.weights[total] for total in run) / odds.denominator,
            odds.chance is None or any(map(odds.can_pass, run)),
        )
        for run in runs
    ], width


def _past_the_tail(odds: dice.Odds, totals: list[int]) -> int:
    sums = accumulate(odds.weights[total] for total in totals)
    return next(
        (t for t, ways in zip(totals, sums, strict=True) if ways * TAIL >= odds.denominator), totals[-1]
    )


def report(job: OddsJob) -> Report:
    try:
        odds = dice.odds(job.dice, sheet=job.numbers)
    except dice.DiceError as error:
        return Report(Page(dice_error(error), Tone.BAD))
    bars, width = _bars(odds)
    title = "Chance of each total" if width == 1 else f"Chance of each run of {width:,} totals"
    png = chart.bars(
        title + "; blue can pass" * (odds.chance is not None), bars, lambda value: f"{value:.3g}%"
    )
    facts = summary(odds)
    alt = clip(f"Bar chart of {clip(odds.expression, 200)}. {'. '.join(facts)}.", 1000)
    return Report(
        Page("\n".join([f"**{escape(odds.expression)}**", *facts])), (Upload("odds.png", png, alt),)
    )
