"""Notation that other bots read differently."""

import re

from bot.dice.echo import Echo
from bot.dice.syntax.cursor import DIE_LETTER
from bot.dice.syntax.fixes import counts_for
from bot.dice.syntax.pasted import unwrap
from bot.dice.syntax.words import searchable
from bot.dice.tree import Dice, Expression, Keep, Tagged

_SIGNED_DIE = re.compile(rf"\s*(?:[0-9]+\s*#\s*)?([-+])\s*1?{DIE_LETTER}([0-9]+|%)")
_DIGIT_DICE = re.compile(rf"(?<![\w])[0-9]*{DIE_LETTER}(666?|44|88)(?![0-9])")


def other_reading(tree: Expression, typed: str) -> str:
    """One sentence on what else `typed` may have meant, and how to type that. Usually ""."""
    text = searchable(unwrap(typed)[0])
    if tree.label:
        text = text.removesuffix(searchable(tree.label))
    if signed := _SIGNED_DIE.match(text):
        sign, sides = signed.groups()
        name, keep = ("advantage", "kh1") if sign == "+" else ("disadvantage", "kl1")
        return f"Some bots read {sign}d{sides} as {name}; for that, write 2d{sides}{keep} in its place."
    if digits := _DIGIT_DICE.search(text):
        sides = digits[1]
        places = [f"d{sides[0]}*{10**power}" for power in range(len(sides) - 1, 0, -1)]
        return (
            f"d{sides} is one die with {sides} sides; for a d{sides[0]} for each digit, "
            f"write {'+'.join(places)}+d{sides[0]}."
        )
    return _count_reading(tree)


def _count_reading(tree: Expression) -> str:
    dice = tree.body.operand if isinstance(tree.body, Tagged) else tree.body
    if not (tree.target and isinstance(dice, Dice) and isinstance(dice.sides, int)):
        return ""
    comparison, number = tree.target.comparison, tree.target.value
    if dice.count == 1 or dice.counts or not isinstance(number, int) or not 1 <= number <= dice.sides:
        return ""
    if any(Keep(1, highest) in dice.modifiers for highest in (True, False)):
        return ""
    counts = " or ".join(Echo().node(dice) + count for count in counts_for(comparison, number, dice.sides))
    return f"This tests the total; to count the dice that pass instead, write {counts}."
