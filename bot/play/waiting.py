"""The GM's answers to rolls that wait: a lock that was never prepared, and hold mode."""

from dataclasses import replace

from msgspec import structs

from bot.cards import locks as lock_cards
from bot.cards import notes
from bot.cards.parts import lines, paged
from bot.model.messages import Card, Form, Page, Question, Tone, action
from bot.model.records import Call, Lock, Waiting
from bot.model.refusals import Refusal, whole_number
from bot.model.requests import Request, Ticket
from bot.model.text import bold, fold
from bot.play import calls, cast, locksmith, rolling
from bot.play.sight import lock_called, question_about
from bot.play.turn import Turn
from bot.rules.locks import Mechanism


def _find(turn: Turn, id: int) -> Waiting:
    turn.as_gm()
    if waiting := turn.table.get(Waiting, id):
        turn.move_to(waiting.channel, waiting.room)
        return waiting
    raise Refusal("That has been answered already, or withdrawn.")


def _take(turn: Turn, waiting: Waiting, request: Request) -> Ticket:
    turn.drop(waiting)
    still_open = turn.table.get(Call, waiting.ticket.call)
    return replace(waiting.ticket, request=request, call=still_open.id if still_open else 0)


def _resume(turn: Turn, waiting: Waiting, request: Request) -> None:
    ticket = _take(turn, waiting, request)
    try:
        rolling.play(turn, ticket, resumed=True)
    except Refusal as refusal:
        # Things have changed while it waited. It is the player who needs to hear why.
        _conclude(turn, ticket, str(refusal))


def _conclude(turn: Turn, ticket: Ticket, reason: str) -> None:
    character = cast.by_id(turn, ticket.character)
    turn.event.character = character.id
    card = Card(f"{bold(character.name)} · {reason}")
    if ticket.call:
        calls.gather(turn, ticket, character, card)
    elif not character.npc:
        turn.post(replace(card, pings=(character.owner,)))
    turn.done(card.text)


def release(turn: Turn, id: int, multiplier: int) -> None:
    waiting = _find(turn, id)
    _resume(turn, waiting, structs.replace(waiting.ticket.request, multiplier=multiplier))


def _resume_at(turn: Turn, waiting: Waiting, lock: Lock) -> None:
    if waiting.room not in lock.rooms:
        turn.event.discloses = fold(lock.name) != fold(waiting.about)
        lock = lock.shown_by(turn.event.id, waiting.room)
    turn.put(lock)
    _resume(turn, waiting, structs.replace(waiting.ticket.request, lock=lock.id))


def new_lock(turn: Turn, id: int, difficulty: int) -> None:
    waiting = _find(turn, id)
    if lock_called(turn.table.all(Lock), waiting.about):
        # Made since the question was sent, for another Thief or by hand. The GM should see which DF holds.
        turn.redraw(notes.page(question_about(turn, cast.name_of(turn, waiting.ticket.character), waiting)))
    else:
        _resume_at(turn, waiting, locksmith.make(turn, waiting.about, Mechanism(difficulty)))


def ask_difficulty(turn: Turn, id: int) -> None:
    _find(turn, id)
    turn.reply(
        Form(
            "How hard is the lock?", action("typeddf", id), (Question("df", "Difficulty Factor", "1 to 99"),)
        )
    )


def typed_difficulty(turn: Turn, id: int) -> None:
    waiting = _find(turn, id)
    difficulty = whole_number("The difficulty", turn.who.typed.get("df", ""))
    if lock := lock_called(turn.table.all(Lock), waiting.about):
        _resume_at(turn, waiting, locksmith.at_difficulty(lock, difficulty))
    else:
        new_lock(turn, id, difficulty)


def which_lock(turn: Turn, id: int, page: int | None = None) -> None:
    waiting = _find(turn, id)
    locks, place, buttons = paged(locksmith.in_order(turn), page or 0, 25, action("whichlock", id))
    if not locks:
        raise Refusal("You have no locks yet. Choose a difficulty instead.")
    text = lines(f"Which lock is {lock_cards.the(waiting.about)}? The table will see its real name.", place)
    show = turn.reply if page is None else turn.redraw
    show(Page(text, Tone.SECRET, (locksmith.menu(locks, "Choose a lock", action("uselock", id)), buttons)))


def use_lock(turn: Turn, id: int, lock: int) -> None:
    _resume_at(turn, _find(turn, id), locksmith.by_id(turn, lock))


def no_lock(turn: Turn, id: int) -> None:
    waiting = _find(turn, id)
    reason = f"The GM says that there is no lock to pick at {lock_cards.the(waiting.about)}."
    _conclude(turn, _take(turn, waiting, waiting.ticket.request), reason)
