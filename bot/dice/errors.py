"""Refusals: what is wrong with a roll, and where."""

import unicodedata
from typing import Self

_EXCERPT = 38
_LONGEST_FIX_SHOWN = 150


class DiceError(Exception):
    """A roll that cannot be made. The message is plain text for the person who typed it.

    `fixes` are whole corrected rolls, the likeliest first.
    """

    def __init__(self, message: str, pointer: str = "", fixes: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.reason = message
        self.pointer = pointer
        self.fixes = fixes

    def offering(self, fixes: tuple[str, ...]) -> Self:
        """This refusal, with these fixes in place of any others, and shown in its message."""
        self.fixes = fixes
        shown = [fix if len(fix) <= _LONGEST_FIX_SHOWN else fix[:_LONGEST_FIX_SHOWN] + "…" for fix in fixes]
        self.args = (f"{self.reason} Did you mean {' or '.join(shown)}?" if fixes else self.reason,)
        return self


class MissingNumbers(DiceError):
    """The roll uses numbers that the sheet does not have."""

    def __init__(self, message: str, pointer: str = "", names: tuple[str, ...] = ()) -> None:
        super().__init__(message, pointer)
        self.names = names


def point_at(text: str, at: int) -> str:
    """Two lines for a fixed-width font: an excerpt of `text`, and a caret under `text[at]`."""
    start = max(0, min(at - _EXCERPT // 2, len(text) - _EXCERPT))
    end = start + _EXCERPT
    before = ("…" if start else "") + _one_line(text[start:at])
    after = _one_line(text[at:end]) + ("…" if end < len(text) else "")
    return f"{before}{after}\n{' ' * sum(map(_columns, before))}^"


def _one_line(text: str) -> str:
    # A backtick could close the code block that the pointer is shown in.
    return "".join(char if char.isprintable() else " " for char in text).replace("`", "'")


def _columns(char: str) -> int:
    if unicodedata.combining(char):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1
