"""A Thief's attempt at a lock."""

from dataclasses import replace

from msgspec import structs

from bot.cards import locks as cards
from bot.model.messages import Note, button
from bot.model.records import Effort, Lock
from bot.model.refusals import Refusal
from bot.model.requests import Pick
from bot.model.text import bold, nearest, quoted
from bot.play import pre_rolls
from bot.play.roller import Lacking, Outcome, Roller, Unclear, missing, question
from bot.play.sight import lock_called, not_on_show, on_show, question_about
from bot.rules import locks
from bot.rules.locks import KEEP_TRYING, Verdict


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
    visible = turn.table.all(Lock) if roller.character.npc else on_show(turn)
    if request.lock:
        if lock := next((lock for lock in visible if lock.id == request.lock), None):
            return lock
        raise Refusal("That lock is no longer on show. Ask the GM.")
    if not request.name:
        return _the_only_one(on_show(turn), request)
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
    before = pre_rolls.live_for(turn, lock, thief)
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
        pre_rolls.remember(turn, lock, thief, after, fresh=before is None)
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
