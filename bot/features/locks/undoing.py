"""Undo gives no fresh pre-roll: one outlasts its undone attempt, and returns if what ended it is undone."""

from collections.abc import Iterator
from dataclasses import replace

from bot.engine.features import Undone
from bot.engine.records import Calendar, Character
from bot.engine.turn import Turn
from bot.features.locks import gm_cards, lookup, pre_rolls
from bot.features.locks.picking import Pick
from bot.features.locks.records import Lock, PreRolls
from bot.model import limits
from bot.model.events import Event


def after_undo(turn: Turn, event: Event, undone: Undone) -> Iterator[str]:
    changes, game = turn.changes, turn.game
    for old, _ in undone:
        if isinstance(old, PreRolls):  # a wait that was lifted comes back over any later pre-roll
            changes.save(old, undoable=False)
    for was, now in changes.of(Lock):
        if was and not now and any(kept.lock == was.id for kept in game.all(PreRolls)):
            changes.save(was.unshown(), undoable=False)
            yield gm_cards.KEPT_OUT_OF_SIGHT
        elif now and not was and lookup.named_exactly([o for o in game.all(Lock) if o is not now], now.name):
            changes.save(replace(now, name=f"{now.name[: limits.NAME - 6]} (old)"), undoable=False)
    if changes.of(Calendar):
        _rewind(turn)
    for undone_sheet, thief in changes.of(Character):
        undone_rank = undone_sheet.confirmed_rank if undone_sheet else 0
        if thief and thief.confirmed_rank < undone_rank:
            _rewind(turn, thief.id)
        elif thief and thief.confirmed_rank > undone_rank:
            _discount_rank(turn, thief, undone_sheet.sheet.rank if undone_sheet else 0)
    picked = event.note.ruled if event.note else None
    if isinstance(picked, Pick) and any(kept.lock == picked.lock for kept in game.all(PreRolls)):
        yield gm_cards.PRE_ROLL_STANDS


def _rewind(turn: Turn, whose: int = 0) -> None:
    """Days, or one character's new Rank, have been undone: bring back each pre-roll that they ended."""
    game = turn.game
    for kept in game.all(PreRolls):
        if whose in (0, kept.character):
            roll, lapsed = kept.pre_roll, kept.lapsed
            if (whose or roll.day > game.day) and lapsed and pre_rolls.is_live(game, kept, lapsed[-1]):
                roll, lapsed = lapsed[-1], lapsed[:-1]
            roll = replace(roll, day=min(roll.day, game.day))
            turn.changes.save(replace(kept, pre_roll=roll, lapsed=lapsed), undoable=False)


def _discount_rank(turn: Turn, thief: Character, meanwhile: int) -> None:
    """Undo has given a Thief back an old Rank. To pre-rolls made at Rank `meanwhile`, it is not new."""
    for lock in turn.game.all(Lock):
        kept = turn.game.get(PreRolls, lock.key_for(thief))
        if kept and meanwhile <= kept.pre_roll.rank < thief.confirmed_rank:
            roll = replace(kept.pre_roll, rank=thief.confirmed_rank)
            turn.changes.save(replace(kept, pre_roll=roll), undoable=False)
