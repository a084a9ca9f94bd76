"""What each modifier does to the dice on the table."""

from collections.abc import Callable
from operator import attrgetter

from bot.dice.outcome import Die
from bot.dice.tree import Clamp, Explode, Keep, Modifier, Reroll

Thrower = Callable[[range, int], list[int]]

_VALUE = attrgetter("value")


def modify(dice: list[Die], modifier: Modifier, faces: range, throw: Thrower) -> list[Die]:
    """The pool after `modifier`. Dropped dice stay in it, and a new die follows the one that caused it."""
    if isinstance(modifier, Keep):
        _keep(dice, modifier)
    elif isinstance(modifier, Clamp):
        for die in dice:
            if die.kept:
                die.value = modifier.apply(die.value)
    elif isinstance(modifier, Reroll):
        return _reroll(dice, modifier, faces, throw)
    elif modifier.compound:
        _compound(dice, modifier, faces, throw)
    else:
        return _explode(dice, modifier, faces, throw)
    return dice


def _keep(dice: list[Die], keep: Keep) -> None:
    # Best first, and the sort is stable, so among equals it is the later die that goes.
    ranked = [die for die in dice if die.kept]
    ranked.sort(key=_VALUE, reverse=keep.highest != keep.drop)
    for die in ranked[keep.survivors(len(ranked)) :]:
        die.kept = False


def _reroll(dice: list[Die], reroll: Reroll, faces: range, throw: Thrower) -> list[Die]:
    pool = []
    for die in dice:
        pool.append(die)
        while pool[-1].kept and reroll.when.matches(pool[-1].value):
            pool[-1].kept = False
            face = throw(faces, 1)[0]
            pool.append(Die(face, face))
            if reroll.once:
                break
    return pool


def _explode(dice: list[Die], explode: Explode, faces: range, throw: Thrower) -> list[Die]:
    when = explode.trigger(faces)
    pool = []
    for die in dice:
        pool.append(die)
        while pool[-1].kept and when.matches(pool[-1].value):
            pool[-1].exploded = True
            face = throw(faces, 1)[0]
            pool.append(Die(face, face))
    return pool


def _compound(dice: list[Die], explode: Explode, faces: range, throw: Thrower) -> None:
    when = explode.trigger(faces)
    for die in dice:
        if die.kept and when.matches(die.value):
            added = [*throw(faces, 1)]
            while when.matches(added[-1]):
                added += throw(faces, 1)
            die.exploded = True
            die.added = tuple(added)
            die.value += sum(added)
