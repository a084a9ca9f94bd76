"""`/macro`: a player's named rolls."""

from bot import dice
from bot.engine.actions import paged
from bot.engine.features import ExportSection
from bot.engine.game import Game
from bot.engine.suggestions import Suggestion, Typing, matching
from bot.engine.turn import Turn
from bot.features.rolls import cards
from bot.features.rolls.buttons import ListMacros
from bot.features.rolls.records import Macro, Recent
from bot.model import limits
from bot.model.messages import Page
from bot.model.phrases import dice_error, lines
from bot.model.refusals import Refusal, new_name, room_for, unknown
from bot.model.text import bold, tidy, without_remark


def of_user(game: Game, user: int) -> list[Macro]:
    return sorted((m for m in game.all(Macro) if m.owner == user), key=lambda m: m.name.casefold())


def _find(turn: Turn, typed: str) -> Macro | None:
    return turn.game.get(Macro, Macro(turn.who.user, without_remark(typed), "").key)


def is_notation(text: str) -> bool:
    try:
        dice.parse(text)
    except dice.DiceError:
        return False
    return True


def called(turn: Turn, typed: str) -> Macro | None:
    """The macro that was typed in place of dice. Names ignore punctuation, so real notation must win."""
    macro = _find(turn, typed)
    return macro if macro and not is_notation(typed) else None


def must_parse(text: str) -> None:
    try:
        dice.parse(text)
    except dice.DiceError as error:
        raise Refusal(dice_error(error)) from None


def save(turn: Turn, name: str, text: str) -> None:
    name, user = new_name("A macro's name", name), turn.who.user
    if is_notation(name):
        raise Refusal(f"{bold(name)} is a roll in itself. Choose a name such as `sword`.")
    must_parse(text)
    earlier = _find(turn, name)
    if earlier is None:
        remedy = "Make room with `/macro delete`."
        room_for("macros for each player", len(of_user(turn.game, user)), limits.MACROS_EACH, remedy)
        room_for("macros here", len(turn.game.all(Macro)), limits.MACROS, remedy)
    macro = Macro(user, name, tidy(text), earlier.made if earlier else turn.who.id)
    turn.changes.save(macro, undoable=False)
    turn.output.reply(cards.macro_saved(macro, earlier))


def listing(turn: Turn, tap: ListMacros) -> None:
    macros, place, buttons = paged(of_user(turn.game, turn.who.user), tap.page, 10, ListMacros)
    text = lines(*(cards.macro(macro, 130) for macro in macros), place)
    turn.output.redraw(Page(text or cards.NO_MACROS, rows=(buttons,)))


def delete(turn: Turn, name: str) -> None:
    if (macro := _find(turn, name)) is None:
        names = (macro.name for macro in of_user(turn.game, turn.who.user))
        raise unknown("macro of yours called", name, names, "`/macro list` shows them.")
    turn.changes.delete(macro, undoable=False)
    turn.output.reply(cards.macro_deleted(macro))


def suggest(turn: Turn, typing: Typing) -> list[Suggestion]:
    return matching(typing, (Suggestion(m.name, m.dice) for m in of_user(turn.game, turn.who.user)))


def older_than(game: Game, interaction: int) -> list[Macro]:
    return [macro for macro in game.all(Macro) if macro.made < interaction]


def export(game: Game, user: int) -> ExportSection:
    recent = game.get(Recent, user) or Recent(user)
    return ExportSection({"macros": {m.name: m.dice for m in of_user(game, user)}, "recent": recent.dice})
