"""A place in the input."""

import re
import unicodedata

from bot.dice import limits
from bot.dice.errors import DiceError, point_at

COMPARISON = r"(?:<=|>=|==|[<>=≤≥])"
# German and Russian players write w, к or д.
DIE_LETTER = r"(?:d|[wкд](?=[0-9%]))"

_FULL_WIDTH_OFFSET = 0xFEE0
_SIGNS = dict(zip("−⁃˗➖➕﹢×✕✖∗÷➗≦⩽≧⩾КД\u200b\ufeff", "----++****//≤≤≥≥кд  ", strict=True))
_COMPARISON_SPELLINGS = {"≤": "<=", "≥": ">=", "==": "="}


def plain_comparison(spelling: str) -> str:
    return _COMPARISON_SPELLINGS.get(spelling, spelling)


def _fold(char: str) -> str:
    if "！" <= char <= "～":
        char = chr(ord(char) - _FULL_WIDTH_OFFSET)
    if char.isascii():
        return char.lower()
    return "-" if unicodedata.category(char) == "Pd" else _SIGNS.get(char, char)


def fold(typed: str) -> str:
    return typed.lower() if typed.isascii() else "".join(map(_fold, typed))


class Cursor:
    """Reads `text`, which is `typed` with case and look-alike characters folded away.

    Folding is one character for one, so a place means the same in both, and labels and tags are cut
    from `typed` untouched.
    """

    __slots__ = ("at", "end", "text", "typed")

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.lower() if typed.isascii() else fold(typed)
        self.at = 0
        self.end = len(typed)

    def peek(self) -> str:
        """Move past any spaces and give the next character, or "" at the end."""
        while self.at < self.end:
            if not (char := self.text[self.at]).isspace():
                return char
            self.at += 1
        return ""

    def after_space(self) -> bool:
        return self.text[self.at - 1 : self.at].isspace()

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def number(self, digits: str, at: int | None = None) -> int:
        """The value of the digits at `at`, or of those that were just taken."""
        if len(digits) > limits.MAX_DIGITS:
            raise self.error(limits.TOO_LARGE, self.at - len(digits) if at is None else at)
        return int(digits)

    def error(self, message: str, at: int | None = None, *fixes: str) -> DiceError:
        return DiceError(message, point_at(self.typed, self.at if at is None else at), fixes)

    def replacing(self, start: int, end: int, text: str) -> str:
        return self.typed[:start] + text + self.typed[end:]
