"""Refusals: what is wrong with a roll, and where."""

import unicodedata

_EXCERPT = 38


class DiceError(Exception):
    """A roll that cannot be made. The message is plain text for the person who typed it."""

    def __init__(self, message: str, pointer: str = "") -> None:
        super().__init__(message)
        self.pointer = pointer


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
