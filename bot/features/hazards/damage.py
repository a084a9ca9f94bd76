"""Taking HP off a sheet, at once or when the GM says."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.engine import lookup, notes
from bot.engine.records import Character
from bot.engine.turn import Turn
from bot.features.hazards import cards
from bot.features.hazards.buttons import SettleWound
from bot.features.hazards.records import Wound
from bot.model.messages import Note
from bot.model.refusals import Refusal
from bot.model.text import bold


def hurt(turn: Turn, character: Character, damage: int) -> int | None:
    """The HP left, if the sheet tracks them."""
    if (hp := character.sheet.numbers.get("hp")) is None:
        return None
    turn.changes.save(character.with_numbers(hp=hp - damage))
    return hp - damage


def hurt_in_secret(turn: Turn, character: Character, damage: int) -> Wound | None:
    """Its player could read it off the sheet, so it waits for the GM."""
    if "hp" not in character.sheet.numbers:
        return None
    earlier = turn.game.get(Wound, character.id)
    wound = Wound(character.id, damage + (earlier.hp if earlier else 0))
    turn.changes.save(wound)
    return wound


def questions(turn: Turn) -> Iterator[Callable[[], Note]]:
    for wound in turn.game.all(Wound):
        yield partial(cards.wound, turn.game.label_of(wound.character), wound)


def settle(turn: Turn, tap: SettleWound) -> None:
    character, wound = lookup.by_id(turn, tap.character), turn.game.get(Wound, tap.character)
    if wound is None:
        raise Refusal("That damage has been dealt with already.")
    if wound.hp != tap.hp:
        turn.output.reply(notes.page(cards.wound(character.name, wound), cards.AMOUNT_CHANGED))
        return
    if tap.apply and "hp" not in character.sheet.numbers:
        raise Refusal(f"{bold(character.name)}'s HP has been cleared. Enter it with `/character set` first.")
    turn.changes.delete(wound)
    turn.output.event.characters = (character.id,)
    left = hurt(turn, character, wound.hp) if tap.apply else None
    turn.output.confirm(cards.wound_settled(character.name, wound.hp, left))
