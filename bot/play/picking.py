"""A Thief's attempt at a lock."""

from dataclasses import replace

from msgspec import structs

from bot.cards import locks as cards
from bot.model.messages import Note, button
from bot.model.records import Character, Effort, Lock, Standing, Waiting
from bot.model.refusals import Refusal, unknown
from bot.model.requests import Pick
from bot.model.text import bold, fold, nearest, quoted
from bot.play import cast
from bot.play.roller import Lacking, Outcome, Roller, Unclear, missing, question
from bot.play.turn import Turn
from bot.rules import locks
from bot.rules.locks import KEEP_TRYING, PreRoll, Verdict


def lock_called(among: list[Lock], name: str) -> Lock | None:
    wanted = fold(name.partition(" · ")[0])
    return next((lock for lock in among if fold(lock.name) == wanted), None)


def on_show(turn: Turn) -> list[Lock]:
    """The most recently shown first. A player's name for a lock is compared with these and no others."""
    rooms = set(turn.rooms)
    shown = (lock for lock in turn.table.all(Lock) if not rooms.isdisjoint(lock.rooms))
    return sorted(shown, key=lambda lock: -lock.shown)


def not_on_show(name: str, shown: list[Lock]) -> Refusal:
    remedy = "Add or show it first: see `/lock list`."
    return unknown("lock on show called", name, (lock.name for lock in shown), remedy)


def question_about(turn: Turn, thief: str, waiting: Waiting) -> Note:
    """Offers the prepared lock that the player may have meant, since an easy new one would undo it."""
    locks = turn.table.all(Lock)
    near = nearest(waiting.about, (lock.name for lock in locks if not lock.shown))
    exact = lock_called(locks, waiting.about)
    return cards.question(thief, waiting, exact or (lock_called(locks, near) if near else None))


def live_pre_roll(turn: Turn, lock: Lock, thief: Character) -> PreRoll | None:
    standing = turn.table.get(Standing, lock.key_for(thief))
    return standing.pre_roll if standing and standing.pre_roll.live(turn.day, thief.confirmed_rank) else None


def pick(roller: Roller, request: Pick) -> Outcome:
    lock = _find(roller, request)
    if lock and lock.mechanism.open:
        raise Refusal(cards.barred(roller.name, lock.name, Verdict.ALREADY_OPEN))
    _qualify(roller, request)
    if lock is None:
        name = request.name or ""
        waiting = roller.wait_for_gm(request, name)
        return Outcome(cards.asked(roller.name, name), question_about(roller.turn, roller.name, waiting))
    return _attempt(roller, request, lock)


def _find(roller: Roller, request: Pick) -> Lock | None:
    """None for a name that the GM must rule on."""
    turn = roller.turn
    npc = roller.character.npc
    if request.lock:
        if (lock := turn.table.get(Lock, request.lock)) and (lock.shown or npc):
            return lock
        raise Refusal("That lock is no longer on show. Ask the GM.")
    if not request.name:
        return _the_only_one(on_show(turn), request)
    visible = turn.table.all(Lock) if npc else on_show(turn)
    if lock := lock_called(visible, request.name):
        return lock
    if roller.ticket.screened:
        raise not_on_show(request.name, visible)
    if not request.insist and (near := nearest(request.name, (lock.name for lock in visible))):
        choices = [
            (near, structs.replace(request, name=near)),
            ("No, ask the GM", structs.replace(request, insist=True)),
        ]
        raise Unclear(
            f"No lock on show is called {quoted(request.name)}. Did you mean {bold(near)}?", choices
        )
    return None


def _the_only_one(shown: list[Lock], request: Pick) -> Lock:
    if not shown:
        raise Refusal("No lock is on show. Name the one that you mean, as in `/picklock lock:cellar door`.")
    shut = [lock for lock in shown if not lock.mechanism.open] or shown[:1]
    if len(shut) > 1:
        choices = [(lock.name, structs.replace(request, lock=lock.id)) for lock in shut[:10]]
        raise Unclear("Which lock?" + " For an older one, name it in `lock`." * (len(shut) > 10), choices)
    return shut[0]


