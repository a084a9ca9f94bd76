"""Rules that a roll must meet, shared by the parser, the roller and the odds.

The parser applies them to the numbers that are written out; the others, to those that are worked out.
"""

from collections.abc import Mapping

from bot.dice import limits
from bot.dice.errors import DiceError, MissingNumbers, point_at
from bot.dice.tree import Condition, Dice, Explode, Expression, Reroll

FATE_FACES = range(-1, 2)
DIVISION_BY_ZERO = "This divides by zero, which has no value."


def check_count(count: int, dice: Dice, typed: str) -> None:
    if count < 0:
        raise DiceError(f"The number of dice cannot be negative ({count}).", point_at(typed, dice.at))
    if count > limits.MAX_DICE:
        raise DiceError(limits.TOO_MANY_DICE, point_at(typed, dice.at))


def faces_of(sides: int | str) -> range:
    return FATE_FACES if isinstance(sides, str) else range(1, sides + 1)


def checked_faces(sides: int | str, dice: Dice, typed: str) -> range:
    """The faces of a die, once its modifiers are known to suit them."""
    faces = faces_of(sides)
    if not faces:
        raise DiceError("A die needs at least one side, as in d6.", point_at(typed, dice.at))
    if len(faces) > limits.MAX_SIDES:
        raise DiceError(limits.TOO_MANY_SIDES, point_at(typed, dice.at))
    for modifier in dice.modifiers:
        if isinstance(modifier, Explode):
            _check_explosion(modifier, faces, typed)
        elif isinstance(modifier, Reroll) and not modifier.once and matching(modifier.when, faces) == faces:
            raise DiceError(
                "Every face would be rerolled, so it could never end. Leave a face out, or use ro for once.",
                point_at(typed, modifier.at),
            )
    return faces


def _check_explosion(explode: Explode, faces: range, typed: str) -> None:
    when = explode.trigger(faces)
    exploding = matching(when, faces)
    if exploding == faces:
        raise DiceError(
            "Every face would explode, so it could never end. Leave at least one face out.",
            point_at(typed, explode.at),
        )
    if not exploding:
        raise DiceError(
            f"No die can explode, as its faces run from {faces[0]} to {faces[-1]}. To test the total, "
            f"put a space after the !, as in 3d6! {when.comparison} {when.number}.",
            point_at(typed, explode.at),
        )


def matching(when: Condition, values: range) -> range:
    """Those of `values` that meet the condition, found without visiting them."""
    start, stop = values.start, values.stop
    if not when.comparison.startswith("<"):
        start = max(start, when.number + (when.comparison == ">"))
    if not when.comparison.startswith(">"):
        stop = min(stop, when.number + (when.comparison != "<"))
    return range(start, stop)


def check_size(number: int, typed: str, at: int) -> None:
    if abs(number) > limits.MAX_NUMBER:
        raise DiceError(limits.TOO_LARGE, point_at(typed, at))


def sheet_numbers(expression: Expression, sheet: Mapping[str, int] | None, typed: str) -> dict[str, int]:
    """The numbers that the expression takes from the sheet."""
    sheet = sheet or {}
    if missing := [name for name in expression.names if name.key not in sheet]:
        keys = tuple(dict.fromkeys(name.key for name in missing))
        wanted = ", ".join(key.replace("_", " ") for key in keys)
        raise MissingNumbers(
            f"The sheet has no number for: {wanted}. Add it to the sheet, or type the number itself.",
            point_at(typed, missing[0].at),
            keys,
        )
    for name in expression.names:
        check_size(sheet[name.key], typed, name.at)
    return {name.key: sheet[name.key] for name in expression.names}
