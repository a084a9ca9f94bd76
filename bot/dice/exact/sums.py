"""Sums of independent totals, each by the cheapest method that applies."""

import operator
from itertools import accumulate
from math import ceil, log2

from bot.dice.exact.budget import Budget, check_memory, product_price
from bot.dice.exact.distribution import ENTRY_PRICE, Distribution, certain, combine, pairs_price
from bot.dice.exact.packing import SLOT_PRICE, pack, slot_width, span, unpack

Totals = Distribution[int]

# With so few outcomes on one side, choosing a method costs more than trying every pair.
_FEW = 3


def add(left: Totals, right: Totals, budget: Budget) -> Totals:
    if len(left.weights) < len(right.weights):
        left, right = right, left
    if len(right.weights) <= _FEW:
        return combine(left, right, operator.add, budget)

    left_span, right_span = span(left.weights), span(right.weights)
    size = len(left_span) + len(right_span) - 1
    denominator = left.denominator * right.denominator
    width = slot_width(denominator)
    flat = is_flat(right)
    price = size * (2 * SLOT_PRICE + 4 * product_price(8 * width, 0))
    if not flat:
        price += product_price(len(left_span) * width * 8, len(right_span) * width * 8)
    if pairs_price(left, right) <= price:
        return combine(left, right, operator.add, budget)

    check_memory(size, 8 * width)
    budget.spend(price)
    if flat:
        return Distribution(_add_flat(left.weights, right.weights), denominator)
    packed = pack(left.weights, width) * pack(right.weights, width)
    return Distribution(unpack(packed, left_span.start + right_span.start, width), denominator)


def repeat(die: Totals, count: int, budget: Budget) -> Totals:
    """The sum of `count` independent copies of `die`."""
    if count <= 1:
        return die if count else certain(0)
    faces = span(die.weights)
    size = (len(faces) - 1) * count + 1
    bits = ceil(log2(die.denominator) * count)
    check_memory(size, bits)
    budget.spend(product_price(bits, bits))
    denominator = die.denominator**count
    lowest = faces.start * count

    if is_flat(die):
        budget.spend(size * (2 * ENTRY_PRICE + 2 * product_price(bits, 0)))
        weights = _flat_power(len(faces), die.weights[faces.start], count)
        return Distribution(dict(enumerate(weights, lowest)), denominator)

    width = slot_width(denominator)
    half = size * width * 4
    by_packing = size * SLOT_PRICE + 1.5 * product_price(half, half)
    by_recurrence = size * (len(die.weights) + 4) * (ENTRY_PRICE / 2 + product_price(bits, die.bits))
    budget.spend(min(by_packing, by_recurrence))
    if by_packing < by_recurrence:
        return Distribution(unpack(pack(die.weights, width) ** count, lowest, width), denominator)
    weights = _power(die.weights, count, size)
    return Distribution(
        {total: weight for total, weight in enumerate(weights, lowest) if weight}, denominator
    )


def is_flat(die: Totals) -> bool:
    """Whether the outcomes are consecutive and equally likely, as on a plain die."""
    return len(set(die.weights.values())) == 1 and len(span(die.weights)) == len(die.weights)


def _add_flat(weights: dict[int, int], flat: dict[int, int]) -> dict[int, int]:
    """Each new weight is the sum of a run of old ones, which is the difference of two running totals."""
    totals, faces = span(weights), span(flat)
    each = flat[faces.start]
    running = list(accumulate([weights.get(total, 0) for total in totals] + [0] * (len(faces) - 1)))
    runs = map(operator.sub, running, [0] * len(faces) + running)
    return {total: run * each for total, run in enumerate(runs, totals.start + faces.start) if run}


def _flat_power(sides: int, each: int, count: int) -> list[int]:
    """The coefficients of P = (each · (1 − xˢ) / (1 − x))ⁿ, where s is `sides` and n is `count`.

    P satisfies (1 − x)(1 − xˢ)P′ = n(1 − s·xˢ⁻¹ + (s − 1)xˢ)P, so each coefficient follows from three
    earlier ones. The second half mirrors the first.
    """
    last = (sides - 1) * count
    # The leading zeros stand for the coefficients before the first.
    weights = [0] * sides + [each**count]
    for m in range(1, last // 2 + 1):
        weights.append(
            (
                (m - 1 + count) * weights[-1]
                + (m - sides - count * sides) * weights[m]
                + (last + sides + 1 - m) * weights[m - 1]
            )
            // m
        )
    half = weights[sides:]
    return half + half[: last + 1 - len(half)][::-1]


def _power(die: dict[int, int], count: int, size: int) -> list[int]:
    """The coefficients of P = Dⁿ for any polynomial D, from D·P′ = n·D′·P (J. C. P. Miller's recurrence)."""
    (lowest, first), *others = sorted(die.items())
    terms = [(face - lowest, weight) for face, weight in others]
    weights = [first**count]
    for m in range(1, size):
        total = sum([(j * (count + 1) - m) * weight * weights[m - j] for j, weight in terms if j <= m])
        weights.append(total // (m * first))
    return weights
