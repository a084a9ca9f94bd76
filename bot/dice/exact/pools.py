"""The distribution of a pool's total, by the fastest method that its modifiers allow."""

from collections.abc import Sequence

from bot.dice.exact.die import Die, PerDie
from bot.dice.exact.distribution import certain
from bot.dice.exact.listing import Stage, by_candidates, by_listing
from bot.dice.exact.ranks import extreme, flat_end_sum, window_sum
from bot.dice.exact.sums import Totals, is_flat, repeat
from bot.dice.tree import Count, Explode, Keep, Modifier


def pool_total(
    die: Die, members: Sequence[Totals], copies: int, modifiers: Sequence[Modifier], counts: tuple[Count, ...]
) -> Totals:
    """The total of a pool that starts as `copies` of each member."""
    stages, last = _stages(modifiers)
    scores = die.scores(counts)
    if not stages:
        each = [die.follow(member, last, scores) for member in members]
        return repeat(die.gather(each, scores), copies, die.budget)

    size = len(members) * copies
    ranks = _kept_ranks(stages, size)
    if ranks == range(0):
        return certain(0)
    if ranks and ranks in (range(1), range(size - 1, size)):
        values = [die.follow(member, stages[0].before, die.sums) for member in members]
        return die.follow(extreme(values, copies, ranks.start > 0, die.budget), last, scores)
    if ranks and len(members) == 1:
        return _alike(die, die.follow(members[0], stages[0].before, die.sums), size, ranks, last, counts)
    if len(stages) == 1 and stages[0].keep.drop and not last:
        return by_candidates(die, members, copies, stages[0], counts)
    return by_listing(die, members, copies, stages, last, counts)


def _alike(
    die: Die, value: Totals, size: int, ranks: range, last: Sequence[PerDie], counts: tuple[Count, ...]
) -> Totals:
    """The total of the dice at `ranks` in a pool whose dice all have one distribution."""
    scores = die.scores(counts)
    if len(ranks) == size:
        return repeat(die.follow(value, last, scores), size, die.budget)
    at_top, at_bottom = ranks.stop == size, ranks.start == 0
    if (at_top or at_bottom) and not last and not counts and is_flat(value):
        return flat_end_sum(value, size, len(ranks), at_top, die.budget)
    return window_sum(value, size, ranks, lambda face: die.follow(certain(face), last, scores), die.budget)


def _stages(modifiers: Sequence[Modifier]) -> tuple[list[Stage], list[PerDie]]:
    """The stages, and the modifiers after the last of them."""
    stages = []
    pending: list[PerDie] = []
    for modifier in modifiers:
        if isinstance(modifier, Keep):
            stages.append(Stage(pending, modifier))
            pending = []
        else:
            pending.append(modifier)
    return stages, pending


def _kept_ranks(stages: Sequence[Stage], size: int) -> range | None:
    """The ranks that survive every keep, or None if dice join the pool or change places on the way."""
    if any(stage.before for stage in stages[1:]):
        return None
    if any(isinstance(modifier, Explode) and not modifier.compound for modifier in stages[0].before):
        return None
    ranks = range(size)
    for stage in stages:
        ranks = ranks[stage.keep.window(len(ranks))]
    return ranks
