"""Text that comes round a roll: a command, a code span, a stat block's average, a heading."""

import re

from bot.dice.syntax.cursor import fold
from bot.dice.syntax.words import BEGINS_A_ROLL, searchable

COMMAND = re.compile(r"[\s`]*+(?:[/!.$]r(?:oll)?(?![a-z])|roll\s)(?:\s*dice:)?")

_INLINE = re.compile(r"\[\[(?:/r(?:oll)?\s)?((?:[^\[\]]|\[[^\[\]]*\])*+)\]\]")
_AVERAGE = re.compile(
    r"(?<![\w.])([0-9]{1,6})\s+\(\s*([0-9]{1,4})d([0-9]{1,4})\s*(?:([-+])\s*([0-9]{1,4})\s*)?\)"
)
_HEADING = re.compile(r"\s*+(?:\(([^()#]+)\)(?!\s*[-+])|[\"“]([^\"“”#]+)[\"”]|([^:#;]+):)(?=\s*[-+({\w])")


def unwrap(typed: str) -> tuple[str, str]:
    """The roll with spaces in place of its wrapping, so that places stay the same, and its heading."""
    if command := COMMAND.match(fold(typed)):
        typed = _blank(typed, 0, command.end())
    if fold(typed).lstrip().startswith("`") or typed.rstrip().endswith("`"):
        typed = typed.replace("`", " ")
    heading = ""
    found = _HEADING.match(searchable(typed))
    if found and found.lastindex and not BEGINS_A_ROLL.match(found[found.lastindex]):
        heading = typed[found.start(found.lastindex) : found.end(found.lastindex)].strip()
        typed = _blank(typed, 0, found.end()).replace("`", " ")
    for inline in _INLINE.finditer(fold(typed)):
        typed = _unbracket(typed, *inline.span(), *inline.span(1))
    for average in _AVERAGE.finditer(fold(typed)):
        stated, count, sides, sign, bonus = average.groups("")
        # Any other number before a bracket might be meant to multiply it.
        if int(stated) == int(count) * (int(sides) + 1) // 2 + int(sign + bonus or 0):
            typed = _unbracket(typed, *average.span(), average.start(2), average.end() - 1)
    return typed, heading


def _blank(typed: str, start: int, end: int) -> str:
    return typed[:start] + " " * (end - start) + typed[end:]


def _unbracket(typed: str, start: int, end: int, inner_start: int, inner_end: int) -> str:
    """Leave the inside alone, in round brackets if an operator beside it could split it."""
    text = fold(typed)
    before, after = text[:start].rstrip(), text[end:].lstrip()
    bound = before.endswith(("-", "*", "/", "d")) or re.match(r"[*/]|d[0-9%]", after)
    left, right = "()" if bound else "  "
    inner = typed[inner_start:inner_end]
    return (
        typed[:start] + left.ljust(inner_start - start) + inner + right.rjust(end - inner_end) + typed[end:]
    )
