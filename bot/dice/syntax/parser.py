"""Recursive descent over this grammar:

roll     = [number "#"] sum [comparison sum] [label]
sum      = product {("+" | "-") product}
product  = term {("*" | "/") term}
term     = {"+" | "-"} (dice | set | operand) {"[" tag "]"}
dice     = [operand] "d" (operand | "%" | "F") modifiers
set      = "(" sum "," sum {"," sum} ")" modifiers
operand  = number | "{" name "}" | "(" sum ")"
"""

import re
from dataclasses import replace
from typing import Literal

from bot.dice import limits
from bot.dice.errors import DiceError, point_at
from bot.dice.syntax.cursor import COMPARISON, Cursor, plain_comparison
from bot.dice.syntax.ending import read_ending, unexpected
from bot.dice.syntax.modifiers import read_modifiers
from bot.dice.tree import (
    FATE,
    Chain,
    Clamp,
    Condition,
    Dice,
    Explode,
    Expression,
    Group,
    Keep,
    Name,
    Negative,
    Node,
    Reroll,
    Step,
    Tagged,
    Target,
)
from bot.dice.validation import DIVISION_BY_ZERO, checked_faces, matching

_REPEATS = re.compile(r"\s*([0-9]+)(?=\s*#\s*(?:$|[-+0-9({]|d[0-9%f({]))")
_DIE = re.compile(r"d([0-9]+|[%f]|(?![a-z]))")
_TERM = re.compile(rf"([-+\s]*)([0-9]*)({_DIE.pattern})?")
_NAME = re.compile(r"\{([^{}]*)\}")
_KEY = re.compile(r"[^\W_]+(?:_[^\W_]+)*")
_TAG = re.compile(r"\[([^\[\]]*)\]")
_TEST = re.compile(rf"(?!>>|<<){COMPARISON}")


def parse(text: str) -> Expression:
    """The tree for `text`, or a `DiceError`. Numbers from the sheet stay as names."""
    if len(text) > limits.MAX_CHARACTERS:
        raise DiceError(limits.TOO_LONG, point_at(text, limits.MAX_CHARACTERS))
    parser = _Parser(text)
    repeats, body, target = parser.roll()
    label = ""
    if parser.next:
        label, advantage, advantage_at = read_ending(parser)
        if advantage:
            # Reading again is simpler than rebuilding a frozen tree around one of its leaves.
            parser = _Parser(text, Keep(1, highest=advantage == "adv"))
            repeats, body, target = parser.roll()
            if parser.advantage:
                raise parser.error(
                    f"{advantage} needs a single d20, as in d20+5 {advantage}. For other dice, write "
                    "2d6kh1 or 2d6kl1. To keep the word as a label, put a # before it.",
                    advantage_at,
                )
    if parser.dice_written * repeats > limits.MAX_DICE:
        raise DiceError(limits.TOO_MANY_DICE)
    return Expression(body, target, repeats, label, tuple(parser.names))


