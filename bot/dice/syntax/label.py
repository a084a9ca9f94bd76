"""What follows the expression: a label, which may ask for advantage and may hide nothing else."""

import re
import unicodedata
from typing import NamedTuple

from bot.dice.errors import DiceError
from bot.dice.syntax.cursor import COMPARISON, Cursor
from bot.dice.syntax.fixes import amended, without
from bot.dice.syntax.hints import ANOTHER_TERM, TIMES_X, unexpected
from bot.dice.syntax.modifiers import SPACED_MODIFIERS
from bot.dice.syntax.words import (
    ADVANTAGE,
    BEGINS_A_ROLL,
    BONUS,
    DICE,
    LETTER,
    ORDINAL,
    advantages,
    find_rule,
    searchable,
)

ONE_ADVANTAGE = "Give one adv or dis. If they cancel out, leave out both."

_SEPARATOR = re.compile(r"[.。]+(?:\s+|$)|[,;]\s*|:\s+|(?<=\s)!\s+(?=\S)")
_OPENING = re.compile(rf"{ORDINAL}|\(\s*(?:{ORDINAL}|[^-+\d\s({{])|[\"'“‘„«「¿¡]|<a?:\w+:[0-9]+>|:\w+:")
_VALUE = r"(?:[0-9]*d(?:[0-9]+|%|f\b)[a-z0-9!]*|[0-9]+(?![.\w])|\{[^{}]*\}|\([^()]*\))"
_ARITHMETIC = re.compile(rf"(?:[-+*/]|{COMPARISON})?\s*{_VALUE}(?:\s*[-+*/]\s*{_VALUE})*")
_JOINING_WORD = re.compile(r"(?:\b(and|plus|add|with|minus|less)|&)?\s*$")
_NEXT_ROLL = re.compile(r"(?:[,.]|\bthen|\bor|\bvs\.?)\s*$")
_MULTIPLE = re.compile(r"\b(?:double|triple|super|elven)[-\s]+$")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\w\s*$"), re.compile(rf"\s*{LETTER}")


class Ending(NamedTuple):
    label: str = ""
    advantage: str = ""
    advantage_at: int = 0


def advantage_of(found: re.Match[str]) -> str:
    return "dis" if found["word"].startswith("dis") else "adv"


def read_ending(cursor: Cursor) -> Ending:
    if cursor.peek() == "#":
        return Ending(cursor.typed[cursor.at + 1 :].strip())
    roll_end = cursor.at
    separator = cursor.take(_SEPARATOR)
    if not cursor.peek():
        return Ending()
    if separator and cursor.sees(BEGINS_A_ROLL):
        cursor.at = roll_end
        raise unexpected(cursor)
    if not (separator or _begins_label(cursor)):
        raise unexpected(cursor)
    return _Label(cursor, roll_end).read()


def _begins_label(cursor: Cursor) -> bool:
    char = cursor.peek()
    if cursor.sees(ADVANTAGE) or cursor.sees(_OPENING) or unicodedata.category(char) in ("So", "Cn"):
        return True
    if not (char.isalpha() and cursor.after_space()):
        return False
    return not any(map(cursor.sees, (TIMES_X, ANOTHER_TERM, SPACED_MODIFIERS)))


