"""Which locks can be seen from where, and which one a name means."""

from bot.cards import locks as cards
from bot.model.messages import Note
from bot.model.records import Lock, Waiting
from bot.model.refusals import Refusal, unknown
from bot.model.text import fold, nearest, without_remark
from bot.play.turn import Turn


def lock_called(among: list[Lock], name: str) -> Lock | None:
    wanted = fold(without_remark(name))
    return next((lock for lock in among if fold(lock.name) == wanted), None)


def on_show(turn: Turn) -> list[Lock]:
    """The most recently shown first. A player's name for a lock is compared with these and no others."""
    rooms = {turn.event.room, *turn.rooms}
    shown = (lock for lock in turn.table.all(Lock) if not rooms.isdisjoint(lock.rooms))
    return sorted(shown, key=lambda lock: -lock.shown)


def not_on_show(name: str, shown: list[Lock]) -> Refusal:
    remedy = "Add or show it first: see `/lock list`."
    return unknown("lock on show called", name, (lock.name for lock in shown), remedy)


def question_about(turn: Turn, thief: str, waiting: Waiting) -> Note:
    """Offers the prepared lock that the player may have meant, since an easy new one would undo it."""
    locks = turn.table.all(Lock)
    near = nearest(waiting.about, (lock.name for lock in locks if waiting.room not in lock.rooms))
    exact = lock_called(locks, waiting.about)
    return cards.question(thief, waiting, exact or (lock_called(locks, near) if near else None))