def _qualify(roller: Roller, request: Pick) -> None:
    sheet = roller.sheet
    if stopped := locks.bar(replace(sheet, profession=sheet.profession or "Thief"), request.tools):
        raise Refusal(cards.barred(roller.name, "", stopped))
    questions = [] if sheet.profession else [question("profession", default="Thief")]
    if questions := questions + missing(sheet, locks.score_needs(sheet)):
        raise Lacking(roller.character, questions)


def _attempt(roller: Roller, request: Pick, lock: Lock) -> Outcome:
    turn, thief = roller.turn, roller.character
    key = lock.key_for(thief)
    before = live_pre_roll(turn, lock, thief)
    seen, after = locks.attempt(
        lock.mechanism, roller.sheet, before, day=turn.day, dice=roller.dice, gm_dice=turn.gm_dice,
        tools=request.tools, hindered=request.hindered is not None, rounds=request.rounds,
    )  # fmt: skip
    if seen.verdict is Verdict.WAITING and after:
        raise Refusal(cards.barred(roller.name, lock.name, seen.verdict, after.lapses - turn.day))

    effort = turn.table.get(Effort, key) or Effort(key, lock.id, 0)
    effort = replace(effort, rounds=effort.rounds + max(1, len(seen.dice)))
    if seen.verdict in (Verdict.OPENS, Verdict.BEYOND):
        turn.drop(effort)
    else:
        turn.put(effort)
    if seen.verdict is Verdict.OPENS:
        turn.put(replace(lock, mechanism=replace(lock.mechanism, open=True)))

    note = None
    if after:
        _remember(turn, lock, thief, after, fresh=before is None)
        flipped = before is not None and before.capable != after.capable
        if before is None or flipped or after.told:
            lift = button("Lift the wait", "lift", turn.event.id, int(key), after.day)
            note = cards.pre_roll(roller.name, lock, after, flipped=flipped, lift=lift)
    if note or roller.hidden:
        note = replace(note or Note(""), lock=lock.id)

    again = []
    if seen.verdict in (Verdict.NOT_YET, Verdict.HINDERED):
        again = [
            roller.offer(label, Pick(tools=request.tools, lock=lock.id, rounds=rounds), primary=rounds == 1)
            for label, rounds in (("Try again", 1), ("Keep trying", KEEP_TRYING))
        ]
    card = cards.attempt(
        roller.name, lock.name, seen, effort.rounds, request.tools, request.hindered, tuple(again)
    )
    return Outcome(card, note, subject=f"{roller.name} at {lock.name}", rulings=cards.RULINGS)


def _remember(turn: Turn, lock: Lock, thief: Character, roll: PreRoll, *, fresh: bool) -> None:
    key = lock.key_for(thief)
    standing = turn.table.get(Standing, key)
    lapsed = standing.lapsed if standing else None
    if fresh:
        lapsed = standing.pre_roll if standing else None
        if not thief.npc:  # or a player's other, higher character would count as a new Rank
            ranks = (other.confirmed_rank for other in cast.own(turn, thief.owner))
            roll = replace(roll, rank=max(roll.rank, *ranks, 0))
    turn.keep(Standing(key, lock.id, thief.id, roll, lapsed))


def rewind(turn: Turn, whose: int = 0) -> None:
    """Days, or one character's Rank, have been undone: bring back each pre-roll that they ended."""
    for standing in turn.table.all(Standing):
        if whose in (0, standing.character):
            thief, roll = turn.table.get(Character, standing.character), standing.pre_roll
            future = whose or roll.day > turn.day
            if (
                future
                and standing.lapsed
                and standing.lapsed.live(turn.day, thief.confirmed_rank if thief else 0)
            ):
                roll = standing.lapsed
                standing = replace(standing, lapsed=None)
            turn.keep(replace(standing, pre_roll=replace(roll, day=min(roll.day, turn.day))))
