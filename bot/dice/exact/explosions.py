"""Explosions have no highest total, so the odds follow them to a depth and say how much lies beyond."""

from fractions import Fraction
from math import ceil, log

from bot.dice.exact.budget import check_memory, product_price
from bot.dice.exact.die import Die
from bot.dice.exact.pools import pool_total
from bot.dice.tree import Count, Dice, Explode
from bot.dice.validation import matching

_TOLERANCE = 1e-6
_DEEPEST = 100


def explosion(dice: Dice) -> Explode | None:
    return next((modifier for modifier in dice.modifiers if isinstance(modifier, Explode)), None)


def depth_needed(explode: Explode, faces: range, count: int) -> int:
    """The least depth that the pool's fresh dice go past no more than once in a million rolls."""
    chance = len(matching(explode.trigger(faces), faces)) / len(faces)
    depth = ceil(log(_TOLERANCE / max(count, 1)) / log(chance)) - 1
    return max(1, min(depth, _DEEPEST))


def chance_uncut(dice: Dice, explode: Explode, die: Die, count: int) -> Fraction:
    """The chance that every explosion in the pool ends by itself within the depth."""
    when = explode.trigger(die.faces)
    before = dice.modifiers[: dice.modifiers.index(explode)]
    exploding = pool_total(die, [die.fresh], count, before, (Count(when, 1),))

    # A die that has begun to explode is cut short if all its extra dice match too.
    ways = len(die.faces) ** die.depth
    ending = ways - len(matching(when, die.faces)) ** die.depth
    most = max(exploding.weights)
    bits = exploding.bits + ways.bit_length() * most
    check_memory(1, bits)
    die.budget.spend(most * product_price(bits, exploding.bits) + 4 * product_price(bits, bits))
    uncut, denominator = 0, 1
    for started in range(most, -1, -1):
        uncut = uncut * ending + exploding.weights.get(started, 0) * denominator
        denominator *= ways
    return Fraction(uncut, exploding.denominator * denominator // ways)
