"""Which ability a typed name means, and the names that are suggested."""

from bot.engine.suggestions import Suggestion, Typing, matching, sheet_in_view
from bot.engine.turn import Turn
from bot.model.refusals import Refusal, one_of
from bot.model.text import bold, match
from bot.rules.rulebook import prices


def ability_named(typed: str, *, flat_too: bool = False) -> str:
    table = prices()
    if flat := None if typed in table.per_percent else match(typed, table.flat):
        if flat_too:
            return flat
        raise Refusal(f"{bold(flat)} has no percentage and no roll. `/learn` buys it.")
    name = one_of("ability", typed, [*table.per_percent, *table.aliases, *(table.flat if flat_too else ())])
    return table.aliases.get(name, name)


def suggest(turn: Turn, typing: Typing) -> list[Suggestion]:
    known = sheet_in_view(turn, typing).abilities
    names = sorted(prices().per_percent, key=lambda name: (name not in known, name))
    return matching(typing, (Suggestion(name, f"{known[name]}%" if name in known else "") for name in names))
