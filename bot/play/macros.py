"""`/macro`: a player's named rolls."""

from bot import dice
from bot.cards.parts import dice_error, lines, paged
from bot.model import limits
from bot.model.messages import Page, Tone
from bot.model.records import Macro
from bot.model.refusals import Refusal, new_name, room_for, unknown
from bot.model.text import bold, clip, escape, tidy, without_remark
from bot.play.turn import Turn


def own(turn: Turn) -> list[Macro]:
    return sorted(
        (m for m in turn.table.all(Macro) if m.owner == turn.who.user), key=lambda m: m.name.casefold()
    )


def _find(turn: Turn, typed: str) -> Macro | None:
    return turn.table.get(Macro, Macro(turn.who.user, without_remark(typed), "").key)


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
    name = new_name("A macro's name", name)
    if is_notation(name):
        raise Refusal(f"{bold(name)} is a roll in itself. Choose a name such as `sword`.")
    must_parse(text)
    earlier = _find(turn, name)
    if earlier is None:
        remedy = "Make room with `/macro delete`."
        room_for("macros for each player", len(own(turn)), limits.MACROS_EACH, remedy)
        room_for("macros here", len(turn.table.all(Macro)), limits.MACROS, remedy)
    macro = Macro(turn.who.user, name, tidy(text))
    turn.keep(macro)
    replaced = f"It replaces {escape(clip(earlier.dice, 500))}" if earlier else ""
    turn.reply(
        Page(lines(f"Saved {_line(macro, 1000)}", replaced, "Roll it by name with `/roll`."), Tone.GOOD)
    )


def _line(macro: Macro, length: int) -> str:
    return f"{bold(macro.name)} · {escape(clip(macro.dice, length))}"


def listing(turn: Turn, page: int = 0) -> None:
    macros, place, buttons = paged(own(turn), page, 10, "macros")
    text = lines(*(_line(macro, 130) for macro in macros), place)
    turn.redraw(Page(text or "You have no macros here. `/macro save` makes one.", rows=(buttons,)))


def delete(turn: Turn, name: str) -> None:
    if (macro := _find(turn, name)) is None:
        raise unknown("macro of yours called", name, (m.name for m in own(turn)), "`/macro list` shows them.")
    turn.drop(macro, undoable=False)
    turn.reply(Page(f"Deleted {_line(macro, 1000)}"))
