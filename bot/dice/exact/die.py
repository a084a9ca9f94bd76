"""What becomes of one die under the modifiers that treat each die alone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from bot.dice.exact.budget import Budget
from bot.dice.exact.distribution import Distribution, certain, hold, mix, split, transform
from bot.dice.exact.sums import Totals, add
from bot.dice.tree import Clamp, Condition, Count, Explode, Reroll, worth

T = TypeVar("T")

PerDie = Clamp | Reroll | Explode

_COUNT_PRICE = 400


class Tally(NamedTuple, Generic[T]):
    """How dice are gathered up: into a score, or into a list of values for a later keep to choose from."""

    of_one: Callable[[Totals], Distribution[T]]
    join: Callable[[Distribution[T], Distribution[T]], Distribution[T]]
    of_none: T


class Die(NamedTuple):
    """A kind of die, which rerolls and explosions throw afresh."""

    faces: range
    fresh: Totals
    depth: int
    """The most extra dice that one die's explosions bring. The last of them does not explode."""
    budget: Budget

    @property
    def sums(self) -> Tally[int]:
        return Tally(lambda value: value, partial(add, budget=self.budget), 0)

    def scores(self, counts: tuple[Count, ...]) -> Tally[int]:
        def score(value: Totals) -> Totals:
            return transform(value, partial(worth, counts=counts), self.budget, _COUNT_PRICE * len(counts))

        return self.sums._replace(of_one=score) if counts else self.sums

    def gather(self, parts: Sequence[Distribution[T]], tally: Tally[T]) -> Distribution[T]:
        if not parts:
            return certain(tally.of_none)
        gathered = parts[0]
        for done, part in enumerate(parts[1:], 2):
            spent = self.budget.spent
            gathered = tally.join(gathered, part)
            if part is parts[-1]:
                # The parts to come are the same, and what they are joined to does not shrink.
                self.budget.foresee((self.budget.spent - spent) * (len(parts) - done))
        return gathered

    def follow(self, value: Totals, modifiers: Sequence[PerDie], tally: Tally[T]) -> Distribution[T]:
        """The tally of a die that shows `value`, and of any dice it brings, after the modifiers."""
        for index, modifier in enumerate(modifiers):
            if isinstance(modifier, Clamp):
                value = transform(value, modifier.apply, self.budget)
            elif isinstance(modifier, Reroll):
                value = self._reroll(value, modifier)
            elif modifier.compound:
                value = self._explode(value, modifier.trigger(self.faces), (), self.sums)
            else:
                return self._explode(value, modifier.trigger(self.faces), modifiers[index + 1 :], tally)
        return tally.of_one(value)

    def _reroll(self, value: Totals, reroll: Reroll) -> Totals:
        thrown_again, stays = split(value, reroll.when.matches, self.budget)
        if not thrown_again.weights:
            return value
        new = self.fresh
        if not reroll.once:
            allowed = split(new, reroll.when.matches, self.budget)[1].weights
            new = Distribution(allowed, len(allowed))
        parts = [(1, Distribution(stays.weights, 1)), (sum(thrown_again.weights.values()), new)]
        return mix(parts, value.denominator, self.budget)

    def _explode(
        self, value: Totals, when: Condition, later: Sequence[PerDie], tally: Tally[T]
    ) -> Distribution[T]:
        def hit_and_miss(die: Totals) -> list[Distribution[T]]:
            return [self.follow(part, later, tally) for part in split(die, when.matches, self.budget)]

        hit, miss = hit_and_miss(self.fresh)
        going, stopped = (hit, miss) if value is self.fresh else hit_and_miss(value)
        endings, held = [(1, stopped)], 0
        for left in reversed(range(self.depth)):
            spent = self.budget.spent
            endings.append((1, tally.join(going, miss)))
            held = hold(endings[-1][1], held)
            going = tally.join(going, hit)
            self.budget.foresee((self.budget.spent - spent) * left)
        return mix([*endings, (1, going)], 1, self.budget)
