"""A tree turned into nested functions, so that rolling it again repeats no decision about its shape."""

from collections.abc import Callable, Mapping

from bot.dice import limits
from bot.dice.errors import DiceError, point_at
from bot.dice.outcome import Die, Lookup, Note, Pool, Throw
from bot.dice.pool import modify
from bot.dice.source import Source
from bot.dice.tree import ARITHMETIC, FATE, Chain, Dice, Group, Name, Negative, Node, Tagged, worth
from bot.dice.validation import DIVISION_BY_ZERO, check_count, check_size, checked_faces, faces_of

_NO_FACES = range(0)


class Context:
    """Where one request is rolled. Its repeats share the limits on dice and steps."""

    __slots__ = ("dice_left", "notes", "numbers", "source", "steps_left")

    notes: list[Note]
    numbers: Mapping[str, int]

    def __init__(self, source: Source) -> None:
        self.source = source
        self.dice_left = limits.MAX_DICE
        self.steps_left = limits.MAX_STEPS

    def throw(self, faces: range, count: int) -> list[int]:
        self.dice_left -= count
        if self.dice_left < 0:
            raise DiceError(limits.TOO_MANY_DICE)
        drawn = self.source.draw(len(faces), count) if count else []
        return drawn if faces.start == 1 else [faces[face - 1] for face in drawn]

    def score(self, node: Dice | Group, faces: range, values: list[int]) -> int:
        """Apply the node's modifiers to these values, and total what is left."""
        dice = list(map(Die, values, values))
        for modifier in node.modifiers:
            self._spend(len(dice))
            dice = modify(dice, modifier, faces, self.throw)
        self.notes.append(Pool(faces, dice, node.counts))
        if node.counts:
            self._spend(len(dice) * len(node.counts))
            return sum([worth(die.value, node.counts) for die in dice if die.kept])
        total = 0
        for die in dice:
            if die.kept:
                total += die.value
        return total

    def _spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise DiceError(limits.TOO_MANY_STEPS)


Plan = Callable[[Context], int]


def plan(node: Node, typed: str) -> Plan:
    """A function that rolls `node`. Refusals point into `typed`."""
    if isinstance(node, int):
        return _constant(node)
    if isinstance(node, Dice):
        return _dice(node, typed)
    if isinstance(node, Chain):
        return _chain(node, typed)
    if isinstance(node, Group):
        return _group(node, typed)
    if isinstance(node, Name):
        return _name(node.key)
    if isinstance(node, Negative):
        return _negative(plan(node.operand, typed))
    return _tagged(node, plan(node.operand, typed))


def _constant(number: int) -> Plan:
    return lambda context: number


def _negative(operand: Plan) -> Plan:
    return lambda context: -operand(context)


def _name(key: str) -> Plan:
    def look_up(context: Context) -> int:
        context.notes.append(Lookup(context.numbers[key]))
        return context.numbers[key]

    return look_up


def _tagged(tagged: Tagged, operand: Plan) -> Plan:
    def roll(context: Context) -> int:
        total = operand(context)
        context.notes += tagged.tags
        return total

    return roll


def _chain(chain: Chain, typed: str) -> Plan:
    first = plan(chain.first, typed)
    steps = [(ARITHMETIC[step.operator], plan(step.operand, typed), step.at) for step in chain.steps]

    def roll(context: Context) -> int:
        total = first(context)
        for operate, operand, at in steps:
            try:
                total = operate(total, operand(context))
            except ZeroDivisionError:
                raise DiceError(DIVISION_BY_ZERO, point_at(typed, at)) from None
            if abs(total) > limits.MAX_NUMBER:
                raise DiceError(limits.TOO_LARGE, point_at(typed, at))
        return total

    return roll


def _group(group: Group, typed: str) -> Plan:
    if len(group.members) == 1:
        return plan(group.members[0], typed)
    members = [plan(member, typed) for member in group.members]

    def roll(context: Context) -> int:
        values = [member(context) for member in members]
        total = context.score(group, _NO_FACES, values) if group.modifiers or group.counts else sum(values)
        check_size(total, typed, group.at)
        return total

    return roll


def _dice(dice: Dice, typed: str) -> Plan:
    if isinstance(dice.count, int) and isinstance(dice.sides, (int, str)):
        return _known_dice(dice, dice.count, faces_of(dice.sides), typed)
    roll_count = plan(dice.count, typed)
    roll_sides = None if isinstance(dice.sides, str) else plan(dice.sides, typed)

    def roll(context: Context) -> int:
        count = roll_count(context)
        check_count(count, dice, typed)
        faces = checked_faces(roll_sides(context) if roll_sides else FATE, dice, typed)
        return _known_dice(dice, count, faces, typed)(context)

    return roll


def _known_dice(dice: Dice, count: int, faces: range, typed: str) -> Plan:
    def plain(context: Context) -> int:
        values = context.throw(faces, count)
        context.notes.append(Throw(faces, values))
        return sum(values)

    def modified(context: Context) -> int:
        total = context.score(dice, faces, context.throw(faces, count))
        check_size(total, typed, dice.at)
        return total

    return modified if dice.modifiers or dice.counts else plain
