"""Users' text: tidying it, showing it as it was typed, and matching names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

from bot.dice.text import escape_markdown
from bot.model import limits

escape = escape_markdown

_JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of several scripts
_SEPARATORS = re.compile(r"[\s_'’‘`\"“”/.,()-]+")


def tidy(text: str) -> str:
    """One line, single-spaced, without control characters."""
    if not text.isprintable():
        text = "".join(
            c
            for c in text
            if c.isspace() or c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
        )
    return " ".join(text.split())


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip("\\") + "…"


def quoted(typed: str) -> str:
    return f"“{escape(clip(tidy(typed), 60))}”"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def fold(name: str) -> str:
    """What two spellings of one name have in common: no case, spacing, punctuation or leading "the"."""
    # A command folds every name that it might mean, often twice. Longer text would make the cache large.
    return _fold(name) if len(name) <= limits.NAME else _fold.__wrapped__(name)


@lru_cache(maxsize=4096)
def _fold(name: str) -> str:
    folded = tidy(unicodedata.normalize("NFKC", name)).casefold().removeprefix("the ")
    return _SEPARATORS.sub("", folded) or folded


def without_remark(typed: str) -> str:
    """Some clients submit a suggestion's label, "name · remark", in place of its value."""
    return typed.partition(" · ")[0]


def match(typed: str, names: Iterable[str]) -> str | None:
    names = list(names)
    if typed in names:
        return typed
    wanted = fold(without_remark(typed))
    return next((name for name in names if fold(name) == wanted), None)


def nearest(typed: str, names: Iterable[str]) -> str | None:
    folded = {fold(name): name for name in names}
    wanted = fold(clip(typed, 100))
    # Sorted, so that a tie does not depend on the order of the names.
    if best := process.extractOne(wanted, sorted(folded, reverse=True), scorer=fuzz.ratio, score_cutoff=72):
        return folded[best[0]]
    close = [
        name for name in folded if min(len(wanted), len(name)) > 2 and (wanted in name or name in wanted)
    ]
    return folded[close[0]] if close else None
