"""Several rolls in one request, with a ; between them."""

import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType

from bot.dice import limits
from bot.dice.errors import DiceError, point_at
from bot.dice.syntax.macro_names import MacroNames
from bot.dice.syntax.pasted import COMMAND
from bot.dice.syntax.words import BEGINS_A_ROLL, DICE, searchable

_NO_MACROS: Mapping[str, str] = MappingProxyType({})
_CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"', "“": "”", "«": "»", "„": "“", "‘": "’", "'": "'"}
_REPEAT_COUNT = re.compile(rf"(?:{COMMAND.pattern})?(?:[^#]*[:)\"])?[\s`]*[0-9]+\s*#")


def split(text: str, macros: Mapping[str, str] = _NO_MACROS) -> list[str]:
    """The separate rolls in `text`. A ; that only words follow is part of a label."""
    if ";" not in text and "；" not in text:
        return [text]
    if len(text) > limits.MAX_CHARACTERS:
        raise DiceError(limits.TOO_LONG, point_at(text, limits.MAX_CHARACTERS))
    words, names = searchable(text), MacroNames(macros)
    spans: list[tuple[int, int]] = []
    for start, end in _clauses(words):
        if not words[start:end].strip():
            continue
        if spans and not _is_roll(text[start:end], words[start:end], names):
            start = spans.pop()[0]
        spans.append((start, end))
    if len(spans) > limits.MAX_ROLLS:
        raise DiceError(limits.TOO_MANY_ROLLS, point_at(text, spans[limits.MAX_ROLLS][0]))
    return [text[start:end].strip() for start, end in spans] or [text]


def _is_roll(typed: str, words: str, names: MacroNames) -> bool:
    return bool(BEGINS_A_ROLL.match(words) or DICE.search(words.partition("#")[0]) or names.at(typed, 0))


def _clauses(words: str) -> Iterator[tuple[int, int]]:
    """The stretches between each ; that is outside brackets, quotes and a # label."""
    start = 0
    closers: list[str] = []
    for at, char in enumerate(words):
        if closers and char == closers[-1]:
            closers.pop()
        elif char in _CLOSERS:
            # An apostrophe, an inch mark or a bracket that never closes encloses nothing.
            in_word = char in "'\"" and words[at - 1 : at].isalnum()
            if not in_word and _CLOSERS[char] in words[at + 1 :]:
                closers.append(_CLOSERS[char])
        elif closers:
            continue
        elif char == "#" and not _REPEAT_COUNT.fullmatch(words, start, at + 1):
            break
        elif char == ";":
            yield start, at
            start = at + 1
    yield start, len(words)
