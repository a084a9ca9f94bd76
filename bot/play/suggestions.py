"""What is offered while somebody types. Discord applies no checks to these, so each makes its own."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from bot.cards import locks as lock_cards
from bot.model.records import Character, Recent
from bot.model.refusals import Refusal, ability_named
from bot.model.text import clip, fold
from bot.play import cast, characters, learning, locksmith, macros, sight
from bot.play.dice import LONGEST_SUGGESTION
from bot.play.turn import Turn
from bot.rules import advancement
from bot.rules.rulebook import d20, prices
from bot.rules.sheet import CHARACTERISTICS


class Typing(NamedTuple):
    text: str
    character: str | None = None  # other options, where they are filled in already
    name: str | None = None


class Suggestion(NamedTuple):
    value: str | int
    remark: str = ""

    @property
    def label(self) -> str:
        return clip(f"{self.value} · {self.remark}" if self.remark else str(self.value), 100)


def matching(typing: Typing, options: Iterable[Suggestion | str]) -> list[Suggestion]:
    wanted = fold(typing.text)
    suggestions = (Suggestion(option) if isinstance(option, str) else option for option in options)
    if not wanted:
        return list(islice(suggestions, 25))
    places = ((fold(str(suggestion.value)).find(wanted), suggestion) for suggestion in suggestions)
    return [
        s for place, s in sorted((pair for pair in places if pair[0] >= 0), key=lambda pair: pair[0] > 0)
    ][:25]


def _whose(turn: Turn, typing: Typing) -> Character:
    try:
        return cast.chosen(turn, typing.character)
    except Refusal:
        return Character(0, turn.who.user, "")


def character(turn: Turn, typing: Typing) -> list[Suggestion]:
    return matching(typing, (c.label for c in cast.within_reach(turn)))


def shown_lock(turn: Turn, typing: Typing) -> list[Suggestion]:
    shown = sorted(sight.on_show(turn), key=lambda lock: lock.mechanism.open)
    return matching(typing, (Suggestion(lock.name, "open" * lock.mechanism.open) for lock in shown))


def any_lock(turn: Turn, typing: Typing) -> list[Suggestion]:
    turn.as_gm()
    found = {lock.name: lock for lock in locksmith.in_order(turn)}
    return [Suggestion(s.value, lock_cards.describe(found[str(s.value)])) for s in matching(typing, found)]


def ability(turn: Turn, typing: Typing) -> list[Suggestion]:
    known = _whose(turn, typing).sheet.abilities
    names = sorted(prices().per_percent, key=lambda name: (name not in known, name))
    return matching(typing, (Suggestion(name, f"{known[name]}%" if name in known else "") for name in names))


def ability_with_price(turn: Turn, typing: Typing) -> list[Suggestion]:
    sheet, table = _whose(turn, typing).sheet, prices()
    remarks = {
        name: f"now {sheet.abilities[name]}%, {step} XP for each 1%"
        if name in sheet.abilities
        else f"{table.purchase} XP, then {step} for each 1%"
        for name, step in table.per_percent.items()
    } | {name: f"{price} XP" for name, price in table.flat.items() if name not in sheet.specials}
    names = sorted(remarks, key=lambda name: (name not in sheet.abilities, name))
    return matching(typing, (Suggestion(name, remarks[name]) for name in names))


def percent_with_price(turn: Turn, typing: Typing) -> list[Suggestion]:
    learner, name = _whose(turn, typing), ability_named(typing.name or "")
    have, held = learner.sheet.abilities.get(name), learning.xp_of(learner)
    lowest = 0 if have is None else have + 1
    values = [
        v for v in range(lowest, advancement.HIGHEST_VALUE + 1) if str(v).startswith(typing.text.strip())
    ]
    if not typing.text.strip():
        values = [value for value in values if value == lowest or value % 5 == 0]
    costs = ((value, advancement.price(name, have, value)) for value in values[:25])
    return [
        Suggestion(value, f"{cost:,} XP" + f", {cost - held:,} short" * (cost > held))
        for value, cost in costs
    ]


def skill(turn: Turn, typing: Typing) -> list[Suggestion]:
    return matching(typing, dict.fromkeys([*_whose(turn, typing).sheet.all_skills, *d20().skills]))


def check(turn: Turn, typing: Typing) -> list[Suggestion]:
    return (matching(typing, (stat.label for stat in CHARACTERISTICS.values())) + skill(turn, typing))[:25]


def profession(turn: Turn, typing: Typing) -> list[Suggestion]:
    return matching(typing, d20().professions)


def field(turn: Turn, typing: Typing) -> list[Suggestion]:
    return matching(typing, characters.CLEARABLE)


def macro(turn: Turn, typing: Typing) -> list[Suggestion]:
    return matching(typing, (Suggestion(macro.name, macro.dice) for macro in macros.own(turn)))


def dice(turn: Turn, typing: Typing) -> list[Suggestion]:
    recent = turn.table.get(Recent, turn.who.user)
    found = macro(turn, typing)[:15] + matching(typing, recent.dice if recent else ())
    typed = typing.text.strip()
    if found and typed and len(typed) <= LONGEST_SUGGESTION and macros.is_notation(typed):
        # Enter takes the first suggestion, which must not turn "d20" into last time's "d20+5".
        return [Suggestion(typed), *(suggestion for suggestion in found if suggestion.value != typed)]
    return found
