"""From text to a result."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from bot.dice import limits
from bot.dice.errors import DiceError
from bot.dice.outcome import Outcome
from bot.dice.plan import Context, Plan, plan
from bot.dice.result import Result
from bot.dice.source import Source, SystemDice
from bot.dice.syntax.reading import parse
from bot.dice.text import Template, make_template
from bot.dice.tree import COMPARISONS, Expression
from bot.dice.validation import sheet_numbers


def roll(
    text: str,
    source: Source | None = None,
    *,
    sheet: Mapping[str, int] | None = None,
    times: int = 1,
    sort: bool = False,
) -> Result:
    """Roll `text`, or raise `DiceError`. Dice are drawn from `source` in reading order.

    `sort` lists repeated rolls highest first in the text. `totals` stays in the order rolled.
    """
    tree, template, body, target = _prepare(text)
    if times != 1:
        tree = _repeated(tree, times)
    context = Context(SystemDice() if source is None else source)
    if tree.names:
        context.numbers = sheet_numbers(tree, sheet, text)

    outcomes: list[Outcome] = []
    while len(outcomes) < tree.repeats:
        context.notes = []
        outcome = Outcome(body(context), context.notes)
        if target and tree.target:
            context.notes = []
            outcome.target = Outcome(target(context), context.notes)
            outcome.verdict = COMPARISONS[tree.target.comparison](outcome.total, outcome.target.total)
        outcomes.append(outcome)
        if tree.repeats > 1:
            outcome.number = len(outcomes)
    return Result(tree, template, outcomes, text, sort)


# A table rolls the same few expressions all evening.
@lru_cache(maxsize=256)
def _prepare(text: str) -> tuple[Expression, Template, Plan, Plan | None]:
    tree = parse(text)
    target = plan(tree.target.value, text) if tree.target else None
    return tree, make_template(tree), plan(tree.body, text), target


def _repeated(tree: Expression, times: int) -> Expression:
    if not 1 <= times <= limits.MAX_REPEATS:
        raise DiceError(limits.BAD_REPEATS)
    if tree.repeats != 1:
        raise DiceError(
            f"The repeats are given twice. Use either {tree.repeats}# or the times option, not both."
        )
    return replace(tree, repeats=times)
