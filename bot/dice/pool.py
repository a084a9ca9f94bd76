"""Dice on the table, and what each modifier does to them."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from bot.dice.tree import Clamp, Count, Explode, Keep, Modifier, Reroll


@dataclass(slots=True)
class Die:
    """One die, or one member of a set, as the modifiers leave it."""

    value: int
    natural: int
    kept: bool = True
    exploded: bool = False
    added: tuple[int, ...] = ()
    """The faces that a compounding explosion added into this die."""


class Pool(NamedTuple):
    """What one dice term or set showed."""

    faces: range | None
    """The faces of its dice, or None for a set."""
    first: list[int]
    """The first throw, which is the whole story if there are no modifiers."""
    modified: list[Die] | None = None
    counts: tuple[Count, ...] = ()

    @property
    def dice(self) -> list[Die]:
        return [Die(face, face) for face in self.first] if self.modified is None else self.modified


def modify(dice: list[Die], modifier: Modifier, faces: range, throw: Callable[[], int]) -> list[Die]:
    """The pool after `modifier`. Dropped dice stay in it, and a new die follows the one that caused it."""
    if isinstance(modifier, Keep):
        _keep(dice, modifier)
    elif isinstance(modifier, Clamp):
        for die in dice:
            if die.kept:
                die.value = modifier.apply(die.value)
    elif isinstance(modifier, Reroll):
        return _reroll(dice, modifier, throw)
    elif modifier.compound:
        _compound(dice, modifier, faces, throw)
    else:
        return _explode(dice, modifier, faces, throw)
    return dice


def _keep(dice: list[Die], keep: Keep) -> None:
    # Best first, and the sort is stable, so among equals it is the later die that goes.
    favours_high = keep.highest != keep.drop
    ranked = sorted([die for die in dice if die.kept], key=attrgetter("value"), reverse=favours_high)
    window = keep.window(len(ranked))
    for die in ranked[window.stop - window.start :]:
        die.kept = False


def _reroll(dice: list[Die], reroll: Reroll, throw: Callable[[], int]) -> list[Die]:
    pool = []
    for die in dice:
        pool.append(die)
        while pool[-1].kept and reroll.when.matches(pool[-1].value):
            pool[-1].kept = False
            face = throw()
            pool.append(Die(face, face))
            if reroll.once:
                break
    return pool


def _explode(dice: list[Die], explode: Explode, faces: range, throw: Callable[[], int]) -> list[Die]:
    when = explode.trigger(faces)
    pool = []
    for die in dice:
        pool.append(die)
        while pool[-1].kept and when.matches(pool[-1].value):
            pool[-1].exploded = True
            face = throw()
            pool.append(Die(face, face))
    return pool


def _compound(dice: list[Die], explode: Explode, faces: range, throw: Callable[[], int]) -> None:
    when = explode.trigger(faces)
    for die in dice:
        if die.kept and when.matches(die.value):
            added = [throw()]
            while when.matches(added[-1]):
                added.append(throw())
            die.exploded = True
            die.added = tuple(added)
            die.value += sum(added)
