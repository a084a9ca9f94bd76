"""What follows the expression: a label, `adv` or `dis`, or a mistake that deserves a hint."""

import re
from typing import NamedTuple

from bot.dice.errors import DiceError
from bot.dice.syntax.cursor import COMPARISON, Cursor
from bot.dice.syntax.modifiers import SPACED_MODIFIERS

_TIMES_X = re.compile(r"x\s*(?:[0-9({]|d[0-9%])")
_ANOTHER_TERM = re.compile(r"[0-9({]|d[0-9]+\b|d%|df\s*$")
_DECIMAL = re.compile(r"\.[0-9]")
_COMPARISON = re.compile(COMPARISON)
_FIRST_ADVANTAGE = re.compile(r"(adv|dis)(?:\s+|$|(?=#))")
_LAST_ADVANTAGE = re.compile(r"(?<=\s)(adv|dis)\s*$")
# Between digits, - and / are a range or a fraction ("1/2 on a save"), not arithmetic.
_BONUS = re.compile(rf"(?:[+*]|(?<![0-9])[-/]|{COMPARISON})[\s(]*(?:[0-9]|d[0-9%]|df\b)|\{{")


class Ending(NamedTuple):
    label: str = ""
    advantage: str = ""
    advantage_at: int = 0


def read_ending(cursor: Cursor) -> Ending:
    char = cursor.peek()
    if char == "#":
        return Ending(cursor.typed[cursor.at + 1 :].strip())
    begins_label = char.isalpha() and (cursor.after_space() or cursor.sees(_FIRST_ADVANTAGE))
    if not begins_label or any(map(cursor.sees, (_TIMES_X, _ANOTHER_TERM, SPACED_MODIFIERS))):
        raise unexpected(cursor)

    # Whatever follows a # is free text: no word there is a bonus or an advantage.
    words_end = _next_hash(cursor)
    if bonus := _BONUS.search(cursor.text, cursor.at, words_end):
        raise cursor.error(
            "The label would swallow this part of the roll. Put the numbers first, as in d20+5 attack, "
            "or begin the label with # to keep it as text.",
            bonus.start(),
        )
    first = cursor.take(_FIRST_ADVANTAGE)
    last = _LAST_ADVANTAGE.search(cursor.text, cursor.at, words_end)
    if first and (second := last or cursor.sees(_FIRST_ADVANTAGE)):
        raise cursor.error("Give one adv or dis. If they cancel out, leave out both.", second.start())

    label = cursor.typed[cursor.at :]
    if last:
        label = cursor.typed[cursor.at : last.start()] + cursor.typed[words_end:]
    elif cursor.at == words_end:
        label = label[1:]
    found = first or last
    return Ending(label.strip(), found[1], found.start()) if found else Ending(label.strip())


def _next_hash(cursor: Cursor) -> int:
    at = cursor.text.find("#", cursor.at)
    return len(cursor.text) if at < 0 else at


def unexpected(cursor: Cursor) -> DiceError:
    """The refusal for whatever stands where an operator or the end was due."""
    char = cursor.peek()
    if cursor.sees(_TIMES_X):
        message = (
            "x means times, explode or repeat, depending on the bot. "
            "Write 2d6*2 to multiply, 2d6! to explode, or 3#2d6 to repeat."
        )
    elif cursor.sees(_ANOTHER_TERM):
        message = (
            "An operator or # is missing. Write d20+5 to add, 6#4d6 to repeat, or d20 # 5 for a label. "
            "Dice have no space inside: 2d6."
        )
    elif cursor.sees(_DECIMAL):
        message = "Only whole numbers work. For one and a half times, write *3/2."
    elif char == "!":
        message = "! explodes dice only when it is attached to them, as in 3d6!+2."
    elif cursor.sees(SPACED_MODIFIERS):
        message = "A modifier goes straight after its dice or set, as in 4d6kh3+2 or (d6, d8)kh1."
    elif cursor.sees(_COMPARISON):
        message = "A roll takes one test, at its end and outside brackets, as in 3d6+1 <= 12."
    elif char == ")":
        message = "This bracket was never opened. Remove it, or add a ( before it."
    elif char == ",":
        message = "A set needs brackets, as in (d6, d8)kh1. For separate rolls, write 2#d6."
    else:
        message = "This is not dice notation. Try something like 2d6+3, and put a # before a label."
    return cursor.error(message)