class _Parser(Cursor):
    __slots__ = ("advantage", "depth", "dice_written", "names", "next")

    def __init__(self, typed: str, advantage: Keep | None = None) -> None:
        super().__init__(typed)
        self.advantage = advantage
        self.depth = 0
        self.dice_written = 0
        self.names: list[Name] = []
        self.next = ""
        """The character after the last term, past any spaces."""

    def _repeats(self) -> int:
        if not (found := self.take(_REPEATS)):
            return 1
        repeats = self.number(found[1])
        if not 1 <= repeats <= limits.MAX_REPEATS:
            raise self.error(limits.BAD_REPEATS, found.start(1))
        self.at = self.text.index("#") + 1
        return repeats

    def roll(self) -> tuple[int, Node, Target | None]:
        repeats = self._repeats() if "#" in self.text else 1
        body = self._sum()
        if not (self.next and (found := self.take(_TEST))):
            return repeats, body, None
        target = Target(plain_comparison(found[0]), self._sum())
        self._check_not_a_count(body, target, found.start())
        return repeats, body, target

    def _sum(self) -> Node:
        first = self._product()
        if self.next not in ("+", "-"):
            return first
        steps = []
        while (operator := self.next) in ("+", "-"):
            at = self.at
            self.at += 1
            steps.append(Step(operator, self._product(), at))
        return Chain(first, tuple(steps))

    def _product(self) -> Node:
        first = self._term()
        if self.next not in ("*", "/"):
            return first
        steps = []
        while (operator := self.next) in ("*", "/"):
            at = self.at
            self.at += 1
            operand = self._term()
            if operator == "/" and operand == 0:
                raise self.error(DIVISION_BY_ZERO, at)
            steps.append(Step(operator, operand, at))
        return Chain(first, tuple(steps))

    def _term(self) -> Node:
        found = _TERM.match(self.text, self.at)
        assert found, "every part of the pattern is optional"
        self.at = found.end()
        signs, digits, die, sides = found.groups("")
        start = found.end(1)
        node: Node
        if die:
            count = self.number(digits, start) if digits else 1
            node = self._dice(count, sides, start)
        elif digits:
            node = self.number(digits, start)
        else:
            node = self._bracketed_term()
        self.next = self.peek()
        if self.next == "[":
            node = Tagged(node, self._tags())
            self.next = self.peek()
        return Negative(node) if signs and signs.count("-") % 2 else node

    def _bracketed_term(self) -> Node:
        start = self.at
        operand = self._bracketed()
        if operand is None:
            raise self.error(self._missing_value())
        if isinstance(operand, Group) and len(operand.members) > 1:
            return self._set(operand)
        die = self.take(_DIE)
        return self._dice(operand, die[1], start) if die else operand

    def _missing_value(self) -> str:
        if not self.text.strip():
            return "There is nothing to roll. Try d20 or 2d6+3."
        if self.text[self.at - 1 : self.at + 1] == "//":
            return "Write a single /, which already rounds down."
        if not self.peek():
            return "The roll stops short. Finish it with a number or dice, as in 2d6+3."
        return "A number or dice should come here, as in 2d6+3. A label goes after the roll."

    def _bracketed(self) -> Group | Name | None:
        char = self.text[self.at : self.at + 1]
        if char == "(":
            return self._group()
        return self._name() if char == "{" else None

    def _group(self) -> Group:
        start = self.at
        self.depth += 1
        if self.depth > limits.MAX_BRACKETS:
            raise self.error(limits.TOO_DEEP)
        members: list[Node] = []
        while not members or self.next == ",":
            self.at += 1
            members.append(self._sum())
        if not self.next:
            raise self.error("This bracket is never closed. Add a ) after it.", start)
        if self.next != ")":
            raise unexpected(self)
        self.at += 1
        self.depth -= 1
        return Group(tuple(members), (), (), start)

    def _set(self, group: Group) -> Group:
        modifiers, counts = read_modifiers(self, len(group.members))
        for modifier in modifiers:
            if isinstance(modifier, Explode | Reroll):
                raise self.error("Only dice explode or are rerolled, as in (d6!, d8ro1)kh1.", modifier.at)
        return replace(group, modifiers=modifiers, counts=counts)

    def _name(self) -> Name:
        start = self.at
        found = self.take(_NAME)
        key = "_".join(found[1].lower().replace("_", " ").split()) if found else ""
        if not _KEY.fullmatch(key):
            raise self.error("Put one name from the sheet between { and }, as in {reflexes}.", start)
        self.names.append(Name(key, start))
        return self.names[-1]

    def _tags(self) -> tuple[str, ...]:
        tags = []
        while self.peek() == "[":
            start = self.at
            if not (found := self.take(_TAG)) or not found[1].strip():
                raise self.error("A tag is some text between [ and ], as in 2d6[fire].", start)
            tags.append(" ".join(self.typed[found.start(1) : found.end(1)].split()))
        return tuple(tags)

    def _dice(self, count: Node, written_sides: str, start: int) -> Dice:
        sides: Node | Literal["F"]
        if written_sides.isdigit():
            sides = self.number(written_sides)
        elif written_sides:
            sides = 100 if written_sides == "%" else FATE
        elif bracketed := self._bracketed():
            sides = bracketed
        else:
            raise self.error("A die needs its number of sides straight after the d, as in d20.", self.at - 1)
        modifiers, counts = read_modifiers(self, count if isinstance(count, int) else None)
        if self.advantage and count == 1 and sides == 20:
            # Each d20 has its rerolls before the choice, and only the chosen one explodes.
            place = next((i for i, m in enumerate(modifiers) if isinstance(m, Explode)), len(modifiers))
            count, modifiers = 2, (*modifiers[:place], self.advantage, *modifiers[place:])
            self.advantage = None
        dice = Dice(count, sides, modifiers, counts, start)
        if isinstance(sides, (int, str)):
            checked_faces(sides, dice, self.typed)
        if isinstance(count, int):
            self.dice_written += count
            if self.dice_written > limits.MAX_DICE:
                raise self.error(limits.TOO_MANY_DICE, start)
        return dice

    def _check_not_a_count(self, body: Node, target: Target, at: int) -> None:
        """Refuse `10d10>7`: elsewhere it counts dice, and as a test of the total it decides nothing."""
        dice, number = body.operand if isinstance(body, Tagged) else body, target.value
        if not (isinstance(dice, Dice) and isinstance(number, int)):
            return
        if not (isinstance(dice.count, int) and isinstance(dice.sides, int)):
            return
        if dice.count < 2 or not 1 <= number <= dice.sides:
            return
        if dice.counts or any(isinstance(modifier, Keep | Clamp) for modifier in dice.modifiers):
            return
        totals = range(dice.count, dice.count * dice.sides + 1)
        passing = matching(Condition(target.comparison, number), totals)
        if passing and passing != totals:
            return
        if target.comparison.startswith("<"):
            count = f"tl{number - (target.comparison == '<')}"
        else:
            count = f"t{number + (target.comparison == '>')}"
        raise self.error(
            f"A comparison tests the total, and {'every' if passing else 'no'} total passes this one. "
            f"To count dice, write {dice.count}d{dice.sides}{count}.",
            at,
        )
