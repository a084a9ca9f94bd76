import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.dice import Result
from bot.engine.rolls.mechanic import View
from bot.features.rolls.records import Audience, Macro
from bot.model import limits
from bot.model.facts import Facts, throws
from bot.model.messages import Card, Page, Tone
from bot.model.phrases import VERDICTS, dotted, lines, small, some, tone
from bot.model.text import bold, clip, escape

ROLL_TEXT = 1600  # leaves room in a message for what the log, a note or a reveal adds
_EMOJI = re.compile(r"(<a?:\w{2,32}:\d{1,20}>)")
NO_MACROS = "You have no macros here. `/macro save` makes one."


class Rolled(NamedTuple):
    """One of the rolls on a card."""

    result: Result
    label: str
    macro: str
    sheet_numbers: dict[str, int | float]
    typed_length: int


def _labels(*labels: str) -> str:
    """Users' words stay text, but a server's emoji shows as one."""
    pieces = _EMOJI.split(" · ".join(dict.fromkeys(filter(None, labels))))
    return " ".join(filter(None, (piece if n % 2 else escape(piece) for n, piece in enumerate(pieces))))


def _working(one: Rolled, room: int) -> str:
    result = one.result
    # Enough for a hundred dice or so. More would fill a phone's screen, so the list is shortened.
    try:
        text = result.text(min(450 + 60 * len(result.totals) + 2 * one.typed_length, room))
    except ValueError:  # too little even for the totals
        text = result.text()
    return lines(text, result.other_reading and small(escape(result.other_reading)))


def dice(name: str, title: Sequence[str], rolled: Sequence[Rolled]) -> View:
    if len(rolled) == 1:
        heading = dotted(bold(name), _labels(*title, rolled[0].label))
        body = [_working(rolled[0], ROLL_TEXT - len(heading))]
    else:
        heading, room = dotted(bold(name), _labels(*title)), ROLL_TEXT // len(rolled)
        own_labels = (_labels(one.macro * (one.macro not in title), one.label) for one in rolled)
        body = [
            dotted(label, _working(one, room - len(label)))
            for label, one in zip(own_labels, rolled, strict=True)
        ]
    verdicts = [passed for one in rolled for passed in one.result.verdicts]
    colour = tone(verdicts[0]) if len(set(verdicts)) == 1 else Tone.PLAIN
    return View(Card(lines(heading, *body), colour), _facts(rolled, verdicts))


def _facts(rolled: Sequence[Rolled], verdicts: Sequence[bool]) -> Facts:
    totals = [total for one in rolled for total in one.result.totals]
    numbers = {label: value for one in rolled for label, value in one.sheet_numbers.items()}
    numbers |= (
        {"total": totals[0]} if len(totals) == 1 else {f"total {n}": t for n, t in enumerate(totals, 1)}
    )
    purposes = ["roll"] if len(rolled) == 1 else [one.label or f"roll {n}" for n, one in enumerate(rolled, 1)]
    thrown = [
        throw for purpose, one in zip(purposes, rolled, strict=True) for throw in throws(purpose, one.result)
    ]
    return Facts(tuple(thrown), numbers, ", ".join([VERDICTS[not passed] for passed in verdicts]))


def receipt(name: str, title: Sequence[str], rolled: Sequence[Rolled]) -> str:
    labels = _labels(*title, *(one.label for one in rolled))
    return dotted(
        bold(name), labels or escape(clip("; ".join(one.result.expression for one in rolled), limits.LABEL))
    )


def macro(of: Macro, length: int = 1000) -> str:
    return dotted(bold(of.name), escape(clip(of.dice, length)), f"to {of.to}" * (of.to is not Audience.table))


def macro_saved(new: Macro, earlier: Macro | None) -> Page:
    replaced = f"It replaces {escape(clip(earlier.dice, 500))}" if earlier else ""
    return Page(lines(f"Saved {macro(new)}", replaced, "Roll it by name with `/roll`."), Tone.GOOD)


def macros_copied(macros: Sequence[Macro]) -> Page:
    return Page(f"Copied here: {some([each.name for each in macros], 20)}.", Tone.GOOD)


def macro_deleted(of: Macro) -> Page:
    return Page(f"Deleted {macro(of)}")
