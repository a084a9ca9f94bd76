"""The path that every roll takes: whose it is, who sees it, and where the result goes.

A mechanic only rolls and draws its card. Forms, NPCs, blind rolls and calls are all handled here.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.cards import notes, rolls
from bot.cards.parts import lines
from bot.model import requests
from bot.model.events import Event
from bot.model.messages import Card, Form, Note, Page, Tone, Urgency, action, in_rows
from bot.model.records import Character
from bot.model.refusals import Refusal
from bot.model.requests import Holder, Notice, Request, Roll, Sense, Ticket
from bot.model.text import clip
from bot.play import abilities, calls, cast, checks, dice, hazards, picking, stealth
from bot.play.noting import with_rulings
from bot.play.roller import Lacking, Outcome, Roller, Unclear
from bot.play.turn import Manner, Turn

MECHANICS: dict[type, Callable[[Roller, Any], Outcome]] = {
    requests.Pick: picking.pick,
    requests.Ability: abilities.use,
    requests.Check: checks.check,
    requests.Sense: checks.sense,
    requests.Notice: checks.notice,
    requests.Sneak: stealth.sneak,
    requests.Disguise: stealth.disguise,
    requests.Pilfer: stealth.pilfer,
    requests.Fall: hazards.fall,
    requests.Poison: hazards.poison,
    requests.PoisonRound: hazards.poison_round,
}


def command(turn: Turn, request: Request, character: str | None = None) -> None:
    """A slash command's roll, for the named character or the user's current one."""
    ticket = Ticket(request.checked())
    if character:
        if request.for_party:
            raise Refusal("With `group`, the party's best rolls. Give `group` or `character`, not both.")
        whose = cast.named(turn, character)
        ticket = replace(ticket, character=whose.id, screened=whose.owner != turn.who.user)
    elif (
        isinstance(request, Notice) and turn.is_gm and all(c.owner != turn.who.user for c in cast.party(turn))
    ):
        ticket = Ticket(Notice(group=True))
    perform(turn, ticket)


async def tap(turn: Turn, event: int, index: int) -> None:
    """A button that stands for a ticket."""
    turn.require_own_channel()
    source = await turn.recall(event)
    ticket, name = source.tickets[index], str(event)
    if ticket.holder is Holder.GM:
        turn.as_gm()
    elif ticket.holder is Holder.AUTHOR and source.user != turn.who.user:
        raise Refusal("That is somebody else's roll. Use `/roll` for one of your own.")
    elif ticket.holder is Holder.EACH:
        name = f"{event}:{turn.who.user}:{turn.day}"
    elif ticket.character:
        cast.by_id(turn, ticket.character)
    if not ticket.call:  # a call keeps its own account of who has rolled
        await turn.spend(name, "That tap has been played already. To go again, use the slash command.")
    perform(turn, ticket, source)


def perform(turn: Turn, ticket: Ticket, source: Event | None = None) -> None:
    """Play a ticket, or ask for what stands in its way. `source` is the event whose button was tapped."""
    try:
        if isinstance(ticket.request, Roll):
            dice.roll(turn, ticket.request, source)
        else:
            play(turn, ticket, source)
    except Lacking as lacking:
        turn.event.spends = ""  # a form that is dismissed must not cost the button
        stored = turn.table.get(Character, lacking.character.id)
        fill_in = turn.offer("Fill in", replace(ticket, character=stored.id if stored else 0), primary=True)
        if turn.who.typed:  # Discord lets no form follow another
            turn.reply(Page(str(lacking), Tone.PENDING, ((fill_in,),)))
        else:
            title = clip(lacking.character.name, 30) + ": for this roll"
            turn.reply(Form(title, action("form", turn.event.id), lacking.questions[:5]))
    except Unclear as unclear:
        turn.event.spends = ""
        choices = (turn.offer(label, replace(ticket, request=request)) for label, request in unclear.choices)
        turn.reply(Page(str(unclear), Tone.PENDING, in_rows(list(choices))))


def play(turn: Turn, ticket: Ticket, source: Event | None = None, *, resumed: bool = False) -> None:
    """`resumed` is for a roll that has waited for the GM, whose turn this is."""
    request = ticket.request
    if request.needs_gm or request.secret:
        turn.require_a_gm()
    if isinstance(request, Sense | Notice) and request.group:
        character = checks.best_of_party(turn, request)
    else:
        character = cast.by_id(turn, ticket.character)
    if ticket.call:
        calls.expect(turn, ticket, character)

    by_gm = turn.is_gm and not ticket.call
    # Nothing at all is said of these, since even "the GM rolled" would be news.
    silent = character.npc or (by_gm and (request.secret or isinstance(request, Notice)))
    hidden = silent or request.secret or bool(request.blind and not turn.options.open_blind)
    outcome = MECHANICS[type(request)](Roller(turn, character, ticket, hidden), request)
    cast.admit(turn, character)
    turn.event.character, turn.event.undoable = character.id, True

    card, note = _divide(outcome, ticket, character, hidden)
    if note:
        turn.tell(with_rulings(turn, note, outcome.subject, outcome.rulings))
    if ticket.call:
        calls.gather(turn, ticket, character, card)
        if resumed:
            _show_gm(turn, card, resumed)
    elif silent:
        _show_gm(turn, card, resumed)
    elif source and source.card and ticket.after == source.id:
        turn.event.replaces = source.id
        turn.announce(card, Manner.IN_PLACE)
    elif resumed or (by_gm and (character.owner != turn.who.user or turn.event.channel != turn.who.channel)):
        turn.post(replace(card, pings=(character.owner,) * resumed))
        _show_gm(turn, card, resumed)
    elif hidden:
        turn.post(card)
        turn.reply(Page("Rolled. The GM has the result.", Tone.SECRET))
    else:
        turn.announce(card)


def _divide(outcome: Outcome, ticket: Ticket, character: Character, hidden: bool) -> tuple[Card, Note | None]:
    """The public part and the secret part."""
    card, note, request = outcome.card, outcome.note, ticket.request
    if hidden:
        buttons = tuple(b for row in card.rows if isinstance(row, tuple) for b in row)
        note = note or Note("", urgency=Urgency.ASK if buttons and request.secret else Urgency.TELL)
        text = note.text if card.text in note.text else lines(card.text, note.text)
        name = "The party" if request.for_party else character.name
        blind = rolls.blind(name, request.blind or "makes a secret roll")
        return blind, replace(note, text=text, buttons=buttons + note.buttons)
    if ticket.screened and outcome.masked and outcome.masked != card:
        return outcome.masked, note or Note(card.text)
    return replace(card, text=lines(ticket.above, card.text)), note


def _show_gm(turn: Turn, card: Card, resumed: bool) -> None:
    turn.as_gm()  # this shows the note, so it does not rest on its callers' conditions alone
    note, in_dm = turn.event.note, turn.who.guild is None
    if in_dm and resumed:  # the question gives way to its result, and any note follows in the same DM
        turn.redraw(Page(card.text, Tone.SECRET))
    elif not (in_dm and note and note.urgency is Urgency.ASK):
        turn.reply(notes.page(note) if note else Page(card.text, Tone.SECRET))
