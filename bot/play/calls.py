"""A call: one card that asks for a roll, and gathers the results."""

from dataclasses import replace

from bot.cards import rolls as cards
from bot.model import limits
from bot.model.events import Post
from bot.model.messages import Card
from bot.model.records import Call, Character, Response
from bot.model.refusals import Refusal
from bot.model.requests import Request, Ticket
from bot.model.text import bold
from bot.play.turn import Turn


def open_call(turn: Turn, request: Request, characters: list[Character], heading: str) -> None:
    calls = sorted(turn.table.all(Call), key=lambda call: call.id)
    for oldest in calls[: max(0, len(calls) + 1 - limits.CALLS)]:
        turn.drop(oldest, *(response for response in turn.table.all(Response) if response.call == oldest.id))
    call = Call(turn.event.id, request, tuple(c.id for c in characters), turn.event.channel, heading)
    turn.put(call)
    turn.post(replace(draw(turn, call), pings=tuple(dict.fromkeys(c.owner for c in characters))))


def find(turn: Turn, id: int) -> Call:
    if call := turn.table.get(Call, id):
        return call
    raise Refusal("That call is closed. Ask the GM for a new one.")


def response(turn: Turn, call: int, character: int) -> Response | None:
    return turn.table.get(Response, f"{call}:{character}")


def called(turn: Turn, call: Call) -> list[Character]:
    return [character for id in call.characters if (character := turn.table.get(Character, id))]


def draw(turn: Turn, call: Call) -> Card:
    parts = [
        (c.name, found.card if (found := response(turn, call.id, c.id)) else None) for c in called(turn, call)
    ]
    return cards.call(call, parts)


def redraw(turn: Turn, call: Call) -> None:
    # Only the courier edits the card, and in order, so two taps at once cannot leave it showing one result.
    turn.edit(call.id, call.channel, draw(turn, call), Post.REDRAW)


def expect(turn: Turn, ticket: Ticket, character: Character) -> None:
    latest = response(turn, find(turn, ticket.call).id, character.id)
    if ticket.after != (latest.event if latest else 0):
        raise Refusal(f"{bold(character.name)} has rolled for this call already.")


def gather(turn: Turn, ticket: Ticket, character: Character, card: Card) -> None:
    turn.event.card, turn.event.call = card, ticket.call
    turn.put(Response(ticket.call, character.id, turn.event.id, card))
    redraw(turn, find(turn, ticket.call))
