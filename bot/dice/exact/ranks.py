"""Keeping dice by rank, without listing the ways that a pool can fall."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import comb, lcm, prod

from bot.dice.exact.budget import Budget, check_memory, product_price
from bot.dice.exact.distribution import ENTRY_PRICE, Distribution
from bot.dice.exact.packing import SLOT_PRICE, pack, slot_width, span, unpack
from bot.dice.exact.sums import Totals

_MOVE_PRICE = 400
_FACE_PRICE = 3_000


def extreme(members: Sequence[Totals], copies: int, highest: bool, budget: Budget) -> Totals:
    """The highest or lowest outcome among `copies` of each of the members.

    The ways for all to be no better than an outcome are a product, and its own weight is what that adds
    to the product for the outcome before.
    """
    outcomes = sorted({outcome for member in members for outcome in member.weights}, reverse=not highest)
    bits = sum(member.bits for member in members) * copies
    check_memory(len(outcomes), bits)
    budget.spend(len(outcomes) * ((len(members) + 3) * ENTRY_PRICE + product_price(bits // 2, bits // 2)))
    no_better = [0] * len(members)
    before = 0
    weights = {}
    for outcome in outcomes:
        for index, member in enumerate(members):
            no_better[index] += member.weights.get(outcome, 0)
        ways = prod(no_better) ** copies
        if ways > before:
            weights[outcome] = ways - before
        before = ways
    return Distribution(weights, before)


def flat_end_sum(die: Totals, count: int, kept: int, highest: bool, budget: Budget) -> Totals:
    """The sum of the `kept` highest or lowest of `count` dice whose faces are consecutive and equally likely.

    Number the faces from 0, worst first. If the worst kept die shows t and j dice beat it, the kept dice sum
    to x^(t·kept) · (x(1 − xᵐ) / (1 − x))ʲ, where m faces beat t. The numerator has only j + 1 terms, and
    dividing by 1 − x is a running total, so Horner's rule over j needs no long multiplication.
    """
    faces = span(die.weights)
    sides, dropped = len(faces), count - kept
    size = (sides - 1) * kept + 1
    bits = die.bits * count
    check_memory(2 * size, bits)
    each_term = ENTRY_PRICE + product_price(bits, min(count, 2 * kept)) / 2
    budget.spend(sides * ((kept + 3) * kept * each_term + 2 * product_price(bits, bits)))

    # For each t: the ways for the dice that do not beat t to have no more than `dropped` of them below it.
    ways = [(t + 1) ** dropped for t in range(sides)]
    one_too_many = [t ** (dropped + 1) for t in range(sides)]
    weights = [0] * size
    for j in reversed(range(kept)):
        weights = [0, *accumulate(weights[:-1])]
        placings, choices = comb(count - j - 1, dropped), comb(count, j)
        terms = _alternating_binomials(j)
        for t in range(sides):
            ways[t] = (t + 1) * ways[t] - placings * one_too_many[t]
            scale = choices * ways[t]
            for i, term in enumerate(terms):
                weights[t * kept + i * (sides - 1 - t)] += term * scale

    each = die.weights[faces.start] ** count
    ordered = enumerate(weights if highest else reversed(weights), faces.start * kept)
    return Distribution({total: weight * each for total, weight in ordered}, die.denominator**count)


def _alternating_binomials(power: int) -> list[int]:
    """The coefficients of (1 − x) to this power."""
    return list(accumulate(range(power), lambda term, i: -term * (power - i) // (i + 1), initial=1))


def window_sum(
    die: Totals, count: int, ranks: range, score: Callable[[int], Totals], budget: Budget
) -> Totals:
    """The summed scores of the dice at `ranks`, when `count` dice are sorted from low to high.

    Faces are dealt out one at a time, from the end of the pool that is nearer the window.
    `placed[n]` is the packed distribution of the score so far, over the ways in which exactly n dice show
    the faces already dealt. Once the dice placed pass the window, the rest can show any later face.
    """
    from_top = count - ranks.start <= ranks.stop
    skipped = count - ranks.stop if from_top else ranks.start
    kept = len(ranks)
    reach = skipped + kept
    faces = sorted(die.weights, reverse=from_top)
    moves = len(faces) * reach * (reach + 1) // 2
    budget.spend(len(faces) * _FACE_PRICE + moves * _MOVE_PRICE)

    scores = [score(face) for face in faces]
    common = lcm(*[each.denominator for each in scores])
    lows = [min(each.weights) for each in scores]
    lowest = min(lows)
    size = (max([max(each.weights) for each in scores]) - lowest) * kept + 1
    check_memory(size * (kept // 2 + 1), die.bits * count + common.bit_length() * kept)
    denominator = die.denominator**count * common**kept
    width = slot_width(denominator)
    # On average a move multiplies a third of the final length by a count of ways, and by a varying score.
    factor = reach * die.bits // 3 if common == 1 else size * width
    finish = product_price(size * width * 4, 8 * width)
    move = product_price(size * width * 8 // 3, factor) + product_price(size * width * 6, 0)
    budget.spend(moves * move + len(faces) * reach * finish + size * SLOT_PRICE)

    placed = [1] + [0] * (reach - 1)
    done = 0
    later = die.denominator
    any_later = [later ** (count - n) for n in range(reach)]
    for face, face_score, low in zip(faces, scores, lows, strict=True):
        weight = die.weights[face]
        later -= weight
        this_or_later, any_later = any_later, [later ** (count - n) for n in range(reach)]
        # A score is a small integer and a shift, as shifting is far cheaper than multiplying by zeros.
        shift = (low - lowest) * width * 8
        powers = _powers(face_score, common, width, kept)
        for n in reversed(range(reach)):
            if not (so_far := placed[n]):
                continue
            unscored = max(n, skipped)
            passing = this_or_later[n] - any_later[n]
            ways = 1
            for end in range(n + 1, reach):
                ways = ways * weight * (count - end + 1) // (end - n)
                passing -= ways * any_later[end]
                scored = end - unscored if end > unscored else 0
                placed[end] += so_far * (ways * powers[scored]) << shift * scored
            scored = reach - unscored
            done += so_far * (passing * powers[scored]) << shift * scored
    return Distribution(unpack(done, lowest * kept, width), denominator)


def _powers(score: Totals, common: int, width: int, most: int) -> list[int]:
    """The packed sums of 0 to `most` such scores, each over the denominator `common`."""
    if common == 1:
        return [1] * (most + 1)
    packed = pack(score.weights, width) * (common // score.denominator)
    return [packed**n for n in range(most + 1)]
