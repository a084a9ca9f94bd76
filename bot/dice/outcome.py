"""What one roll of an expression showed.

These are made on every roll, and freezing a dataclass triples the cost of making one.
"""

from dataclasses import dataclass

from bot.dice.tree import Count


@dataclass(slots=True)
class Die:
    """One die, or one member of a set, as the modifiers leave it."""

    value: int
    natural: int
    kept: bool = True
    exploded: bool = False
    added: tuple[int, ...] = ()
    """The faces that a compounding explosion added into this die."""


@dataclass(slots=True)
class Throw:
    """Dice with no modifiers, which need no more than their values."""

    faces: range
    values: list[int]


@dataclass(slots=True)
class Pool:
    """Dice with modifiers, or a set, which has no faces."""

    faces: range
    dice: list[Die]
    counts: tuple[Count, ...]


@dataclass(slots=True)
class Lookup:
    """A number that was taken from the sheet."""

    number: int


# A string is a tag, which can be escaped only once it is known where the text is going.
Note = Throw | Pool | Lookup | str


@dataclass(slots=True)
class Outcome:
    total: int
    notes: list[Note]
    """One for each gap in the expression's template, in order."""
    target: "Outcome | None" = None
    verdict: bool | None = None
    number: int = 0
    """Its place among repeated rolls, from 1. A single roll has none."""
