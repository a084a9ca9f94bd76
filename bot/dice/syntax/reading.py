"""From text to a tree, or to a refusal whose fixes are known to parse."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from bot.dice import limits
from bot.dice.errors import DiceError, point_at
from bot.dice.syntax.cursor import fold
from bot.dice.syntax.parser import parse_bare
from bot.dice.syntax.pasted import unwrap
from bot.dice.syntax.words import only_words, searchable
from bot.dice.tree import Expression

_HELP = re.compile(r"\s*(?:/?help\b|\?+\s*$|--help|-h\s*$)")
_MOST_FIXES = 3
_MOST_GUESSES = 12


def parse(text: str) -> Expression:
    """The tree for `text`, or a `DiceError`. Numbers from the sheet stay as names."""
    if len(text) > limits.MAX_CHARACTERS:
        raise DiceError(limits.TOO_LONG, point_at(text, limits.MAX_CHARACTERS))
    try:
        return _read(text)
    except DiceError as error:
        raise error.offering(checked(error.fixes)) from None


def is_notation(text: str) -> bool:
    try:
        parse(text)
    except DiceError:
        return False
    return True


def _read(text: str) -> Expression:
    try:
        return parse_bare(text)
    except DiceError:
        # Only now, so that plain notation pays nothing for it.
        roll, heading = unwrap(text)
        if not heading and _HELP.match(fold(roll)):
            raise DiceError("For help, use /help. To roll, try d20 or 2d6+3.") from None
        if roll == text:
            raise
    return _headed(roll, heading, text) if heading else parse_bare(roll)


def _headed(roll: str, heading: str, typed: str) -> Expression:
    if not only_words(searchable(heading)):
        message = "The label in front would swallow part of the roll. Put the roll first."
        raise DiceError(message, point_at(typed, typed.index(heading)), (f"{roll} {heading}",))
    try:
        tree = parse_bare(roll)
    except DiceError as error:
        raise DiceError(
            str(error), error.pointer, tuple(f"{heading}: {fix}" for fix in error.fixes)
        ) from None
    return replace(tree, label=f"{heading} {tree.label}".strip())


def checked(guesses: Iterable[str]) -> tuple[str, ...]:
    """The guesses that parse. One with a further mistake gives way to its own fixes."""
    waiting = deque(guesses)
    fixes: list[str] = []
    for _ in range(_MOST_GUESSES):
        if not waiting or len(fixes) == _MOST_FIXES:
            break
        guess = " ".join(waiting.popleft().split())
        if guess in fixes or len(guess) > limits.MAX_CHARACTERS:
            continue
        try:
            _read(guess)
        except DiceError as error:
            # A guess that is mended only by making the rest a label has corrected nothing.
            waiting.extendleft(fix for fix in error.fixes[::-1] if fix.count(" # ") <= guess.count(" # "))
        else:
            fixes.append(guess)
    return tuple(fixes)
