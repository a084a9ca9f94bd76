"""Slow and obvious ways to the odds, which share no code with the fast ones."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from bot.dice import roll
from bot.dice.tree import Clamp, Keep, Reroll


class TooManyWays(Exception):
    pass


class _Odometer:
    """A source that gives a different sequence of faces after each `advance`, until it has given them all."""

    def __init__(self):
        self.wheels = []
        self.at = 0

    def draw(self, sides, count):
        start, self.at = self.at, self.at + count
        self.wheels += [[1, sides] for _ in range(self.at - len(self.wheels))]
        return [face for face, _ in self.wheels[start : self.at]]

    def advance(self):
        self.at = 0
        while self.wheels and self.wheels[-1][0] == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def by_rolling(text, sheet, most_ways):
    """The chance of each total, from rolling every way that the dice can fall."""
    source = _Odometer()
    chances = Counter()
    for _ in range(most_ways):
        total = roll(text, source, sheet=sheet).total
        chances[total] += Fraction(1, prod(sides for _, sides in source.wheels))
        if not source.advance():
            return dict(chances)
    raise TooManyWays


def by_listing(dice, depth):
    """The chance of each total of one dice term, and the chance that an explosion was cut short."""
    faces = range(1, dice.sides + 1)
    pools = Counter()
    for pool in product(faces, repeat=dice.count):
        pools[tuple(sorted(pool)), False] += Fraction(1, dice.sides**dice.count)
    for modifier in dice.modifiers:
        before, pools = pools, Counter()
        for (pool, was_cut), chance in before.items():
            for (after, cut), further in _modified(pool, modifier, faces, depth).items():
                pools[after, was_cut or cut] += chance * further

    chances = Counter()
    for (pool, _), chance in pools.items():
        scores = [count.points for count in dice.counts for value in pool if count.when.matches(value)]
        chances[sum(scores if dice.counts else pool)] += chance
    return dict(chances), sum(chance for (_, cut), chance in pools.items() if cut)


def _modified(pool, modifier, faces, depth):
    if isinstance(modifier, Keep):
        ranked = sorted(pool, reverse=modifier.highest)
        kept = ranked[modifier.number :] if modifier.drop else ranked[: modifier.number]
        return {(tuple(sorted(kept)), False): 1}
    pools = {((), False): 1}
    for value in pool:
        before, pools = pools, Counter()
        for values, cut, further in _fates(value, modifier, faces, depth):
            for (others, was_cut), chance in before.items():
                pools[tuple(sorted(others + values)), was_cut or cut] += chance * further
    return pools


def _fates(value, modifier, faces, depth):
    """What one die can become: its values, whether it was cut short, and the chance."""
    if isinstance(modifier, Clamp):
        return [(((max if modifier.floor else min)(value, modifier.number),), False, 1)]
    if isinstance(modifier, Reroll):
        allowed = [face for face in faces if modifier.once or not modifier.when.matches(face)]
        new = allowed if modifier.when.matches(value) else [value]
        return [((face,), False, Fraction(1, len(new))) for face in new]
    explodes = modifier.trigger(faces).matches
    if not explodes(value) or not depth:
        return [((value,), explodes(value), 1)]
    return [
        ((value + sum(rest),) if modifier.compound else (value, *rest), cut, Fraction(chance, len(faces)))
        for face in faces
        for rest, cut, chance in _fates(face, modifier, faces, depth - 1)
    ]
