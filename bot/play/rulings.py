"""What the GM can do from a note: reveal it, overrule it, or allow a fallback roll."""

from dataclasses import replace

from bot.cards.parts import lines, tone
from bot.model.events import Event
from bot.model.messages import Card, Menu, Note, Page, Row, Tone, action, button
from bot.model.records import Lock
from bot.model.refusals import Refusal
from bot.model.requests import Ability, Check, Request, Sneak
from bot.model.text import bold, escape
from bot.play import calls, cast
from bot.play.turn import Turn
from bot.rules.rulebook import prices


async def _note(turn: Turn, id: int) -> tuple[Event, Note]:
    turn.as_gm()
    event = await turn.recall(id)
    if event.note is None:
        raise Refusal("That roll has no note.")
    return event, event.note


def _revealed(note: Note) -> Card:
    return Card(lines("**The GM reveals:**", note.text), Tone.SECRET)


async def preview(turn: Turn, id: int) -> None:
    _, note = await _note(turn, id)
    text = f"The table will see exactly this:\n\n{_revealed(note).text}"
    turn.reply(Page(text, Tone.PENDING, ((button("Show the table", "revealed", id, primary=True),),)))


def _proclaim(turn: Turn, about: Event, card: Card, *rows: Row) -> None:
    turn.event.character, turn.event.undoable = about.character, True
    turn.event.quotes = about.user
    turn.post(card)
    turn.redraw(Page("Sent to the table.", Tone.SECRET, rows))


async def reveal(turn: Turn, id: int) -> None:
    event, note = await _note(turn, id)
    await turn.spend(f"reveal:{id}", "That has been revealed already.")
    turn.event.discloses = True
    _proclaim(turn, event, _revealed(note))


def _ruling(note: Note, verdict: str) -> str:
    return f"**The GM's ruling** on {escape(note.subject)}: **{verdict}**"


async def offer_rulings(turn: Turn, id: int) -> None:
    _, note = await _note(turn, id)
    buttons = tuple(button(verdict, "ruled", id, index) for index, verdict in enumerate(note.rulings))
    text = f"The table will see this, with the verdict that you tap:\n\n{_ruling(note, '…')}"
    turn.reply(Page(text, Tone.PENDING, (buttons,)))


async def overrule(turn: Turn, id: int, index: int) -> None:
    event, note = await _note(turn, id)
    await turn.spend(f"rule:{id}", "That has a ruling already. `/gm undo` takes it back.")
    success = index == 0
    if note.lock:
        if (lock := turn.table.get(Lock, note.lock)) is None:
            raise Refusal("That lock has been removed, so there is nothing to rule on.")
        turn.put(replace(lock, mechanism=replace(lock.mechanism, open=success)))
    reprieve = (note.reprieve,) if note.reprieve and success else ()
    _proclaim(turn, event, Card(_ruling(note, note.rulings[index]), tone(success)), reprieve)


def _fallbacks() -> list[Request]:
    return [
        Sneak(),
        Check("Reflexes"),
        Check("Strength"),
        *(Ability(name) for name in sorted(prices().per_percent)),
    ]


async def offer_fallbacks(turn: Turn, id: int) -> None:
    event, _ = await _note(turn, id)
    options = list(enumerate(_fallbacks()))
    buttons = tuple(button(r.title, "fellback", id, i) for i, r in options if not isinstance(r, Ability))
    abilities = tuple((r.title, i) for i, r in options if isinstance(r, Ability))
    text = f"Which roll may {bold(cast.by_id(turn, event.character).name)} fall back on?"
    turn.reply(Page(text, Tone.PENDING, (buttons, Menu("Or an ability", action("fellback", id), abilities))))


async def allow_fallback(turn: Turn, id: int, index: int) -> None:
    event, _ = await _note(turn, id)
    await turn.spend(f"fallback:{id}", "A fallback has been allowed already. For another roll, use `/call`.")
    character, request = cast.by_id(turn, event.character), _fallbacks()[index]
    turn.event.character = character.id
    calls.open_call(turn, request, [character], f"The GM allows a fallback: {bold(request.title)}")
    turn.redraw(Page(f"{bold(character.name)} may fall back on {request.title}.", Tone.SECRET))
