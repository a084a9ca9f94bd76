"""From a tree to a result."""

from collections.abc import Mapping
from dataclasses import replace

from bot.dice import limits
from bot.dice.checks import DIVISION_BY_ZERO, check_count, check_size, checked_faces, sheet_numbers
from bot.dice.errors import DiceError, point_at
from bot.dice.outcome import Outcome
from bot.dice.pool import Die, Pool, modify
from bot.dice.result import Result
from bot.dice.source import Source, SystemDice
from bot.dice.syntax.parser import parse
from bot.dice.tree import (
    ARITHMETIC,
    COMPARISONS,
    Chain,
    Dice,
    Expression,
    Group,
    Name,
    Negative,
    Node,
    worth,
)

_NO_FACES = range(0)


def roll(
    text: str, source: Source | None = None, *, sheet: Mapping[str, int] | None = None, times: int = 1
) -> Result:
    """Roll `text`, or raise `DiceError`. Dice are drawn from `source` in reading order."""
    expression = parse(text)
    if times != 1:
        expression = _repeated(expression, times)
    numbers = sheet_numbers(expression, sheet)
    roller = _Roller(SystemDice() if source is None else source, numbers, text)
    outcomes = [roller.once(expression) for _ in range(expression.repeats)]
    return Result(expression, outcomes, numbers, roller.draws)


def _repeated(expression: Expression, times: int) -> Expression:
    if not 1 <= times <= limits.MAX_REPEATS:
        raise DiceError(limits.BAD_REPEATS)
    if expression.repeats != 1:
        raise DiceError(
            f"The repeats are given twice. Use either {expression.repeats}# or the times option, not both."
        )
    return replace(expression, repeats=times)


class _Roller:
    """One request: its repeats share the limits on dice and steps."""

    __slots__ = ("dice_left", "draws", "numbers", "pools", "source", "steps_left", "typed")

    def __init__(self, source: Source, numbers: Mapping[str, int], typed: str) -> None:
        self.source = source
        self.numbers = numbers
        self.typed = typed
        self.dice_left = limits.MAX_DICE
        self.steps_left = limits.MAX_STEPS
        self.draws: list[tuple[int, list[int]]] = []
        self.pools: list[Pool] = []

    def once(self, expression: Expression) -> Outcome:
        self.pools = []
        total = self._value(expression.body)
        if expression.target is None:
            return Outcome(total, self.pools, None, None)
        target = self._value(expression.target.value)
        return Outcome(total, self.pools, target, COMPARISONS[expression.target.comparison](total, target))

    def _value(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, Chain):
            return self._chain(node)
        if isinstance(node, Group):
            return self._group(node)
        if isinstance(node, Name):
            return self.numbers[node.key]
        if isinstance(node, Negative):
            return -self._value(node.operand)
        return self._value(node.operand)

    def _chain(self, chain: Chain) -> int:
        total = self._value(chain.first)
        for step in chain.steps:
            operand = self._value(step.operand)
            if operand == 0 and step.operator == "/":
                raise DiceError(DIVISION_BY_ZERO, point_at(self.typed, step.at))
            total = ARITHMETIC[step.operator](total, operand)
            check_size(total, self.typed, step.at)
        return total

    def _group(self, group: Group) -> int:
        values = [self._value(member) for member in group.members]
        if group.modifiers or group.counts:
            return self._modified(group, None, values)
        total = sum(values)
        check_size(total, self.typed, group.at)
        return total

    def _dice(self, dice: Dice) -> int:
        count = self._value(dice.count)
        check_count(count, dice, self.typed)
        sides = None if isinstance(dice.sides, str) else self._value(dice.sides)
        faces = checked_faces(sides, dice, self.typed)
        values = self._throw(faces, count, dice.at)
        if dice.modifiers or dice.counts:
            return self._modified(dice, faces, values)
        self.pools.append(Pool(faces, values))
        return sum(values)

    def _modified(self, node: Dice | Group, faces: range | None, values: list[int]) -> int:
        def throw() -> int:
            return self._throw(faces or _NO_FACES, 1, node.at)[0]

        dice = [Die(value, value) for value in values]
        for modifier in node.modifiers:
            self._spend_steps(len(dice), node.at)
            dice = modify(dice, modifier, faces or _NO_FACES, throw)
        self._spend_steps(len(dice) * len(node.counts), node.at)
        self.pools.append(Pool(faces, values, dice, node.counts))
        total = sum([worth(die.value, node.counts) for die in dice if die.kept])
        check_size(total, self.typed, node.at)
        return total

    def _throw(self, faces: range, count: int, at: int) -> list[int]:
        self.dice_left -= count
        if self.dice_left < 0:
            raise DiceError(limits.TOO_MANY_DICE, point_at(self.typed, at))
        drawn = self.source.draw(len(faces), count) if count else []
        self.draws.append((len(faces), drawn))
        return drawn if faces.start == 1 else [faces[face - 1] for face in drawn]

    def _spend_steps(self, steps: int, at: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise DiceError(limits.TOO_MANY_STEPS, point_at(self.typed, at))
