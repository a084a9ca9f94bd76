"""Recursive descent over this grammar:

roll      = [number "#"] described [advantage] [comparison sum] [label]
described = sum {words ("+" | "plus") sum} [words]     the second sum begins with dice
sum       = product {("+" | "-") product}
product   = term {("*" | "/") term}
term      = {"+" | "-"} (dice | set | operand) {"[" tag "]"}
dice      = [operand] "d" (operand | "%" | "F") modifiers
set       = ("(" sum "," sum {"," sum} ")" | "{" sum "," sum {"," sum} "}") modifiers
operand   = number | "{" name "}" | ["floor" | "ceil"] "(" sum ")"
"""

import re
from dataclasses import replace
from typing import Literal

from bot.dice import limits
from bot.dice.errors import DiceError
from bot.dice.syntax.cursor import COMPARISON, DIE_LETTER, Cursor, plain_comparison
from bot.dice.syntax.fixes import amended, counts_for
from bot.dice.syntax.hints import BONUS_THEN_DICE, missing_value, unexpected
from bot.dice.syntax.label import ONE_ADVANTAGE, Ending, advantage_of, read_ending
from bot.dice.syntax.modifiers import read_modifiers
from bot.dice.syntax.words import ADVANTAGE, DICE, LETTER, only_words
from bot.dice.tree import (
    DIVIDE_UP,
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

_REPEATS = re.compile(rf"\s*([0-9]+)(?=\s*#\s*(?:$|[-+0-9({{]|{DIE_LETTER}[0-9%f({{]|floor\(|ceil\())")
_DIE = re.compile(rf"{DIE_LETTER}([0-9]+|[%f]|(?![a-z]))")
_SPACED_DIE = re.compile(rf"{DIE_LETTER}\s+(?=[0-9])")
_TERM = re.compile(rf"([-+\s]*)([0-9]*)({_DIE.pattern})?")
_ROUNDING = re.compile(r"(floor|ceil)\s*(?=\()")
_BRACED_SET = re.compile(r"\{(?:[^{},]|\{[^{}]*\})*+,")
_WORDS = rf"(?:{LETTER}++,?\s*+)"
_WORDS_THEN_MORE = re.compile(rf"(?<=\s)({_WORDS}{{0,6}}?)(?:\+|plus\b)\s*")
_LAST_WORDS = re.compile(rf"(?<=\s)({_WORDS}{{1,3}})(?=\.?\s*$|#)")
_ADVANTAGE_THEN_TEST = re.compile(rf"{ADVANTAGE.pattern}\s*(?={COMPARISON}(?!a?:))")
_NAME = re.compile(r"\{([^{}]*)\}")
_KEY = re.compile(r"[^\W_]+(?:_[^\W_]+)*")
_TAG = re.compile(r"\[([^\[\]]*)\]")
_NOTATION = re.compile(rf"(?:[-+*/]\s*[0-9]|[-+*/\s]*{DICE.pattern})[-+*/0-9d\s]*|{ADVANTAGE.pattern}")
# Not a count, nor the start of a server's emoji.
_TEST = re.compile(rf"(?!>>|<<|<a?:){COMPARISON}")
_KEPT_D20 = {"adv": re.compile(r"2d20(?:kh?(?!l)|[dp]l?(?!h))"), "dis": re.compile(r"2d20(?:kl|[dp]h)")}


def parse_bare(text: str) -> Expression:
    """The tree for a roll with nothing pasted round it. A refusal's fixes are still unchecked."""
    parser = _Parser(text)
    repeats, body, target = parser.roll()
    if not parser.dice_written and not target:
        _check_not_a_number(parser, body)
    label = ""
    if parser.next or parser.asked:
        ending = read_ending(parser)
        label = ending.label
        if parser.asked and ending.advantage:
            raise parser.error(ONE_ADVANTAGE, ending.advantage_at)
        _, advantage, advantage_at = parser.asked or ending
        if advantage:
            # Reading again is simpler than rebuilding a frozen tree around one of its leaves.
            parser = _Parser(text, Keep(1, highest=advantage == "adv"))
            repeats, body, target = parser.roll()
            if parser.advantage and not _KEPT_D20[advantage].search(parser.text, 0, advantage_at):
                raise parser.error(
                    f"{advantage} needs a single d20, as in d20+5 {advantage}. For other dice, write "
                    "2d6kh1 or 2d6kl1. To keep the word as a label, put a # before it.",
                    advantage_at,
                    parser.replacing(parser.at, parser.at, " # "),
                )
            if parser.advantage and ending.advantage:  # the words only describe the dice
                label = text[parser.at :].strip()
    if parser.dice_written * repeats > limits.MAX_DICE:
        raise DiceError(limits.TOO_MANY_DICE)
    return Expression(body, target, repeats, label, tuple(parser.names))


def _check_not_a_number(parser: "_Parser", body: Node) -> None:
    """Refuse `20`, `+5` and `3#sword`, whose results would look like rolls."""
    number = body.operand if isinstance(body, Negative) else body
    if not isinstance(number, int) or not 0 < number <= limits.MAX_SIDES:
        return
    if parser.next == "#" and parser.after_space():
        return
    start = parser.text.index("#") + 1 if _REPEATS.match(parser.text) else 0
    written = parser.text[start:].lstrip()
    at = parser.end - len(written)
    if parser.next == "#":
        raise parser.error(
            f"Dice or a macro of yours should follow the #, as in {number}#d20.", parser.at + 1
        )
    if written[0] in "+-" and DICE.search(written.partition("#")[0]):
        raise parser.error(BONUS_THEN_DICE, at)
    if spaced := parser.sees(_SPACED_DIE):
        fix = parser.replacing(at, spaced.end(), f"{number}d")
        raise parser.error("Dice have no space inside: 2d6.", parser.at, fix)
    read_ending(parser)  # a mistake there has a better hint
    fix = parser.replacing(at, at, "d20" if written[0] in "+-" else "d")
    raise parser.error("A number alone rolls no dice.", at, fix)


def _addends(node: Node, at: int) -> list[Step]:
    if isinstance(node, Chain) and node.steps[0].operator in ("+", "-"):
        return [Step("+", node.first, at), *node.steps]
    return [Step("+", node, at)]


def _with_tag(node: Node, tag: str) -> Node:
    """`node` with a tag on its last term."""
    if isinstance(node, Chain):
        *steps, last = node.steps
        return Chain(node.first, (*steps, replace(last, operand=_with_tag(last.operand, tag))))
    if isinstance(node, Negative):
        return Negative(_with_tag(node.operand, tag))
    return Tagged(node.operand, (*node.tags, tag)) if isinstance(node, Tagged) else Tagged(node, (tag,))


class _Parser(Cursor):
    __slots__ = ("advantage", "asked", "depth", "dice_written", "names", "next")

    def __init__(self, typed: str, advantage: Keep | None = None) -> None:
        Cursor.__init__(self, typed)
        self.advantage = advantage
        self.asked: Ending | None = None
        """The advantage that was written before the test."""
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
        if self.next.isalpha():
            body = self._described(body)
            if asked := self.take(_ADVANTAGE_THEN_TEST):
                self.asked = Ending("", advantage_of(asked), asked.start())
        if not (self.next and (found := self.take(_TEST))):
            return repeats, body, None
        target = Target(plain_comparison(found[0]), self._sum())
        self._check_not_a_count(body, target, found.start())
        return repeats, body, target

    def _described(self, body: Node) -> Node:
        """Read on through `d8 slashing + 2d6 fire`, where the words tag the term before them."""
        start = self.at
        while (found := self.sees(_WORDS_THEN_MORE)) and only_words(found[1].strip()):
            if self.at == start and not DICE.match(self.text, found.end()):
                break
            body = self._described_by(body, found)
            first, *steps = _addends(body, found.end(1)) + _addends(self._sum(), found.end(1))
            body = Chain(first.operand, tuple(steps))
        if self.at > start and (found := self.sees(_LAST_WORDS)) and only_words(found[1].strip()):
            body = self._described_by(body, found)
        self.next = self.peek()
        return body

    def _described_by(self, node: Node, found: re.Match[str]) -> Node:
        self.at = found.end()
        words = " ".join(self.typed[found.start(1) : found.end(1)].split()).rstrip(",")
        return _with_tag(node, words) if words else node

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
        self.next = self.text[self.at : self.at + 1]
        if self.next.isspace():
            self.next = self.peek()
        if self.next == "[":
            node = Tagged(node, self._tags())
            self.next = self.peek()
        return Negative(node) if signs and signs.count("-") % 2 else node

    def _bracketed_term(self) -> Node:
        start = self.at
        operand = self._bracketed()
        if operand is None:
            raise missing_value(self)
        if isinstance(operand, Group) and len(operand.members) > 1:
            return self._set(operand)
        die = self.take(_DIE)
        return self._dice(operand, die[1], start) if die else operand

    def _bracketed(self) -> Group | Name | None:
        char = self.text[self.at : self.at + 1]
        if char == "(":
            return self._group()
        if char == "{":
            return self._group("}") if self.sees(_BRACED_SET) else self._name()
        return self._rounded(found[1]) if (found := self.take(_ROUNDING)) else None

    def _rounded(self, rounding: str) -> Group:
        """Totals are whole at every step, so only a division that comes last can be rounded as asked."""
        group = self._group()
        inner = group.members[0]
        divisions = self.text.count("/", group.at, self.at)
        if divisions == 1 and isinstance(inner, Chain) and inner.steps[-1].operator == "/":
            last = replace(inner.steps[-1], operator=DIVIDE_UP if rounding == "ceil" else "/")
            inner, divisions = Chain(inner.first, (*inner.steps[:-1], last)), 0
        if divisions or len(group.members) > 1:
            raise self.error(f"{rounding} takes one division, at its end: {rounding}((d6+1)/2).", group.at)
        return replace(group, members=(inner,), rounding=rounding)

    def _group(self, closer: str = ")") -> Group:
        start = self.at
        self.depth += 1
        if self.depth > limits.MAX_BRACKETS:
            raise self.error(limits.TOO_DEEP)
        members: list[Node] = []
        while not members or self.next == ",":
            self.at += 1
            members.append(self._sum())
        if not self.next:
            raise self.error(
                f"This bracket is never closed. Add a {closer} after it.", start, self.typed + closer
            )
        if self.next != closer:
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
            if _NOTATION.fullmatch(inside := found[1].strip()):
                sign = "+" if DICE.match(inside) else ""
                fix = self.replacing(start, self.at, f" {sign}{inside} ")
                raise self.error("A tag is only text, so this would not be applied.", start, fix)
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
        counts = counts_for(target.comparison, number, dice.sides)
        roll = self.typed[:at].rstrip()
        raise self.error(
            f"A comparison tests the total, and {'every' if passing else 'no'} total passes this one. "
            f"To count dice, write {dice.count}d{dice.sides}{counts[0]}.",
            at,
            *(f"{amended(roll, count)} {self.typed[self.at :]}" for count in counts),
        )
