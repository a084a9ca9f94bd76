"""Evaluates a tree with distributions in place of numbers."""

import operator
from collections.abc import Mapping
from fractions import Fraction

from bot.dice.errors import DiceError, point_at
from bot.dice.exact.budget import Budget
from bot.dice.exact.die import Die
from bot.dice.exact.distribution import certain, combine, hold, mix, transform, uniform
from bot.dice.exact.explosions import chance_uncut, depth_needed, explosion
from bot.dice.exact.pools import pool_total
from bot.dice.exact.sums import Totals, add
from bot.dice.tree import ARITHMETIC, DIVIDE_UP, Chain, Dice, Group, Name, Negative, Node, Step
from bot.dice.validation import check_count, check_size, checked_faces

_POOL_PRICE = 20_000


class Calculator:
    def __init__(self, numbers: Mapping[str, int], typed: str, depth: int | None) -> None:
        self.numbers = numbers
        self.typed = typed
        self.fixed_depth = depth
        self.budget = Budget()
        self.depth = 0
        """The deepest that any explosion was followed."""
        self.uncut: list[Fraction] = []
        """For each exploding term, the chance that none of its dice went past the depth."""

    def totals(self, node: Node, held: int = 0) -> Totals:
        """The distribution of `node`, while `held` bytes of others wait for it."""
        if isinstance(node, int):
            return certain(node)
        if isinstance(node, Dice):
            return self._dice(node, held)
        if isinstance(node, Chain):
            totals = self.totals(node.first, held)
            for step in node.steps:
                right = self.totals(step.operand, hold(totals, held))
                totals = self._checked(self._step(totals, step, right), step.at)
            return totals
        if isinstance(node, Group):
            members = []
            for member in node.members:
                members.append(self.totals(member, held))
                held = hold(members[-1], held)
            # A set is never rerolled, so it needs no faces to throw.
            die = Die(range(0), certain(0), 0, self.budget)
            return self._checked(pool_total(die, members, 1, node.modifiers, node.counts), node.at)
        if isinstance(node, Name):
            return certain(self.numbers[node.key])
        if isinstance(node, Negative):
            return transform(self.totals(node.operand, held), operator.neg, self.budget)
        return self.totals(node.operand, held)

    def subtract(self, left: Totals, right: Totals) -> Totals:
        return add(left, transform(right, operator.neg, self.budget), self.budget)

    def _step(self, left: Totals, step: Step, right: Totals) -> Totals:
        if step.operator == "+":
            return add(left, right, self.budget)
        if step.operator == "-":
            return self.subtract(left, right)
        if step.operator in ("/", DIVIDE_UP) and 0 in right.weights:
            raise DiceError("This can divide by zero, which has no value.", point_at(self.typed, step.at))
        return combine(left, right, ARITHMETIC[step.operator], self.budget)

    def _checked(self, totals: Totals, at: int) -> Totals:
        check_size(max(map(abs, totals.weights)), self.typed, at)
        return totals

    def _dice(self, dice: Dice, held: int) -> Totals:
        exploding_terms = len(self.uncut)
        counts = self.totals(dice.count, held)
        held = hold(counts, held)
        sides = certain(dice.sides) if isinstance(dice.sides, str) else self.totals(dice.sides, held)
        explode = explosion(dice)
        if explode and len(self.uncut) > exploding_terms:
            raise DiceError(
                "The odds cannot follow exploding dice whose number or sides also explode.",
                point_at(self.typed, dice.at),
            )
        self.budget.spend(len(counts.weights) * len(sides.weights) * _POOL_PRICE)

        # The largest pool comes first, as it is the likeliest to be refused.
        pools, uncut = [], []
        for count, count_weight in sorted(counts.weights.items(), reverse=True):
            check_count(count, dice, self.typed)
            for side_count, sides_weight in sides.weights.items():
                faces = checked_faces(side_count, dice, self.typed)
                depth = (self.fixed_depth or depth_needed(explode, faces, count)) if explode else 0
                die = Die(faces, uniform(faces, self.budget), depth, self.budget)
                weight = count_weight * sides_weight
                pool = pool_total(die, [die.fresh], count, dice.modifiers, dice.counts)
                held = hold(pool, held)
                pools.append((weight, pool))
                if explode:
                    self.depth = max(self.depth, depth)
                    uncut.append(weight * chance_uncut(dice, explode, die, count))

        denominator = counts.denominator * sides.denominator
        if explode:
            self.uncut.append(sum(uncut, Fraction()) / denominator)
        totals = pools[0][1] if denominator == 1 else mix(pools, denominator, self.budget)
        return self._checked(totals, dice.at) if dice.modifiers else totals
