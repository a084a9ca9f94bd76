"""Keeping pre-rolls, so that nothing but the rules and the GM can end one."""

from dataclasses import replace

from bot.model.records import Character, Lock, Standing
from bot.play import cast
from bot.play.turn import Turn
from bot.rules.locks import PreRoll

KEPT_FOR_UNDO = 10


def live_for(turn: Turn, lock: Lock, thief: Character) -> PreRoll | None:
    standing = turn.table.get(Standing, lock.key_for(thief))
    return standing.pre_roll if standing and standing.pre_roll.live(turn.day, thief.confirmed_rank) else None


def is_live(turn: Turn, standing: Standing, roll: PreRoll) -> bool:
    """For the character who last used it."""
    thief = turn.table.get(Character, standing.character)
    return roll.live(turn.day, thief.confirmed_rank if thief else 0)


def remember(turn: Turn, lock: Lock, thief: Character, roll: PreRoll, *, fresh: bool) -> None:
    key = lock.key_for(thief)
    standing = turn.table.get(Standing, key)
    lapsed = standing.lapsed if standing else ()
    if fresh and standing:
        lapsed = (*lapsed, standing.pre_roll)[-KEPT_FOR_UNDO:]
    if fresh and not thief.npc:  # or a player's other, higher Thief would count as a new Rank
        ranks = (other.confirmed_rank for other in cast.own(turn, thief.owner) if other.sheet.is_thief)
        roll = replace(roll, rank=max(roll.rank, *ranks, 0))
    turn.keep(Standing(key, lock.id, thief.id, roll, lapsed))


def rewind(turn: Turn, whose: int = 0) -> None:
    """Days, or one character's new Rank, have been undone: bring back each pre-roll that they ended."""
    for standing in turn.table.all(Standing):
        if whose in (0, standing.character):
            roll, lapsed = standing.pre_roll, standing.lapsed
            if (whose or roll.day > turn.day) and lapsed and is_live(turn, standing, lapsed[-1]):
                roll, lapsed = lapsed[-1], lapsed[:-1]
            turn.keep(replace(standing, pre_roll=replace(roll, day=min(roll.day, turn.day)), lapsed=lapsed))


def discount_rank(turn: Turn, thief: Character, meanwhile: int) -> None:
    """Undo has given a Thief back an old Rank. To pre-rolls made at Rank `meanwhile`, it is not new."""
    for lock in turn.table.all(Lock):
        standing = turn.table.get(Standing, lock.key_for(thief))
        if standing and meanwhile <= standing.pre_roll.rank < thief.confirmed_rank:
            turn.keep(replace(standing, pre_roll=replace(standing.pre_roll, rank=thief.confirmed_rank)))
