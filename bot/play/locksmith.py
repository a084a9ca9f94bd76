"""`/lock`: the GM prepares locks and looks after them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum, auto

from bot.cards import locks as cards
from bot.cards.parts import lines, paged
from bot.model import limits
from bot.model.messages import Button, Card, Menu, Page, Row, Tone, button
from bot.model.records import Character, Effort, Lock, Standing
from bot.model.refusals import Refusal, new_name, room_for, unknown, within
from bot.model.requests import Holder, Pick, Ticket
from bot.model.text import bold, count
from bot.play import cast, pre_rolls
from bot.play.sight import lock_called
from bot.play.turn import Turn
from bot.rules.locks import Mechanism, PreRoll
from bot.rules.rulebook import d20


class Reset(StrEnum):
    relock = auto()
    waits = auto()


def in_order(turn: Turn) -> list[Lock]:
    """What the GM is likeliest to want first: shut before open, then the most recently shown or made."""
    return sorted(turn.table.all(Lock), key=lambda lock: (lock.mechanism.open, -lock.shown, -lock.id))


def by_id(turn: Turn, id: int) -> Lock:
    turn.as_gm()
    if lock := turn.table.get(Lock, id):
        return lock
    raise Refusal("That lock has been removed. `/lock list` shows the others.")


def _named(turn: Turn, name: str) -> Lock:
    turn.as_gm()
    locks = turn.table.all(Lock)
    if lock := lock_called(locks, name):
        return lock
    raise unknown("lock called", name, (lock.name for lock in locks), "`/lock list` shows them all.")


def _free_name(turn: Turn, typed: str, keeping: int = 0) -> str:
    name = new_name("A lock's name", typed)
    if (other := lock_called(turn.table.all(Lock), name)) and other.id != keeping:
        raise Refusal(
            f"There is already a lock called {bold(other.name)}. Use `/lock edit`, or another name."
        )
    return name


def at_difficulty(lock: Lock, difficulty: int) -> Lock:
    within("The difficulty", difficulty, 1, 99)
    return replace(lock, mechanism=replace(lock.mechanism, difficulty=difficulty))


def make(turn: Turn, name: str, mechanism: Mechanism) -> Lock:
    room_for("locks", len(turn.table.all(Lock)), limits.LOCKS, "Make room with `/lock remove`.")
    return at_difficulty(Lock(turn.who.id, _free_name(turn, name), mechanism), mechanism.difficulty)


def add(turn: Turn, name: str, difficulty: int | None, flags: Mapping[str, bool], show: bool) -> None:
    turn.as_gm()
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
    lock = replace(
        lock,
        name=lock.name if rename is None else _free_name(turn, rename, lock.id),
        mechanism=replace(lock.mechanism, **flags),
    )
    if show is not None:
        lock = _shown(turn, lock) if show else lock.unshown()
    _save(turn, lock, "Changed")


def show(turn: Turn, id: int) -> None:
    lock = by_id(turn, id)
    if lock.shown:
        raise Refusal(f"{bold(lock.name)} is on show already. To post it again, use `/lock edit show:True`.")
    _save(turn, _shown(turn, lock), "Shown")


def _shown(turn: Turn, lock: Lock) -> Lock:
    pick = turn.offer("Pick it", Ticket(Pick(lock=lock.id), holder=Holder.EACH), primary=True)
    turn.post(cards.shown(lock, pick))
    turn.event.discloses = True
    return lock.shown_by(turn.event.id, turn.event.room)


def switch(turn: Turn, id: int, dark: int, noisy: int) -> None:
    """Each of `dark` and `noisy` is 1 for on, 0 for off or -1 to leave it."""
    lock = by_id(turn, id)
    flags = {flag: bool(on) for flag, on in (("dark", dark), ("noisy", noisy)) if on >= 0}
    _save(turn, replace(lock, mechanism=replace(lock.mechanism, **flags)), "Changed")


def switches(lock: Lock, verb: str) -> tuple[Button, ...]:
    dark, noisy = lock.mechanism.dark, lock.mechanism.noisy
    return (
        button("Make it light" if dark else "Make it dark", verb, lock.id, not dark, -1),
        button("Make it quiet" if noisy else "Make it noisy", verb, lock.id, -1, not noisy),
    )


def _save(turn: Turn, lock: Lock, verb: str) -> None:
    before = turn.table.get(Lock, lock.id)
    turn.put(lock)
    plain_to_see = before and before.mechanism.penalties != lock.mechanism.penalties
    if plain_to_see and lock.rooms and not turn.event.card:
        if turn.event.room not in lock.rooms:
            turn.move_to(lock.rooms[-1], lock.rooms[-1])
        turn.post(cards.conditions_changed(lock))
    turn.done(f"{verb}: {bold(lock.name)} · {cards.describe(lock)}")
    _present(turn, lock, f"{verb}." + " Players cannot see it yet." * (not lock.shown))


def view(turn: Turn, id: int) -> None:
    _present(turn, by_id(turn, id))


def _present(turn: Turn, lock: Lock, lead: str = "") -> None:
    first = (button("Show to the table", "showlock", lock.id, primary=True),) * (not lock.shown)
    first += (button("Lock it again", "relock", lock.id),) * lock.mechanism.open
    rows = (first, (*switches(lock, "switch"), button("Panel", "panel")))
    turn.redraw(Page(lines(summaries(turn, [lock], 15), lead), Tone.SECRET, rows))


def _attached(turn: Turn, lock: Lock) -> list[Standing | Effort]:
    records: list[Standing | Effort] = [*turn.table.all(Standing), *turn.table.all(Effort)]
    return [record for record in records if record.lock == lock.id]


def reset(turn: Turn, name: str, only: Reset | None) -> None:
    _reset(turn, _named(turn, name), only)


def relock(turn: Turn, id: int) -> None:
    _reset(turn, by_id(turn, id), Reset.relock)


def _reset(turn: Turn, lock: Lock, only: Reset | None) -> None:
    if only is Reset.waits:
        waits = [r for r in _attached(turn, lock) if isinstance(r, Standing) and r.pre_roll.told]
        turn.drop(*waits)
        _save(turn, lock, f"Lifted {count(len(waits), 'wait')}")
        return
    if only is None:
        turn.drop(*_attached(turn, lock))
    shut = replace(lock, mechanism=replace(lock.mechanism, open=False))
    _save(turn, shut, "Locked again" if only else "Locked again, with no pre-rolls or waits")


async def lift_wait(turn: Turn, event: int, key: int, told_on: int) -> None:
    turn.as_gm()
    await turn.recall(event)
    await turn.spend(f"lift:{event}", "That wait has been lifted already.")
    standing = turn.table.get(Standing, key)
    if not (standing and standing.pre_roll.told and standing.pre_roll.day == told_on):
        raise Refusal("That wait is over already.")
    lock = by_id(turn, standing.lock)
    turn.drop(standing)
    thief = turn.table.get(Character, standing.character)
    text = f"{bold(thief.name if thief else 'The Thief')} may try {cards.the(lock.name)} again."
    if thief and not thief.npc and lock.shown:
        turn.post(Card(text, pings=(thief.owner,)))
    turn.done(text)


def remove(turn: Turn, name: str) -> None:
    lock = _named(turn, name)
    turn.drop(lock, *_attached(turn, lock))
    turn.done(f"Removed {bold(lock.name)}. `/gm undo` brings it back.")


def summaries(turn: Turn, locks: Sequence[Lock], thieves: int) -> str:
    live: dict[int, list[tuple[str, PreRoll]]] = defaultdict(list)
    wanted = {lock.id for lock in locks if not lock.mechanism.open}
    for standing in turn.table.all(Standing):
        if standing.lock in wanted and pre_rolls.is_live(turn, standing, standing.pre_roll):
            live[standing.lock].append((cast.name_of(turn, standing.character), standing.pre_roll))
    return lines(*(cards.summary(lock, live[lock.id], thieves) for lock in locks))


def menu(locks: Sequence[Lock], prompt: str, action: str) -> Row:
    return Menu(
        prompt, action, tuple((f"{lock.name} · DF {lock.mechanism.difficulty}", lock.id) for lock in locks)
    )


def listing(turn: Turn, page: int = 0) -> None:
    turn.as_gm()
    locks, place, buttons = paged(in_order(turn), page, 8, "locks")
    text = lines(summaries(turn, locks, 2), place) or "No locks yet. `/lock add` prepares one."
    turn.redraw(Page(text, Tone.SECRET, (menu(locks, "Open a lock's controls", "lock"), buttons)))
