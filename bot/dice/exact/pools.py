"""The distribution of a pool's total: identical dice, or the members of a set."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from bot.dice.exact.die import Die, PerDie, Tally
from bot.dice.exact.distribution import Distribution, certain, combine, mix, transform
from bot.dice.exact.ranks import extreme, window_sum
from bot.dice.exact.sums import Totals, repeat
from bot.dice.tree import Count, Explode, Keep, Modifier, worth

T = TypeVar("T")

Values = tuple[int, ...]

_SORT_PRICE = 500
_VALUE_PRICE = 40
_COUNT_PRICE = 400


class _Stage(NamedTuple):
    """Modifiers that treat each die alone, and then a keep, which compares them."""

    before: list[PerDie]
    keep: Keep


def pool_total(
    die: Die, members: Sequence[Totals], copies: int, modifiers: Sequence[Modifier], counts: tuple[Count, ...]
) -> Totals:
    """The total of a pool that starts as `copies` of each member."""
    budget = die.budget
    stages, last = _stages(modifiers)
    scores = _scores(die, counts)
    if not stages:
        each = [die.follow(member, last, scores) for member in members]
        return repeat(_gather(die, each, scores), copies, budget)

    ranks = _kept_ranks(stages, len(members) * copies)
    if ranks is None:
        return _by_listing(die, members, copies, stages, last, counts)
    if not ranks:
        return certain(0)
    size = len(members) * copies
    if ranks in (range(1), range(size - 1, size)):
        best = extreme(_values(die, members, stages[0].before), copies, ranks.start > 0, budget)
        return die.follow(best, last, scores)
    if len(members) > 1:
        return _by_listing(die, members, copies, stages, last, counts)

    def score(face: int) -> Totals:
        return die.follow(certain(face), last, scores) if last else certain(worth(face, counts))

    return window_sum(_values(die, members, stages[0].before)[0], copies, ranks, score, budget)


def _stages(modifiers: Sequence[Modifier]) -> tuple[list[_Stage], list[PerDie]]:
    """The stages, and the modifiers after the last of them."""
    stages = []
    pending: list[PerDie] = []
    for modifier in modifiers:
        if isinstance(modifier, Keep):
            stages.append(_Stage(pending, modifier))
            pending = []
        else:
            pending.append(modifier)
    return stages, pending


def _kept_ranks(stages: Sequence[_Stage], size: int) -> range | None:
    """The ranks that survive every keep, or None if dice join the pool or change places on the way."""
    if any(stage.before for stage in stages[1:]):
        return None
    if any(isinstance(modifier, Explode) and not modifier.compound for modifier in stages[0].before):
        return None
    ranks = range(size)
    for stage in stages:
        ranks = ranks[stage.keep.window(len(ranks))]
    return ranks


def _values(die: Die, members: Sequence[Totals], modifiers: Sequence[PerDie]) -> Sequence[Totals]:
    return [die.follow(member, modifiers, die.sums) for member in members] if modifiers else members


def _scores(die: Die, counts: tuple[Count, ...]) -> Tally[int]:
    def score(value: Totals) -> Totals:
        return transform(value, partial(worth, counts=counts), die.budget, _COUNT_PRICE * len(counts))

    return die.sums._replace(of_one=score) if counts else die.sums


def _gather(die: Die, parts: Sequence[Distribution[T]], tally: Tally[T]) -> Distribution[T]:
    if not parts:
        return certain(tally.of_none)
    gathered = parts[0]
    for done, part in enumerate(parts[1:], 2):
        spent = die.budget.spent
        gathered = tally.join(gathered, part)
        if part is parts[-1]:
            # The parts to come are the same, and what they are joined to does not shrink.
            die.budget.foresee((die.budget.spent - spent) * (len(parts) - done))
    return gathered


def _by_listing(
    die: Die,
    members: Sequence[Totals],
    copies: int,
    stages: Sequence[_Stage],
    last: Sequence[PerDie],
    counts: tuple[Count, ...],
) -> Totals:
    """The method that works for any modifiers: follow every sorted list of values that the pool can hold."""
    first, *others = stages
    tally = _lists(die, first.keep)
    lists = [die.follow(member, first.before, tally) for member in members]
    pools = _keep(die, _gather(die, lists * copies, tally), first.keep)
    for before, keep in others:
        pools = _keep(die, _follow_each(die, pools, before, _lists(die, keep)) if before else pools, keep)
    if last:
        return _follow_each(die, pools, last, _scores(die, counts))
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
    parts = [
        (weight, _gather(die, [followed[value] for value in pool], tally))
        for pool, weight in pools.weights.items()
    ]
    return mix(parts, pools.denominator, die.budget)
