"""The exact odds of an expression."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

from bot.dice.echo import echo
from bot.dice.errors import DiceError, point_at
from bot.dice.exact.calculator import Calculator
from bot.dice.exact.distribution import ENTRY_PRICE
from bot.dice.exact.sums import Totals
from bot.dice.syntax.reading import parse
from bot.dice.tree import COMPARISONS, Condition
from bot.dice.validation import sheet_numbers

# Longer weights are slow to write out, and from 4,300 digits Python refuses to read or write them.
_JSON_WEIGHT_BITS = 3_300


@dataclass(frozen=True, slots=True)
class Odds:
    expression: str
    label: str
    weights: dict[int, int]
    """Each possible total, in order, and its weight. The weights add up to the denominator."""
    denominator: int
    test: Condition | None
    """The test of the total. If its target is itself rolled, this holds the target's median."""
    chance: Fraction | None
    """The chance of passing the test."""
    depth: int
    """The most extra dice that any one die's explosions were followed for, or 0 if nothing explodes."""
    cut: Fraction
    """The chance that a die would have exploded further. Such rolls count as far as they were followed."""
    easiest: frozenset[int] = frozenset()
    """The targets that a total has most hope against: the lowest, the highest, or for = all of them."""

    @property
    def low(self) -> int:
        return next(iter(self.weights))

    @property
    def high(self) -> int:
        return next(reversed(self.weights))

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(map(operator.mul, self.weights, self.weights.values())), self.denominator)

    def passes(self, total: int) -> bool:
        """Whether this total passes the test. With no test, none does."""
        return self.test is not None and self.test.matches(total)

    def can_pass(self, total: int) -> bool:
        """Whether this total passes against any target that can be rolled."""
        if self.test is None or self.test.comparison == "=":
            return total in self.easiest
        return any(COMPARISONS[self.test.comparison](total, target) for target in self.easiest)

    def as_dict(self) -> dict[str, Any]:
        """Data for JSON. The weights and denominator are None if they run to about a thousand digits."""
        exact = self.denominator.bit_length() <= _JSON_WEIGHT_BITS
        return {
            "expression": self.expression,
            "label": self.label,
            "low": self.low,
            "high": self.high,
            "mean": float(self.mean),
            "chance": None if self.chance is None else float(self.chance),
            "depth": self.depth,
            "cut": float(self.cut),
            "probabilities": {
                str(total): weight / self.denominator for total, weight in self.weights.items()
            },
            "weights": {str(total): weight for total, weight in self.weights.items()} if exact else None,
            "denominator": self.denominator if exact else None,
        }


def odds(text: str, *, sheet: Mapping[str, int] | None = None, depth: int | None = None) -> Odds:
    """The distribution of `text`'s total, or a `DiceError` if it is wrong or would cost too much.

    Explosions are followed for `depth` extra dice: by default, for all but one roll in a million.
    """
    if depth is not None and depth < 1:
        raise ValueError("The depth must be at least 1.")
    expression = parse(text)
    if expression.repeats != 1:
        raise DiceError(
            f"Odds are for one roll. Leave out the {expression.repeats}#, and they hold for each repeat.",
            point_at(text, len(text) - len(text.lstrip())),
        )
    calculator = Calculator(sheet_numbers(expression, sheet, text), text, depth)
    totals = calculator.totals(expression.body)
    test, chance, easiest = None, None, frozenset[int]()
    if target := expression.target:
        targets = calculator.totals(target.value)
        test = Condition(target.comparison, _median(targets))
        chance = _chance(calculator.subtract(totals, targets), target.comparison)
        easiest = _easiest(targets, target.comparison)

    calculator.budget.spend(len(totals.weights) * ENTRY_PRICE)
    weights = {total: totals.weights[total] for total in sorted(totals.weights)}
    cut = 1 - prod(calculator.uncut, start=Fraction(1)) if calculator.uncut else Fraction()
    return Odds(
        echo(expression),
        expression.label,
        weights,
        totals.denominator,
        test,
        chance,
        calculator.depth,
        cut,
        easiest,
    )


def _easiest(targets: Totals, comparison: str) -> frozenset[int]:
    if comparison == "=":
        return frozenset(targets.weights)
    return frozenset([min(targets.weights) if comparison.startswith(">") else max(targets.weights)])


def _median(totals: Totals) -> int:
    passed = 0
    for total in sorted(totals.weights):
        passed += totals.weights[total]
        if 2 * passed >= totals.denominator:
            break
    return total


def _chance(margins: Totals, comparison: str) -> Fraction:
    passes = COMPARISONS[comparison]
    passing = sum([weight for margin, weight in margins.weights.items() if passes(margin, 0)])
    return Fraction(passing, margins.denominator)
