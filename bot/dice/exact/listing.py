"""Keeping dice when they differ, or when their number varies: follow the sorted values of the pool."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from bot.dice.exact.die import Die, PerDie, Tally
from bot.dice.exact.distribution import Distribution, certain, combine, hold, mix, transform
from bot.dice.exact.sums import Totals
from bot.dice.tree import Count, Keep, worth

T = TypeVar("T")

Values = tuple[int, ...]
# The dice that might yet be dropped, and the score of those that are safe.
_Candidates = tuple[Values, int]

_SORT_PRICE = 500
_VALUE_PRICE = 40


class Stage(NamedTuple):
    """Modifiers that treat each die alone, and then a keep, which compares them."""

    before: list[PerDie]
    keep: Keep


def by_candidates(
    die: Die, members: Sequence[Totals], copies: int, stage: Stage, counts: tuple[Count, ...]
) -> Totals:
    """A pool whose last modifier drops a few dice, so that only those few need to be listed."""
    number, highest = stage.keep.number, stage.keep.highest
    price = (3 * _SORT_PRICE + _VALUE_PRICE * min(number, 100)) * (1 + len(counts))

    def settle(values: Values, score: int) -> _Candidates:
        ranked = sorted(values, reverse=highest)
        return tuple(ranked[:number]), score + sum([worth(value, counts) for value in ranked[number:]])

    def of_one(value: Totals) -> Distribution[_Candidates]:
        return transform(value, lambda face: settle((face,), 0), die.budget, price)

    def join(left: Distribution[_Candidates], right: Distribution[_Candidates]) -> Distribution[_Candidates]:
        return combine(left, right, lambda a, b: settle(a[0] + b[0], a[1] + b[1]), die.budget, price)

    tally = Tally[_Candidates](of_one, join, ((), 0))
    pools = die.gather([die.follow(member, stage.before, tally) for member in members] * copies, tally)
    return transform(pools, lambda pool: pool[1], die.budget)


def by_listing(
    die: Die,
    members: Sequence[Totals],
    copies: int,
    stages: Sequence[Stage],
    last: Sequence[PerDie],
    counts: tuple[Count, ...],
) -> Totals:
    """The method that works for any modifiers: follow every sorted list of values that the pool can hold."""
    first, *others = stages
    tally = _lists(die, first.keep)
    lists = [die.follow(member, first.before, tally) for member in members]
    pools = _keep(die, die.gather(lists * copies, tally), first.keep)
    for before, keep in others:
        pools = _keep(die, _follow_each(die, pools, before, _lists(die, keep)) if before else pools, keep)
    if last:
        return _follow_each(die, pools, last, die.scores(counts))
    price = _list_price(pools) * (4 + 8 * len(counts))
    return transform(pools, lambda pool: sum([worth(value, counts) for value in pool]), die.budget, price)


def _lists(die: Die, keep: Keep) -> Tally[Values]:
    """Gathers sorted values, forgetting on the way those that `keep` can no longer choose."""

    def merge(left: Values, right: Values) -> Values:
        values = tuple(sorted(left + right))
        return values if keep.drop else values[wanted]

    def join(left: Distribution[Values], right: Distribution[Values]) -> Distribution[Values]:
        return combine(left, right, merge, die.budget, _list_price(left) + _list_price(right))

    wanted = slice(-keep.number, None) if keep.highest and keep.number else slice(keep.number)
    return Tally(lambda value: transform(value, lambda face: (face,), die.budget), join, ())


def _list_price(pools: Distribution[Values]) -> float:
    return _SORT_PRICE / 2 + _VALUE_PRICE * max(map(len, pools.weights), default=0)


def _keep(die: Die, pools: Distribution[Values], keep: Keep) -> Distribution[Values]:
    return transform(pools, lambda pool: pool[keep.window(len(pool))], die.budget, 2 * _list_price(pools))


def _follow_each(
    die: Die, pools: Distribution[Values], modifiers: Sequence[PerDie], tally: Tally[T]
) -> Distribution[T]:
    values = {value for pool in pools.weights for value in pool}
    followed = {value: die.follow(certain(value), modifiers, tally) for value in values}
    parts, held = [], 0
    for pool, weight in pools.weights.items():
        part = die.gather([followed[value] for value in pool], tally)
        held = hold(part, held)
        parts.append((weight, part))
    return mix(parts, pools.denominator, die.budget)
