"""`/roll` and `/odds`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum, auto
from typing import Self

from bot import dice
from bot.dice import Result
from bot.engine import lookup
from bot.engine.records import Character
from bot.engine.rolls.mechanic import Lacking, Outcome, Roll, RollRequest, Step
from bot.engine.rolls.visibility import Secrecy
from bot.engine.sheets import missing
from bot.engine.suggestions import LONGEST, Suggestion, Typing, matching
from bot.engine.turn import Turn
from bot.features.rolls import cards, macros
from bot.features.rolls.records import Recent
from bot.model import limits
from bot.model.jobs import OddsJob
from bot.model.phrases import dice_error, lines
from bot.model.refusals import Refusal, short_text, unknown
from bot.model.requests import Ticket
from bot.model.text import bold, nearest, tidy
from bot.rules.locks import score_needs
from bot.rules.sheet import STATS, Sheet

RECENT = 9


class Audience(StrEnum):
    table = auto()
    gm = auto()
    blind = auto()
    me = auto()


_SECRECY = {
    Audience.table: Secrecy.OPEN,
    Audience.gm: Secrecy.TO_GM,
    Audience.blind: Secrecy.TO_GM_ALONE,
    Audience.me: Secrecy.TO_ROLLER,
}


def _placeholder(ability: str) -> str:
    return ability.lower().replace(" ", "_")


def numbers_of(sheet: Sheet) -> dict[str, int]:
    """What `{name}` can stand for."""
    numbers = {
        "armour": 0,
        "xp": 0,
        **sheet.numbers,
        **{_placeholder(n): v for n, v in sheet.abilities.items()},
    }
    if all(key in sheet.numbers for key in score_needs(sheet)):
        numbers["picklock"] = sheet.score(score_needs(sheet)).total
    return numbers


def _keys_behind(sheet: Sheet, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(k for name in names for k in (score_needs(sheet) if name == "picklock" else (name,)))
    )


class RollDice(RollRequest, frozen=True, tag="Roll"):
    needs_gm = False
    internal_numbers = ("times",)
    dice: str
    label: str = ""
    times: int = 1
    to: Audience = Audience.table

    def checked(self) -> Self:
        short_text("A label", self.label, limits.LABEL)
        return self

    @property
    def secrecy(self) -> Secrecy:
        return _SECRECY[self.to]

    def roller(self, turn: Turn, ticket: Ticket) -> Character:
        """A player's roll in a campaign joins them to the party. Other rolls need no character."""
        if ticket.character:
            return lookup.by_id(turn, ticket.character)
        if current := turn.game.current_character(turn.who.user):
            return current
        if turn.game.campaign and not turn.is_gm and self.to is not Audience.me:
            with suppress(Refusal):  # the party is full
                return lookup.newcomer(turn)
        return Character(0, turn.who.user, lookup.display_name(turn))

    def play(self, roll: Roll) -> Outcome:
        turn = roll.turn
        if self.to in (Audience.gm, Audience.blind) and not turn.game.gms:
            raise Refusal(
                "There is no GM here to send it to, so nothing was rolled. Use `to:me`, or `/campaign start`."
            )
        macro = macros.called(turn, self.dice)
        text = macro.dice if macro else self.dice
        result = self._roll(roll, text)
        if not macro:
            _remember(turn, self.dice.strip())
        labels = (
            tidy(self.label),
            macro.name if macro else "",
            short_text("A label", result.label, limits.LABEL),
        )
        label = " · ".join(dict.fromkeys(filter(None, labels)))
        label = short_text("The labels together", label, limits.LABEL + limits.NAME + 3)
        view, blind = (
            cards.dice(roll.name, label, text, result, _sheet_numbers(roll.sheet, text)),
            self.to is Audience.blind,
        )
        kind = "blind" if blind else "secret" if roll.hidden else "open"
        return Outcome(
            view, view, view, f"{roll.name}'s {kind} roll",
            steps=(Step("Roll again", self, new_card=True),),
            receipt=cards.receipt(roll.name, label, result) if blind else "",
        )  # fmt: skip

    def _roll(self, roll: Roll, text: str) -> Result:
        numbers = numbers_of(roll.sheet) if "{" in text else {}
        try:
            return dice.roll(text, roll.dice, sheet=numbers, times=self.times)
        except dice.MissingNumbers as error:
            for name in error.names:
                if name not in STATS:
                    remedy = "Use one such as `{reflexes}` or `{rank}`, or an ability that is on your sheet."
                    raise unknown("sheet number", name, [*STATS, *numbers], remedy) from None
            character = lookup.acting(roll.turn, roll.ticket)
            raise Lacking(character, missing(roll.sheet, _keys_behind(roll.sheet, error.names))) from None
        except dice.DiceError as error:
            near = nearest(self.dice, (m.name for m in macros.of_user(roll.turn.game, roll.turn.who.user)))
            raise Refusal(
                lines(dice_error(error), near and f"Did you mean your macro {bold(near)}?")
            ) from None


def _sheet_numbers(sheet: Sheet, text: str) -> dict[str, int | float]:
    """Those that a roll used, by their labels."""
    if "{" not in text:
        return {}
    labels = {key: stat.label for key, stat in STATS.items()} | {_placeholder(n): n for n in sheet.abilities}
    numbers = numbers_of(sheet)
    return {
        labels[key]: numbers[key]
        for key in _keys_behind(sheet, [name.key for name in dice.parse(text).names])
    }


def _remember(turn: Turn, typed: str) -> None:
    recent = turn.game.get(Recent, turn.who.user) or Recent(turn.who.user)
    if typed not in recent.dice and len(typed) <= LONGEST:
        turn.changes.save(replace(recent, dice=(typed, *recent.dice[: RECENT - 1])), undoable=False)


def odds(turn: Turn, typed: str, share: bool) -> None:
    macro, character = macros.called(turn, typed), turn.game.current_character(turn.who.user)
    text = macro.dice if macro else typed
    macros.must_parse(text)
    turn.output.reply(OddsJob(text, numbers_of(character.sheet) if character else {}), share=share)


def suggest(turn: Turn, typing: Typing) -> list[Suggestion]:
    recent = turn.game.get(Recent, turn.who.user)
    found = macros.suggest(turn, typing)[:15] + matching(typing, recent.dice if recent else ())
    typed = typing.text.strip()
    if found and typed and len(typed) <= LONGEST and macros.is_notation(typed):
        # Enter takes the first suggestion, which must not turn "d20" into last time's "d20+5".
        return [Suggestion(typed), *(suggestion for suggestion in found if suggestion.value != typed)]
    return found
