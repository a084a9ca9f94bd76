"""The GM's hidden multipliers, scenes, and the passing of game time."""

from bot.cards import abilities as cards
from bot.cards.parts import lines
from bot.model import limits
from bot.model.messages import Card
from bot.model.records import Calendar, Character, Circumstance, Tries
from bot.model.refusals import Refusal, ability_named, short_text, within
from bot.model.text import count
from bot.play import cast
from bot.play.turn import Turn
from bot.rules.abilities import MULTIPLIERS


def covering(turn: Turn, character: Character, ability: str) -> list[Circumstance]:
    """Every circumstance that covers this roll. The first is the one that applies."""
    scopes = ((character.id, ability), (character.id, ""), (0, ability), (0, ""))
    keys = (Circumstance(1, whose, what, once).key for whose, what in scopes for once in (True, False))
    return [found for key in keys if (found := turn.table.get(Circumstance, key))]


def in_force(covering: list[Circumstance]) -> int:
    return covering[0].multiplier if covering else 1


def set_multiplier(
    turn: Turn,
    multiplier: int,
    ability: str | None = None,
    character: str | None = None,
    once: bool = False,
    note: str | None = None,
) -> None:
    turn.as_gm()
    within("The multiplier", multiplier, MULTIPLIERS[0], MULTIPLIERS[-1])
    if once and not character:
        raise Refusal("`once` is for one character's next roll. Name them in `character`.")
    whose = cast.named(turn, character).id if character else 0
    what = ability_named(ability) if ability else ""
    circumstance = Circumstance(
        multiplier, whose, what, once, short_text("The note", note or "", limits.NAME)
    )
    turn.drop(Circumstance(1, whose, what, once=True))
    turn.put(circumstance)
    others = len(turn.table.all(Circumstance)) - 1
    turn.done(
        lines(
            f"{cards.circumstance(circumstance, cast.name_of(turn, whose))}. Players are not told.",
            f"{count(others, 'other circumstance')} in force; the most specific applies." if others else "",
        )
    )


def new_scene(turn: Turn) -> None:
    turn.as_gm()
    cleared = turn.table.all(Circumstance)
    turn.drop(*cleared, *turn.table.all(Tries))
    turn.done(f"A new scene: {count(len(cleared), 'circumstance')} cleared, and everything is at ×1.")


def pass_time(turn: Turn, days: int) -> None:
    turn.as_gm()
    within("The number of days", days, 1, 36_500)
    turn.put(Calendar(turn.day + days))
    text = f"{count(days, 'day')} {'passes' if days == 1 else 'pass'}. It is **day {turn.day}**."
    turn.post_for_all(Card(text))
    turn.done(text)
