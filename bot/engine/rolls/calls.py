"""A call's card, which gathers results. Only delivery edits it, so two taps at once both show."""

from dataclasses import replace

from bot.engine.game import Game
from bot.engine.records import Call, CallResult, Character
from bot.engine.rolls import cards
from bot.engine.turn import Turn
from bot.model.events import Post
from bot.model.messages import Card
from bot.model.refusals import Refusal
from bot.model.requests import Ticket
from bot.model.text import bold

ON_ONE_CARD = 10  # results that fit whole, however long each is


def find(game: Game, id: int) -> Call:
    if call := game.get(Call, id):
        return call
    raise Refusal("That call is closed. Ask the GM for a new one.")


def results(game: Game, call: Call) -> dict[int, CallResult]:
    return {result.character: result for result in game.all(CallResult) if result.call == call.id}


def lines_of(game: Game, call: Call) -> list[tuple[Character | None, CallResult | None]]:
    """Those who were asked, then any who joined in. A deleted character stays only if they had rolled."""
    rolled = results(game, call)
    ids = dict.fromkeys([*call.characters, *sorted(rolled)])
    found = ((game.get(Character, id), rolled.get(id)) for id in ids)
    return [(character, result) for character, result in found if character or result]


def draw(game: Game, call: Call, *, closed: bool = False) -> Card:
    parts = [(c.name if c else "", result.card if result else None) for c, result in lines_of(game, call)]
    return cards.call(call, parts, can_join=bool(call.party) and len(parts) < ON_ONE_CARD, closed=closed)


def redraw(turn: Turn, call: Call) -> None:
    turn.output.edit(call.id, call.channel, draw(turn.game, call), Post.REDRAW)


def expect(turn: Turn, ticket: Ticket, character: Character) -> None:
    latest = turn.game.get(CallResult, f"{find(turn.game, ticket.call).id}:{character.id}")
    if ticket.after != (latest.event if latest else 0):
        raise Refusal(f"{bold(character.name)} has rolled for this call already.")


def gather(turn: Turn, ticket: Ticket, character: Character, card: Card) -> None:
    event = turn.output.event
    event.card, event.call = card, ticket.call
    event.uses += (ticket.call,)
    turn.changes.save(CallResult(ticket.call, character.id, event.id, card, character.owner))
    redraw(turn, find(turn.game, ticket.call))


def redraw_for_characters(turn: Turn) -> None:
    """A character who is deleted, brought back or renamed changes the cards that still wait for them."""
    game = turn.game
    changed = {
        old.id if old else new.id if new else 0
        for old, new in turn.changes.of(Character)
        if not (old and new and old.name == new.name)
    }
    for call in game.all(Call) if changed else ():
        if changed.intersection(call.characters) - results(game, call).keys():
            turn.output.edit(call.id, call.channel, draw(game, call))


def forget(turn: Turn, user: int) -> None:
    theirs = {character.id for character in turn.game.characters_of(user)}
    for result in turn.game.all(CallResult):
        if result.player == user or result.character in theirs:
            turn.changes.save(replace(result, card=cards.ERASED_RESULT, player=0), undoable=False)
