"""Corrected rolls for a refusal to offer. They are guesses until `parse` has checked them."""

import re

from bot.dice.syntax.cursor import COMPARISON, fold
from bot.dice.syntax.words import DICE

_POOL = re.compile(rf"{DICE.pattern}[a-z0-9!]*")
_COUNT = re.compile(r"[0-9]*")
_REPEATS = re.compile(r"(?:\s*[0-9]+\s*#)?")
_TEST = re.compile(rf"(?<![!<>a-z]){COMPARISON}(?![<>])|$")


def amended(roll: str, notation: str) -> str:
    """`roll` with a repeat count, a test, some arithmetic or a modifier put where it belongs."""
    roll, notation = roll.strip(), notation.strip()
    if notation.endswith("#"):
        return notation + roll
    if re.match(COMPARISON, notation):
        return f"{roll} {notation}"
    text = fold(roll)
    if notation[0] not in "+-*/":
        pools = list(_POOL.finditer(text))
        at = max(pools, key=lambda pool: int(_prefix(_COUNT, pool[0]) or 1)).end() if pools else len(roll)
        return roll[:at] + notation + roll[at:]
    start = len(_prefix(_REPEATS, text))
    end = next(_TEST.finditer(text)).start()
    body = roll[start:end].strip()
    if notation[0] in "*/" and re.search("[-+]", text[start:end]):
        body = f"({body})"
    return f"{roll[:start]}{body}{notation} {roll[end:]}".strip()


def counts_for(comparison: str, number: int, sides: int) -> list[str]:
    """The counts that a comparison could stand for. Some bots read > as "at least", and < as "at most"."""
    word = "tl" if comparison.startswith("<") or (comparison, number) == ("=", 1) else "t"
    strict = number + {">": 1, "<": -1}.get(comparison, 0)
    return [f"{word}{face}" for face in dict.fromkeys((strict, number)) if 1 <= face <= sides]


def without(words: str, start: int, end: int) -> str:
    """`words` less one phrase, and less the punctuation that set it apart."""
    before, after = words[:start].rstrip(), words[end:].lstrip()
    if before[-1:] + after[:1] in ("()", '""', "“”", "[]"):
        before, after = before[:-1], after[1:]
    before, after = before.rstrip(" ,;:-"), after.lstrip(" ,;:.!-")
    gap = "" if before.endswith("(") or after.startswith(")") else " "
    return f"{before}{gap}{after}".strip()


def _prefix(pattern: re.Pattern[str], text: str) -> str:
    return found[0] if (found := pattern.match(text)) else ""
