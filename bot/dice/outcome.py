"""What one roll of an expression came to."""

from typing import NamedTuple

from bot.dice.pool import Pool


class Outcome(NamedTuple):
    total: int
    pools: list[Pool]
    """One for each dice term and each set with modifiers, in the order that they end in the text."""
    target: int | None
    verdict: bool | None