class _Label:
    """The words from the cursor to any #. Whatever follows that is free text."""

    def __init__(self, cursor: Cursor, roll_end: int) -> None:
        self.cursor = cursor
        self.start = cursor.at
        self.roll = cursor.typed[:roll_end].strip()
        end = cursor.end if (at := cursor.text.find("#", self.start)) < 0 else at
        self.typed, self.free = cursor.typed[self.start : end], cursor.typed[end:]
        self.words = searchable(self.typed)

    def read(self) -> Ending:
        self._refuse_notation()
        if not (asked := advantages(self.words)):
            return Ending(self._with_free_text(self.typed))
        found = asked[0]
        if len(asked) > 1:
            raise self.cursor.error(ONE_ADVANTAGE, self.start + asked[1].start())
        before, rest = self.words[: found.start()], without(self.typed, *found.span())
        if _MULTIPLE.search(before):
            raise self._refusal("Advantage rolls two dice. For three, write 3d20kh1.", found.start(), [])
        if not found["lead"] and _WORD_BEFORE.search(before) and _WORD_AFTER.match(self.words, found.end()):
            fix = f"{self.roll} {advantage_of(found)} {rest}"
            raise self._refusal("Put adv or dis first or last in the label.", found.start(), [fix])
        return Ending(self._with_free_text(rest), advantage_of(found), self.start + found.start())

    def _with_free_text(self, words: str) -> str:
        if not words.strip():
            return self.free[1:].strip()
        gap = "" if words == self.typed else " "
        return f"{words}{gap}{self.free}".strip()

    def _refuse_notation(self) -> None:
        for semicolon in re.finditer(";", self.words):
            if BEGINS_A_ROLL.match(self.words, semicolon.end()) or DICE.search(self.words, semicolon.end()):
                self.cursor.at = self.start + semicolon.start()
                raise unexpected(self.cursor)
        bonus, dice, rule = BONUS.search(self.words), DICE.search(self.words), find_rule(self.words)
        starts = [found.start() for found in (bonus, dice, rule and rule[0]) if found]
        if not starts:
            return
        if dice and dice.start() == min(starts):
            raise self._more_dice(dice.start())
        if bonus and bonus.start() == min(starts):
            raise self._bonus(bonus.start())
        assert rule, "one of the three came first"
        found, notations = rule
        if dice and dice.start() < found.end():  # "plus 2d6" is more dice, not plus 2
            raise self._more_dice(dice.start())
        phrase = self.typed[found.start() : found.end()]
        reason = (
            "would be only a label, and not applied" if notations else "looks like another bot's modifier"
        )
        fixes = [self._moved(notation, *found.span()) for notation in notations]
        raise self._refusal(f'"{phrase[:40]}" {reason}.', found.start(), fixes)

    def _bonus(self, at: int) -> DiceError:
        fixes = []
        if found := _ARITHMETIC.match(self.words, at):
            start, sign = self._joined(at) if found[0].startswith("{") else (at, "")
            fixes.append(self._moved(sign + found[0], start, found.end()))
        return self._refusal(
            "The label would swallow this part of the roll. Put the numbers first, as in d20+5 attack, "
            "or begin the label with # to keep it as text.",
            at,
            fixes,
        )

    def _more_dice(self, at: int) -> DiceError:
        start, sign = self._joined(at)
        found = _ARITHMETIC.match(self.words, at)
        fixes = [self._moved(sign + found[0], start, found.end())] if found else []
        if parting := _NEXT_ROLL.search(self.words, 0, at):  # a sum is not what was meant
            start, fixes = parting.start(), []
        apart = " ".join(f"{self.roll} {self.typed[:start]}".split()) + f"; {self.typed[at:].strip()}"
        example = apart if len(apart) <= 100 else "d20; d8"
        message = f"The label would swallow these dice. Add them with +, or roll them apart: {example}."
        return self._refusal(message, at, fixes)

    def _joined(self, at: int) -> tuple[int, str]:
        """Where the word that joins the value at `at` to the roll begins, and the sign it stands for."""
        found = next(_JOINING_WORD.finditer(self.words, 0, at))
        return found.start(), "-" if found[1] in ("minus", "less") else "+"

    def _moved(self, notation: str, start: int, end: int) -> str:
        rest = without(self.typed, start, end).removeprefix("and ")
        return f"{amended(self.roll, notation)} {rest}"

    def _refusal(self, message: str, at: int, fixes: list[str]) -> DiceError:
        as_text = f"{self.roll} # {self.typed}{self.free}"
        return self.cursor.error(message, self.start + at, *(f"{fix} {self.free}" for fix in fixes), as_text)
