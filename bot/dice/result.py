"""What a request came to."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.dice.checks import FATE_FACES
from bot.dice.echo import echo
from bot.dice.outcome import Outcome
from bot.dice.pool import Pool
from bot.dice.text import MARKDOWN, PLAIN, Style, Writer
from bot.dice.tree import FATE, Expression

TEXT_LIMIT = 1800


@dataclass(frozen=True, slots=True)
class Result:
    tree: Expression
    outcomes: Sequence[Outcome]
    numbers: Mapping[str, int]
    """The numbers that were taken from the sheet."""
    draws: Sequence[tuple[int, Sequence[int]]]
    """Each call to the source: the sides, and the faces that it gave."""

    @property
    def total(self) -> int:
        """The total, or the sum of them if the roll was repeated."""
        return sum(self.totals)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple([outcome.total for outcome in self.outcomes])

    @property
    def verdicts(self) -> tuple[bool, ...]:
        """Whether each roll passed its test. Empty if there is no test."""
        return tuple([outcome.verdict for outcome in self.outcomes if outcome.verdict is not None])

    @property
    def label(self) -> str:
        """The label as it was typed, not escaped."""
        return self.tree.label

    @property
    def expression(self) -> str:
        return echo(self.tree)

    @property
    def faces(self) -> Iterator[tuple[int, int]]:
        """The sides and natural face of every die drawn. A Fate die is drawn as a d3."""
        return ((sides, face) for sides, faces in self.draws for face in faces)

    def text(self, limit: int = TEXT_LIMIT, escape: Callable[[str], str] | None = None) -> str:
        """Markdown without the label, within `limit` characters and with every total.

        `escape` replaces the built-in escaping of tags. Any result fits the default limit; one too
        small for the bare totals raises `ValueError`.
        """
        return self._writer(MARKDOWN if escape is None else MARKDOWN._replace(escape=escape)).fit(limit)

    def plain(self) -> str:
        """The label and every die, for a terminal."""
        return self._labelled(self._writer(PLAIN).fit(sys.maxsize), PLAIN)

    def __str__(self) -> str:
        return self._labelled(self.text(), MARKDOWN)

    def as_dict(self) -> dict[str, Any]:
        return {
            "expression": self.expression,
            "label": self.label,
            "total": self.total,
            "rolls": [
                {
                    "total": outcome.total,
                    "target": outcome.target,
                    "verdict": outcome.verdict,
                    "dice": [die for pool in outcome.pools for die in _dice_data(pool)],
                }
                for outcome in self.outcomes
            ],
        }

    def _writer(self, style: Style) -> Writer:
        return Writer(self.tree, self.outcomes, self.numbers, style)

    def _labelled(self, text: str, style: Style) -> str:
        if not self.label:
            return text
        gap = " " if len(self.outcomes) == 1 else "\n"
        return f"{style.escape(self.label)}:{gap}{text}"


def _dice_data(pool: Pool) -> list[dict[str, Any]]:
    if pool.faces is None:
        return []
    sides = FATE if pool.faces == FATE_FACES else len(pool.faces)
    return [
        {
            "sides": sides,
            "natural": die.natural,
            "value": die.value,
            "kept": die.kept,
            "exploded": die.exploded,
        }
        for die in pool.dice
    ]
