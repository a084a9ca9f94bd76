"""What the GM can do with any roll's note: reveal it, or overrule it."""

from bot.engine import taps
from bot.engine.buttons import Overrule, Reveal
from bot.engine.rolls.mechanic import RollRequest
from bot.engine.turn import Turn
from bot.features.screen import cards
from bot.features.screen.buttons import GiveVerdict, ShowTheTable
from bot.model.events import Event
from bot.model.facts import Facts
from bot.model.messages import Card, Note
from bot.model.refusals import Refusal


async def _note(turn: Turn, id: int) -> tuple[Event, Note]:
    event = await taps.recall(turn, id)
    if event.note is None:
        raise Refusal("That roll has no note.")
    return event, event.note


def _post(turn: Turn, about: Event, card: Card) -> Event:
    event = turn.output.post(card)
    event.characters, event.undoable, event.quotes = about.characters, True, about.user
    event.concerns = about.call or about.id
    return event


async def preview(turn: Turn, tap: Reveal) -> None:
    _, note = await _note(turn, tap.event)
    turn.output.reply(cards.reveal_preview(tap.event, note))


async def reveal(turn: Turn, tap: ShowTheTable) -> None:
    event, note = await _note(turn, tap.event)
    await taps.spend(turn, event, tap, "That has been revealed already.")
    _post(turn, event, cards.revealed(note)).public = event.secret or event.public
    turn.output.redraw(cards.sent())


async def offer_verdicts(turn: Turn, tap: Overrule) -> None:
    _, note = await _note(turn, tap.event)
    turn.output.reply(cards.ruling_preview(tap.event, note))


async def overrule(turn: Turn, tap: GiveVerdict) -> None:
    event, note = await _note(turn, tap.event)
    await taps.spend(turn, event, tap, "That has a ruling already. `/gm undo` takes it back.")
    _post(turn, event, cards.ruling(note, tap.index)).public = Facts(verdict=note.rulings[tap.index])
    if isinstance(note.ruled, RollRequest):
        turn.output.redraw(
            cards.sent(note.ruled.overruled(turn, event.characters[0], success=tap.index == 0))
        )
    else:
        turn.output.redraw(cards.sent())
