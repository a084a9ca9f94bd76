"""Finds the names of macros in what was typed."""

import re
from collections.abc import Iterable

from bot.dice.syntax.words import LETTER

# A hyphen before a number is a minus sign, so it counts.
_IGNORED = re.compile(rf"\s+|(?<={LETTER})[-_'’](?={LETTER})")
_NAME_END = re.compile(rf"[^\W_](?![^\W_]|['’]{LETTER})|[^\w\s]")


def _squeezed(name: str) -> str:
    return _IGNORED.sub("", name.casefold())


class MacroNames:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = {_squeezed(name): name for name in names}
        self.longest = max(map(len, self.names), default=0)

    def at(self, typed: str, start: int) -> tuple[str, int] | None:
        """The longest name that stands at `start`, whatever its case and spacing, and where it ends."""
        best = None
        for found in _NAME_END.finditer(typed, start):
            key = _squeezed(typed[start : found.end()])
            if len(key) > self.longest:
                break
            if key in self.names:
                best = self.names[key], found.end()
        return best
