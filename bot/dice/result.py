"""What a request came to."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.dice.echo import echo
from bot.dice.outcome import Die, Outcome, Pool, Throw
from bot.dice.readings import other_reading
from bot.dice.text import MARKDOWN, PLAIN, Style, Template, write
from bot.dice.tree import FATE, Expression
from bot.dice.validation import FATE_FACES

TEXT_LIMIT = 1800


class Result:
    __slots__ = ("_outcomes", "_sort", "_template", "_tree", "_typed")

    def __init__(
        self, tree: Expression, template: Template, outcomes: Sequence[Outcome], typed: str, sort: bool
    ) -> None:
        self._tree = tree
        self._template = template
        self._outcomes = outcomes
        self._typed = typed
        self._sort = sort

    @property
    def total(self) -> int:
        """The total, or the sum of them if the roll was repeated."""
        return sum(self.totals)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple([outcome.total for outcome in self._outcomes])

    @property
    def verdicts(self) -> tuple[bool, ...]:
        """Whether each roll passed its test. Empty if there is no test."""
        return tuple([outcome.verdict for outcome in self._outcomes if outcome.verdict is not None])

    @property
    def label(self) -> str:
        """The label as it was typed, not escaped."""
        return self._tree.label

    @property
    def expression(self) -> str:
        return echo(self._tree)

    @property
    def other_reading(self) -> str:
        """Where bots differ, a plain sentence on the other meaning and how to type it. Otherwise ""."""
        return other_reading(self._tree, self._typed)

    @property
    def faces(self) -> Iterator[tuple[int, int]]:
        """The sides and natural face of every die drawn. A Fate die is drawn as a d3."""
        for outcome in self._outcomes:
            for faces, die in _dice(outcome):
                for value in (die.natural, *die.added):
                    yield len(faces), faces.index(value) + 1

    def text(self, limit: int = TEXT_LIMIT, escape: Callable[[str], str] | None = None) -> str:
        """Markdown without the label, within `limit` characters and with every total.

        `escape` replaces the built-in escaping of tags. Any result fits the default limit; one too
        small for the bare totals raises `ValueError`.
        """
        style = MARKDOWN if escape is None else replace(MARKDOWN, escape=escape)
        return write(self._tree, self._template, self._listed(), style, limit)

    def plain(self) -> str:
        """The label and every die, for a terminal."""
        return self._labelled(write(self._tree, self._template, self._listed(), PLAIN, sys.maxsize), PLAIN)

    def __str__(self) -> str:
        return self._labelled(self.text(), MARKDOWN)

    def __repr__(self) -> str:
        return f"<Result {self.plain()!r}>"

    def as_dict(self) -> dict[str, Any]:
        return {
            "expression": self.expression,
            "label": self.label,
            "total": self.total,
            "rolls": [
                {
                    "total": outcome.total,
                    "target": outcome.target.total if outcome.target else None,
                    "verdict": outcome.verdict,
                    "dice": [_die_data(faces, die) for faces, die in _dice(outcome)],
                }
                for outcome in self._outcomes
            ],
        }

    def _listed(self) -> Sequence[Outcome]:
        return sorted(self._outcomes, key=lambda outcome: -outcome.total) if self._sort else self._outcomes

    def _labelled(self, text: str, style: Style) -> str:
        if not self.label:
            return text
        gap = " " if len(self._outcomes) == 1 else "\n"
        return f"{style.escape(self.label)}:{gap}{text}"


def _dice(outcome: Outcome) -> Iterator[tuple[range, Die]]:
    """Every die that was rolled, with its faces, in the order of the text."""
    for note in outcome.notes:
        if isinstance(note, Throw):
            yield from ((note.faces, Die(value, value)) for value in note.values)
        elif isinstance(note, Pool) and note.faces:
            yield from ((note.faces, die) for die in note.dice)
    if outcome.target:
        yield from _dice(outcome.target)


def _die_data(faces: range, die: Die) -> dict[str, Any]:
    return {
        "sides": FATE if faces == FATE_FACES else len(faces),
        "natural": die.natural,
        "value": die.value,
        "kept": die.kept,
        "exploded": die.exploded,
    }
