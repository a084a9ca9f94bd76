"""`/lock`: the GM prepares locks and looks after them."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum, auto

from bot.engine import taps
from bot.engine.turn import Turn
from bot.features.locks import buttons, cards, gm_cards, lookup, notices, overview
from bot.features.locks.records import Lock, PreRolls, Progress
from bot.features.screen.buttons import PANEL, ShowPanel
from bot.model import limits
from bot.model.messages import Page, Tone
from bot.model.phrases import lines
from bot.model.refusals import Refusal, new_name, room_for, unknown, within
from bot.model.text import bold
from bot.rules.locks import Mechanism
from bot.rules.rulebook import d20


class Reset(StrEnum):
    relock = auto()
    waits = auto()


def _named(turn: Turn, name: str) -> Lock:
    turn.require_gm()
    locks = turn.game.all(Lock)
    if lock := lookup.known_as(locks, name):
        return lock
    raise unknown("lock called", name, (lock.name for lock in locks), "`/lock list` shows them all.")


def _free_name(turn: Turn, typed: str, keeping: int = 0) -> str:
    name = new_name("A lock's name", typed)
    if (other := lookup.named_exactly(turn.game.all(Lock), name)) and other.id != keeping:
        raise Refusal(
            f"There is already a lock called {bold(other.name)}. Use `/lock edit`, or another name."
        )
    return name


def at_difficulty(lock: Lock, difficulty: int) -> Lock:
    within("The difficulty", difficulty, 1, 99)
    return replace(lock, mechanism=replace(lock.mechanism, difficulty=difficulty))


def make(turn: Turn, name: str, mechanism: Mechanism) -> Lock:
    room_for("locks", len(turn.game.all(Lock)), limits.LOCKS, "Make room with `/lock remove`.")
    lock = Lock(turn.changes.new_id(Lock), _free_name(turn, name), mechanism)
    return at_difficulty(lock, mechanism.difficulty)


def add(turn: Turn, name: str, difficulty: int | None, flags: Mapping[str, bool], show: bool) -> None:
    turn.require_gm()
    difficulty = d20().difficulty["average_lock"] if difficulty is None else difficulty
    lock = make(turn, name, Mechanism(difficulty, **flags))
    _save(turn, _shown(turn, lock) if show else lock, "Added")


def edit(
    turn: Turn,
    name: str,
    rename: str | None,
    difficulty: int | None,
    flags: Mapping[str, bool],
    show: bool | None,
) -> None:
    lock = _named(turn, name)
    if rename is None and difficulty is None and show is None and not flags:
        raise Refusal("Say what to change, as in `difficulty:20` or `dark:True`.")
    if difficulty is not None:
        lock = at_difficulty(lock, difficulty)
    if rename is not None:
        lock = replace(
            lock.also_called(lock.name) if lock.shown else lock, name=_free_name(turn, rename, lock.id)
        )
    lock = replace(lock, mechanism=replace(lock.mechanism, **flags))
    if show is not None:
        lock = _shown(turn, lock) if show else lock.unshown()
    _save(turn, lock, "Changed")


def show(turn: Turn, tap: buttons.ShowLock) -> None:
    lock = lookup.by_id(turn.game, tap.lock)
    if lock.shown:
        raise Refusal(f"{bold(lock.name)} is on show already. To post it again, use `/lock edit show:True`.")
    _save(turn, _shown(turn, lock), "Shown")


def _shown(turn: Turn, lock: Lock) -> Lock:
    notices.post_card(turn, lock)
    return lock.shown_in(turn.output.event.room, turn.who.id)


def switch(turn: Turn, tap: buttons.SwitchConditions) -> None:
    lock = lookup.by_id(turn.game, tap.lock)
    flags = {
        flag: bool(on) for flag, on in (("dark", tap.dark), ("noisy", tap.noisy)) if on != buttons.UNCHANGED
    }
    _save(turn, replace(lock, mechanism=replace(lock.mechanism, **flags)), "Changed")


async def switch_from_panel(turn: Turn, tap: buttons.SwitchFromPanel) -> None:
    switch(turn, tap)
    await turn.features.run(turn, ShowPanel())


def _save(turn: Turn, lock: Lock, verb: str) -> None:
    turn.changes.save(lock)
    turn.output.confirm(gm_cards.saved(lock, verb))
    _present(turn, lock, gm_cards.lead(lock, verb))


def view(turn: Turn, tap: buttons.ViewLock) -> None:
    _present(turn, lookup.by_id(turn.game, tap.lock))


def _present(turn: Turn, lock: Lock, lead: str = "") -> None:
    first = (buttons.ShowLock(lock.id).button("Show to the table", primary=True),) * (not lock.shown)
    first += (buttons.Relock(lock.id).button("Lock it again"),) * lock.mechanism.open
    rows = (first, (*gm_cards.switches(lock, buttons.SwitchConditions, "it"), PANEL))
    turn.output.redraw(Page(lines(overview.summaries(turn.game, [lock], 15), lead), Tone.SECRET, rows))


def _attempts_at(turn: Turn, lock: Lock) -> list[PreRolls | Progress]:
    records: list[PreRolls | Progress] = [*turn.game.all(PreRolls), *turn.game.all(Progress)]
    return [record for record in records if record.lock == lock.id]


def reset(turn: Turn, name: str, only: Reset | None) -> None:
    _reset(turn, _named(turn, name), only)


def relock(turn: Turn, tap: buttons.Relock) -> None:
    _reset(turn, lookup.by_id(turn.game, tap.lock), Reset.relock)


def _reset(turn: Turn, lock: Lock, only: Reset | None) -> None:
    if only is Reset.waits:
        waits = [r for r in _attempts_at(turn, lock) if isinstance(r, PreRolls) and r.pre_roll.told]
        turn.changes.delete(*waits)
        _save(turn, lock, gm_cards.waits_lifted(len(waits)))
        return
    if only is None:
        turn.changes.delete(*_attempts_at(turn, lock))
    _save(turn, lock.with_open(False), "Locked again" if only else "Locked again, with no pre-rolls or waits")


async def lift_wait(turn: Turn, tap: buttons.LiftWait) -> None:
    await taps.spend(turn, await taps.recall(turn, tap.event), tap, "That wait has been lifted already.")
    kept = turn.game.get(PreRolls, tap.pre_rolls)
    if not (kept and tap.is_open(turn.game)):
        raise Refusal("That wait is over already.")
    turn.changes.delete(kept)
    thief = turn.game.character(kept.character)
    wait = (thief.name if thief else "The Thief", lookup.by_id(turn.game, kept.lock).name)
    turn.output.confirm(cards.may_try_again([wait]))


def remove(turn: Turn, name: str) -> None:
    lock = _named(turn, name)
    turn.changes.delete(lock, *_attempts_at(turn, lock))
    turn.output.confirm(gm_cards.removed(lock))
