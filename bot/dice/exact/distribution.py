"""Outcomes with whole-number weights, and the ways to combine them that work for any kind of outcome."""

from collections.abc import Callable, Sequence
from math import lcm
from typing import Generic, NamedTuple, TypeVar

from bot.dice.exact.budget import Budget, check_memory, product_price

T = TypeVar("T")
U = TypeVar("U")

ENTRY_PRICE = 250


class Distribution(NamedTuple, Generic[T]):
    """An outcome's chance is its weight over the denominator. A part of a distribution adds up to less."""

    weights: dict[T, int]
    denominator: int

    @property
    def bits(self) -> int:
        return self.denominator.bit_length()


def hold(distribution: Distribution[T], held: int) -> int:
    """The bytes in use if this is kept for later beside the `held` bytes, if there is room."""
    return check_memory(len(distribution.weights), distribution.bits, held)


def certain(outcome: T) -> Distribution[T]:
    return Distribution({outcome: 1}, 1)


def uniform(faces: range, budget: Budget) -> Distribution[int]:
    budget.spend(len(faces) * ENTRY_PRICE / 2)
    return Distribution(dict.fromkeys(faces, 1), len(faces))


def transform(
    source: Distribution[T], change: Callable[[T], U], budget: Budget, price: float = 0
) -> Distribution[U]:
    """The distribution of `change(outcome)`, where each call costs `price` more than the simplest would."""
    budget.spend(len(source.weights) * (ENTRY_PRICE + price + product_price(source.bits, 0)))
    weights: dict[U, int] = {}
    for outcome, weight in source.weights.items():
        changed = change(outcome)
        weights[changed] = weights.get(changed, 0) + weight
    return Distribution(weights, source.denominator)


def split(
    source: Distribution[T], test: Callable[[T], bool], budget: Budget
) -> tuple[Distribution[T], Distribution[T]]:
    """The part that passes the test, and the part that does not."""
    budget.spend(len(source.weights) * ENTRY_PRICE)
    passed: dict[T, int] = {}
    failed: dict[T, int] = {}
    for outcome, weight in source.weights.items():
        (passed if test(outcome) else failed)[outcome] = weight
    return Distribution(passed, source.denominator), Distribution(failed, source.denominator)


def pairs_price(left: Distribution[T], right: Distribution[T], price: float = 0) -> float:
    each = ENTRY_PRICE + price + product_price(left.bits, right.bits)
    return len(left.weights) * len(right.weights) * each


def combine(
    left: Distribution[T], right: Distribution[T], join: Callable[[T, T], U], budget: Budget, price: float = 0
) -> Distribution[U]:
    """The distribution of `join` over two independent outcomes, by trying every pair."""
    budget.spend(pairs_price(left, right, price))
    bits = left.bits + right.bits
    weights: dict[U, int] = {}
    for second, second_weight in right.weights.items():
        for first, first_weight in left.weights.items():
            joined = join(first, second)
            weights[joined] = weights.get(joined, 0) + first_weight * second_weight
        check_memory(len(weights), bits)
    return Distribution(weights, left.denominator * right.denominator)


def mix(parts: Sequence[tuple[int, Distribution[T]]], denominator: int, budget: Budget) -> Distribution[T]:
    """The distribution that follows each part with the chance of its weight over `denominator`."""
    common = lcm(*[part.denominator for _, part in parts])
    bits = common.bit_length() + denominator.bit_length()
    weights: dict[T, int] = {}
    for share, part in parts:
        budget.spend((len(part.weights) + 1) * (ENTRY_PRICE + product_price(part.bits, bits - part.bits)))
        scale = share * (common // part.denominator)
        for outcome, weight in part.weights.items():
            weights[outcome] = weights.get(outcome, 0) + weight * scale
        check_memory(len(weights), bits)
    return Distribution(weights, common * denominator)
