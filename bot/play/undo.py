"""`/gm undo`."""

from dataclasses import replace

from bot.cards import log
from bot.cards.parts import lines, small
from bot.model.events import Change, Event
from bot.model.messages import TEXT_LIMIT, Card
from bot.model.records import Call, Character, Lock, Record, Standing
from bot.model.refusals import Refusal
from bot.model.text import bold, clip
from bot.play import calls, cast, characters
from bot.play.turn import Turn
from bot.store import history
from bot.store.table import KINDS, from_json


async def undo(turn: Turn, character: str | None = None) -> None:
    turn.as_gm()
    whose = cast.named(turn, character) if character else None
    found = await turn.store.history.page(turn.table.id, history.undoable(whose.id if whose else 0), 1)
    if not found:
        raise Refusal(f"There is nothing{f' by {bold(whose.name)}' if whose else ''} to undo.")
    (event,) = found
    if whose and (_changed_since(turn, event) or _its_lock_was_tried(turn, event)):
        raise Refusal(
            f"A later action depends on {bold(whose.name)}'s latest. "
            "Use `/gm undo` without a character to work back to it; `/gm log` shows the order."
        )
    if _changed_since(turn, event):
        raise Refusal("Undo can go no further back, since a player has deleted their data. Fix it by hand.")
    for change in event.changes:
        _restore(turn, change)
    turn.commit.struck = event.id
    turn.move_to(event.channel, event.hushed)
    if event.card:
        await _strike(turn, event, event.card)
    kept = (
        "The pre-roll and any wait stand; `/lock reset` clears them."
        if event.note and event.note.lock
        else ""
    )
    turn.done(lines("**Undone:**", clip(log.whole(event), TEXT_LIMIT - 200), kept and small(kept)))


def _record(kind: str, body: str | None) -> Record | None:
    return from_json(kind, body) if body else None


def _changed_since(turn: Turn, event: Event) -> bool:
    changes = (change for change in event.changes if KINDS[change.kind] is not Standing)
    return any(turn.table.get(KINDS[c.kind], c.key) != _record(c.kind, c.new) for c in changes)


def _its_lock_was_tried(turn: Turn, event: Event) -> bool:
    """Whether the event put a lock on show that somebody else has worked at since."""
    shown = {lock.id for lock in turn.table.all(Lock) if lock.shown == event.id}
    return any(s.lock in shown and s.character != event.character for s in turn.table.all(Standing))


def _restore(turn: Turn, change: Change) -> None:
    kind = KINDS[change.kind]
    old = _record(change.kind, change.old)
    present = turn.table.get(kind, change.key)
    if isinstance(present, Standing):
        return  # rolled since the old one was lifted, and no pre-roll is ever taken back
    if (
        old is None
        and isinstance(present, Lock)
        and any(s.lock == present.id for s in turn.table.all(Standing))
    ):
        old = replace(present, shown=0)  # making it again would give a fresh pre-roll
    if old is None and isinstance(present, Character):
        turn.drop(*characters.belongings(turn, present), undoable=False)
    turn.set(kind, change.key, old, undoable=False)


async def _strike(turn: Turn, event: Event, card: Card) -> None:
    crossed = clip(log.struck(card.text), TEXT_LIMIT - 100)
    turn.post(Card(lines("**The GM undid:**", crossed)))
    if event.call:
        if call := turn.table.get(Call, event.call):
            calls.redraw(turn, call)
        return
    # A card that was drawn over an earlier one gives way to it again, buttons and all.
    earlier = await turn.store.history.event(turn.table.id, event.replaces) if event.replaces else None
    turn.edit(event.id, event.channel, earlier.card if earlier and earlier.card else Card(crossed))
