"""Handling a tap, and finding the event behind it."""

from dataclasses import replace

from bot.engine.actions import Action
from bot.engine.turn import Turn
from bot.model.events import Event, Topic
from bot.model.messages import TEXT_LIMIT, Page
from bot.model.refusals import Refusal
from bot.model.text import clip


async def tap(turn: Turn, action: Action) -> None:
    await turn.features.run(turn, action)
    result = turn.output.answer.shows
    if turn.who.page and isinstance(result, Page) and (turn.changes or turn.output.event.spends):
        await turn.features.run(turn, turn.features.action(turn.who.page))
        if isinstance(page := turn.output.answer.shows, Page):
            lead = clip(result.text, max(TEXT_LIMIT - len(page.text) - 2, 100))
            turn.output.redraw(replace(page, text=f"{lead}\n\n{page.text}"))


async def recall(turn: Turn, id: int) -> Event:
    """The event behind a button. Play goes on where that happened."""
    event = await turn.store.history.event(turn.game.id, id)
    if event is None:
        raise Refusal("That has been deleted, so its buttons do nothing now.")
    if event.struck:
        raise Refusal("The GM has undone that, so its buttons do nothing now.")
    turn.output.move_to(event.channel, event.room)
    return event


async def spend(turn: Turn, source: Event, action: Action, otherwise: str) -> None:
    """Use up a button, so that a double tap or a second GM's tap does nothing more."""
    # A prompt stands for the button that led to it, which is used up only when the prompt is answered.
    origin = source.source if source.topic is Topic.PROMPT and source.source else source.id
    name = action.spends if origin == source.id else str(origin)
    if await turn.store.history.spent([name]):
        raise Refusal(otherwise)
    turn.output.event.source, turn.output.event.spends = origin, name
    on_note = source.note and any(turn.features.action(b.action).spends == name for b in source.note.buttons)
    if on_note or origin != source.id:
        turn.output.redraw_note(origin)
