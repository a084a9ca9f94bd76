"""Saying no: privately, with the cause and what to do instead."""

import re
import unicodedata
from collections.abc import Iterable

from bot.model import limits
from bot.model.messages import Row
from bot.model.text import bold, match, nearest, quoted, tidy


class Refusal(Exception):
    """Ends a turn with nothing changed. The message is markdown, for the one who asked."""

    def __init__(self, message: str, *rows: Row) -> None:
        super().__init__(message)
        self.rows = rows


def within(what: str, value: float | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,.15g}.")


def room_for(what: str, held: int, limit: int, remedy: str) -> None:
    if held >= limit:
        raise Refusal(f"The limit is {limit:,} {what}. {remedy}")


def short_text(what: str, typed: str, limit: int) -> str:
    text = tidy(typed)
    if len(text) > limit:
        raise Refusal(f"{what} can have {limit} characters at most; that has {len(text):,}. Shorten it.")
    return text


def new_name(what: str, typed: str) -> str:
    # " · " sets a remark apart from the name in a suggestion.
    name = short_text(what, typed, limits.NAME).replace(" · ", " - ")
    if not name.strip("\u200c\u200d "):
        raise Refusal(f"{what} cannot be blank. Type a word or two.")
    return name


def unknown(what: str, typed: str, names: Iterable[str], remedy: str) -> Refusal:
    near = nearest(typed, names)
    return Refusal(
        f"There is no {what} {quoted(typed)}. " + (f"Did you mean {bold(near)}?" if near else remedy)
    )


def one_of(what: str, typed: str, names: Iterable[str], remedy: str = "Pick one from the list.") -> str:
    names = list(names)
    if found := match(typed, names):
        return found
    raise unknown(what, typed, names, remedy)


def whole_number(what: str, typed: str) -> int:
    """A number from a form, where a phone's keyboard may have added its own touches."""
    text = unicodedata.normalize("NFKC", tidy(typed)).translate({ord("−"): "-", ord("–"): "-"})
    if found := re.fullmatch(r"([+-]?) ?(\d{1,9}) ?%?\.?", text):
        return int(found[1] + found[2])
    raise Refusal(f"{what} must be a whole number in digits, such as 12, not {quoted(typed)}.")
