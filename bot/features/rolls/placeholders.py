"""The sheet's numbers that a roll can name, as in `d20+{rank}`."""

from collections.abc import Iterable

from bot import dice
from bot.model.refusals import Refusal, unknown
from bot.rules.locks import score_needs
from bot.rules.rulebook import prices
from bot.rules.sheet import STATS, Sheet


def _for_ability(name: str) -> str:
    return name.lower().replace(" ", "_")


EVERY = (*STATS, *map(_for_ability, prices().per_percent))


def values(sheet: Sheet) -> dict[str, int]:
    numbers = {
        "armour": 0,
        "xp": 0,
        **sheet.numbers,
        **{_for_ability(n): v for n, v in sheet.abilities.items()},
    }
    if all(key in sheet.numbers for key in score_needs(sheet)):
        numbers["picklock"] = sheet.score(score_needs(sheet)).total
    return numbers


def keys_behind(sheet: Sheet, names: Iterable[str]) -> tuple[str, ...]:
    behind = (score_needs(sheet) if name == "picklock" else (name,) for name in names)
    return tuple(dict.fromkeys(key for keys in behind for key in keys))


def used_in(text: str, sheet: Sheet) -> dict[str, int | float]:
    """By their labels."""
    if "{" not in text:
        return {}
    labels = {key: stat.label for key, stat in STATS.items()} | {_for_ability(n): n for n in sheet.abilities}
    numbers, names = values(sheet), (name.key for name in dice.parse(text).names)
    return {labels[key]: numbers[key] for key in keys_behind(sheet, names)}


def no_such(name: str, known: Iterable[str]) -> Refusal:
    remedy = "Use one such as `{reflexes}` or `{rank}`, or an ability that is on your sheet."
    return unknown("sheet number", name, known, remedy)
