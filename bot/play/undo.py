"""`/gm undo`."""

from dataclasses import replace

from bot.cards import log, notes
from bot.cards.parts import lines, small
from bot.model import limits
from bot.model.events import Change, Event, Topic
from bot.model.messages import TEXT_LIMIT, Card
from bot.model.records import Calendar, Call, Character, Lock, Record, Seat, Standing, Waiting
from bot.model.refusals import Refusal
from bot.model.text import bold, clip
from bot.play import calls, cast, characters, pre_rolls, sight
from bot.play.turn import Turn
from bot.store import history
from bot.store.table import KINDS, from_json


async def undo(turn: Turn, character: str | None = None) -> None:
    campaign = turn.as_gm()
    whose = cast.named(turn, character) if character else None
    found = await turn.store.history.page(turn.table.id, history.undoable(whose.id if whose else 0), 1)
    if not found:
        raise Refusal(f"There is nothing{f' by {bold(whose.name)}' if whose else ''} to undo.")
    (event,) = found
    if whose and await _built_upon(turn, event):
        raise Refusal(
            f"A later action depends on {bold(whose.name)}'s latest. "
            "Use `/gm undo` without a character to work back to it; `/gm log` shows the order."
        )
    remarks = [_restore(turn, change) for change in event.changes]
    if event.note and event.note.lock:
        remarks.append("The pre-roll and any wait stand; `/lock reset` clears them.")
    if event.topic is Topic.SHEET and event.user != turn.who.user:
        remarks.append("The player has not been told.")
    if event.discloses:
        remarks.append(f"If the words still show, delete the message yourself: {notes.jump(event, campaign)}")
    turn.commit.struck = event.id
    turn.event.character, turn.event.quotes = event.character, event.quotes or event.user
    turn.move_to(event.channel, event.room)
    if event.card:
        await _strike(turn, event, event.card)
    said = (small(remark) for remark in dict.fromkeys(remarks) if remark)
    turn.done(lines("**Undone:**", clip(log.whole(event), TEXT_LIMIT - 700), *said))


def _records(change: Change) -> tuple[Record | None, Record | None]:
    old, new = (from_json(change.kind, body) if body else None for body in (change.old, change.new))
    return old, new


async def _built_upon(turn: Turn, event: Event) -> bool:
    """Whether a later action changed the same records, or used a character or lock that this one added."""
    introduced = [
        new.id
        for old, new in map(_records, event.changes)
        if (isinstance(new, Character) and old is None) or (isinstance(new, Lock) and new.shown == event.id)
    ]
    later = history.touching(event.changes, introduced)
    return bool(await turn.store.history.page(turn.table.id, later, 1, past=event.id, newer=True))


def _restore(turn: Turn, change: Change) -> str:
    """Returns what the GM should know of anything that is not simply put back."""
    kind, (old, new) = KINDS[change.kind], _records(change)
    present, remark = turn.table.get(kind, change.key), ""
    if present != new and kind is not Standing:  # a wait that was lifted comes back over any later pre-roll
        return "" if kind is Seat else "What has been changed or deleted since stays as it is."
    if isinstance(old, Lock) and not present and sight.lock_called(turn.table.all(Lock), old.name):
        old = replace(old, name=f"{old.name[: limits.NAME - 6]} (old)")
    if not old and isinstance(present, Lock) and any(s.lock == present.id for s in turn.table.all(Standing)):
        old, remark = present.unshown(), "The lock is kept out of sight, so that its pre-rolls stand."
    if not old and isinstance(present, Character):
        turn.drop(*characters.belongings(turn, present), undoable=False)
    turn.set(kind, change.key, old, undoable=False)
    if kind is Calendar:
        pre_rolls.rewind(turn)
    elif isinstance(old, Character):
        undone_rank = new.confirmed_rank if isinstance(new, Character) else 0
        if old.confirmed_rank < undone_rank:
            pre_rolls.rewind(turn, old.id)
        elif old.confirmed_rank > undone_rank:
            pre_rolls.discount_rank(turn, old, new.sheet.rank if isinstance(new, Character) else 0)
    elif isinstance(old, Waiting):
        remark = "The request waits for your answer again, in `/gm panel`."
    return remark


async def _strike(turn: Turn, event: Event, card: Card) -> None:
    crossed = log.WITHDRAWN if event.discloses else clip(log.struck(card.text), TEXT_LIMIT - 100)
    if not event.discloses:
        turn.post(Card(lines("**The GM undid:**", crossed)))
    if event.call:
        if call := turn.table.get(Call, event.call):
            calls.redraw(turn, call)
        return
    # A card that was drawn over an earlier one gives way to it again, buttons and all.
    earlier = await turn.store.history.event(turn.table.id, event.replaces) if event.replaces else None
    turn.edit(event.id, event.channel, earlier.card if earlier and earlier.card else Card(crossed))
