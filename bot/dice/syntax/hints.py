"""Refusals for text that the grammar has no place for, with what it may have meant."""

import re

from bot.dice.errors import DiceError
from bot.dice.syntax.cursor import COMPARISON, DIE_LETTER, Cursor
from bot.dice.syntax.fixes import amended
from bot.dice.syntax.modifiers import SPACED_MODIFIERS
from bot.dice.syntax.words import BONUS, DICE, LETTER, NUMBERS

BONUS_THEN_DICE = "A bonus needs its die. For an attack and its damage, write d20+5 to hit; d8+3 damage."

TIMES_X = re.compile(r"x\s*(?=[0-9({]|d[0-9%])")
ANOTHER_TERM = re.compile(rf"[0-9({{]|{DIE_LETTER}[0-9]+\b|d%|df\s*$")

_DECIMAL = re.compile(r"\.[0-9]")
_COMPARISON = re.compile(COMPARISON)
_COUNT = re.compile(r"(tl|<<|t|>>)\s*([0-9]+)")
_NUMBER = re.compile(r"[0-9]+(?![\w%])")
_SO_MANY_TIMES = re.compile(r"([0-9]+)\s*(?:times|x)\b")
_LETTER = re.compile(LETTER)


def missing_value(cursor: Cursor) -> DiceError:
    """The refusal for whatever stands where a number or dice were due."""
    if not cursor.text.strip():
        return cursor.error("There is nothing to roll. Try d20 or 2d6+3.")
    at = cursor.at
    before, after = cursor.typed[:at].strip(), cursor.typed[at:]
    if cursor.text[at - 1 : at + 1] == "//":
        return cursor.error(
            "Write a single /, which already rounds down.", at, cursor.replacing(at, at + 1, "")
        )
    if not cursor.peek():
        message = "The roll stops short. Finish it with a number or dice, as in 2d6+3."
        return cursor.error(message, at, before[:-1])
    fixes = []
    if not before and (dice := DICE.search(cursor.text)) and dice.start() > at:
        words, roll = cursor.text[: dice.start()].strip(), cursor.typed[dice.start() :]
        if words in NUMBERS:
            fixes.append(NUMBERS[words] + "#" * roll[0].isdigit() + roll)
        elif BONUS.search(words):
            return cursor.error(BONUS_THEN_DICE, at)
        else:
            fixes.append(f"{roll} {cursor.typed[: dice.start()]}")
    elif cursor.text[:at].rstrip().endswith(" -") and cursor.sees(_LETTER):
        fixes.append(f"{before[:-1]} {after}")
    return cursor.error(
        "A number or dice should come here, as in 2d6+3. A label goes after the roll.", at, *fixes
    )


def unexpected(cursor: Cursor) -> DiceError:
    """The refusal for whatever stands where an operator or the end was due."""
    char = cursor.peek()
    before, after = cursor.typed[: cursor.at].strip(), cursor.typed[cursor.at :]
    fixes = []
    if times := cursor.sees(TIMES_X):
        if before.isdigit():
            fixes = [f"{before}{sign}{cursor.typed[times.end() :]}" for sign in "#*"]
        elif number := _NUMBER.match(cursor.text, times.end()):
            rest = cursor.typed[number.end() :]
            fixes = [amended(before, form) + rest for form in (f"*{number[0]}", f"{number[0]}#")]
        message = (
            "x means times, explode or repeat, depending on the bot. "
            "Write 2d6*2 to multiply, 2d6! to explode, or 3#2d6 to repeat."
        )
    elif cursor.sees(ANOTHER_TERM):
        if repeats := cursor.sees(_SO_MANY_TIMES):
            fixes = [amended(before, f"{repeats[1]}#") + cursor.typed[repeats.end() :]]
        elif not before.isdigit():
            fixes = [f"{before}+{after}"]
        elif char == "(":
            fixes = [f"{before}*{after}", after]
        else:
            fixes = [before + after] * char.isalpha() + [f"{before}#{after}"]
        message = (
            "An operator or # is missing. Write d20+5 to add, 6#4d6 to repeat, or d20 # 5 for a label. "
            "Dice have no space inside: 2d6."
        )
    elif cursor.sees(_DECIMAL):
        message = "Only whole numbers work. For one and a half times, write *3/2."
    elif char == "!":
        fixes = [amended(before, "!") + after[1:]]
        message = "! explodes dice only when it is attached to them, as in 3d6!+2."
    elif modifiers := cursor.sees(SPACED_MODIFIERS):
        rest = cursor.typed[modifiers.end() :]
        fixes = [amended(before, modifiers[0]) + rest]
        if count := _COUNT.fullmatch(modifiers[0]):
            fixes.insert(0, f"{before} {'<=' if count[1] in ('tl', '<<') else '>='} {count[2]}{rest}")
        message = "A modifier goes straight after its dice or set, as in 4d6kh3+2 or (d6, d8)kh1."
    elif cursor.sees(_COMPARISON):
        message = "A roll takes one test, at its end and outside brackets, as in 3d6+1 <= 12."
    elif char == ")":
        message = "This bracket was never opened. Remove it, or add a ( before it."
    elif char == ",":
        message = "A set needs brackets, as in (d6, d8)kh1. For separate rolls, write d6; d8."
    elif char == ";":
        message = "These are several rolls, and only one fits here. Give them one at a time."
    else:
        message = "This is not dice notation. Try something like 2d6+3, and put a # before a label."
    return cursor.error(message, cursor.at, *fixes)
