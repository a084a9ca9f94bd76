"""The modifiers that follow dice or a set, in every accepted spelling."""

import re

from bot.dice.syntax.cursor import COMPARISON, Cursor, plain_comparison
from bot.dice.tree import Clamp, Condition, Count, Explode, Keep, Modifier, Reroll

# spelling: (highest, drop)
_KEEPS = {
    "kh": (True, False),
    "kl": (False, False),
    "k": (True, False),
    "dh": (True, True),
    "ph": (True, True),
    "dl": (False, True),
    "pl": (False, True),
    "d": (False, True),
}
# spelling: (comparison, points)
_COUNTS = {"t": (">=", 1), ">>": (">=", 1), "tl": ("<=", 1), "<<": ("<=", 1), "f": ("<=", -1)}
# Dice Maiden, where these two spellings come from, reads their number as a threshold.
_IMPLIED_COMPARISONS = {"ie": ">=", "ir": "<="}
# After a space, d4 and up are more likely to be dice that lack their plus sign.
_LARGEST_SPACED_DROP = 3
_ENDS_A_TERM = frozenset(["", *"+-*/,)}"])

_TAKES_NUMBER = r"k[hl]?|[dp][hl]|d(?=[0-9])|min?|max?|tl?|f|>>\s*|<<\s*"
_TAKES_CONDITION = r"!!?|i?e|ir|r[or]?"
_WORD = re.compile(f"{_TAKES_NUMBER}|{_TAKES_CONDITION}")
_DIGITS = re.compile(r"[0-9]+")
_THRESHOLD = re.compile(rf"(?:({COMPARISON})\s*)?([0-9]+)")
_REROLL_THRESHOLD = re.compile(rf"(?:\s*({COMPARISON})\s*)?([0-9]+)")
_LONE_COMPARISON = re.compile(rf"(?!>>|<<){COMPARISON}")

# What a word must be, from end to end, to count as modifiers after a space.
SPACED_MODIFIERS = re.compile(
    rf"(?!!)(?:(?:{_TAKES_NUMBER}|(?:{_TAKES_CONDITION})(?:\s*{COMPARISON}\s*)?)[0-9]+|!)++"
    r"(?=$|[-+*/,;)}\[#<>=≤≥\s]|\.(?![0-9]))"
)


def read_modifiers(cursor: Cursor, size: int | None) -> tuple[tuple[Modifier, ...], tuple[Count, ...]]:
    """Read the modifiers of a pool of `size` dice (None if it is not yet known).

    Counts come back apart because they score the finished pool, wherever they were written.
    """
    if cursor.peek() in _ENDS_A_TERM:
        return (), ()
    modifiers: list[Modifier] = []
    counts: list[Count] = []
    explodes = False
    while cursor.peek() not in _ENDS_A_TERM:
        start, spaced = cursor.at, cursor.after_space()
        if spaced and not cursor.sees(SPACED_MODIFIERS):
            break
        if not (found := cursor.take(_WORD)):
            break
        word = found[0].rstrip()
        modifier = _read_one(cursor, word, start)
        if isinstance(modifier, Count):
            counts.append(modifier)
            continue
        if isinstance(modifier, Explode):
            if explodes:
                raise cursor.error("Dice take one explosion. For several faces, write d6!>=5.", start)
            explodes, size = True, None
        elif isinstance(modifier, Keep) and word == "d":
            _check_bare_drop(cursor, modifier.number, size, spaced, start)
        modifiers.append(modifier)
    return tuple(modifiers), tuple(counts)


def _read_one(cursor: Cursor, word: str, start: int) -> Modifier | Count:
    if word in _KEEPS:
        if word == "k" and cursor.sees(_LONE_COMPARISON):
            raise cursor.error("k keeps a number of dice, as in 4d6k3. To count high dice, use t4.", start)
        digits = cursor.take(_DIGITS)
        return Keep(cursor.number(digits[0]) if digits else 1, *_KEEPS[word])
    if word in ("!", "!!", "e", "ie"):
        when = _read_condition(cursor, word, _THRESHOLD)
        if when is None and cursor.sees(_LONE_COMPARISON):
            raise cursor.error(
                "An explosion's threshold is a plain number, as in d10!>=9. "
                "To test the total, put a space before the comparison."
            )
        return Explode(when, word == "!!", start)
    if word in ("r", "ro", "rr", "ir"):
        return _read_reroll(cursor, word, start)
    if not (digits := cursor.take(_DIGITS)):
        raise cursor.error(
            f"{word} needs a number, as in 4d6{word}2. To begin a label, put a space before it.", start
        )
    number = cursor.number(digits[0])
    if word in _COUNTS:
        comparison, points = _COUNTS[word]
        return Count(Condition(comparison, number), points)
    return Clamp(number, floor=word.startswith("mi"))


def _read_condition(cursor: Cursor, word: str, pattern: re.Pattern[str]) -> Condition | None:
    if not (found := cursor.take(pattern)):
        return None
    comparison = plain_comparison(found[1]) if found[1] else _IMPLIED_COMPARISONS.get(word, "=")
    return Condition(comparison, cursor.number(found[2]))


def _read_reroll(cursor: Cursor, word: str, start: int) -> Reroll:
    when = _read_condition(cursor, word, _REROLL_THRESHOLD)
    if word == "r":
        which = "1" if when is None else f"{when.comparison}{when.number}".removeprefix("=")
        raise cursor.error(
            "r rerolls once in some bots and repeatedly in others. "
            f"Write ro{which} to reroll once, or rr{which} to reroll until it no longer matches.",
            start,
            *(cursor.replacing(start, cursor.at, spelling + which) for spelling in ("ro", "rr")),
        )
    if when is None:
        raise cursor.error(f"{word} needs the faces to reroll, as in {word}1 or {word}<3.", start)
    return Reroll(when, word == "ro", start)


def _check_bare_drop(cursor: Cursor, number: int, size: int | None, spaced: bool, start: int) -> None:
    """Refuse a `d8` that could as well be another die as "drop eight"."""
    drops_all = size is not None and number >= size
    if drops_all or (spaced and number > _LARGEST_SPACED_DROP):
        raise cursor.error(
            f"An operator is missing. Write + d{number} to add a die, or dl{number} to drop the lowest.",
            start,
            cursor.replacing(start, start, "+ " if spaced else "+"),
            cursor.replacing(start - spaced, start + 1, "dl"),
        )
