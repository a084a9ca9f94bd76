"""The GM's answers when a Thief names a lock that is not on show."""

from msgspec import structs

from bot.engine import notes
from bot.engine.actions import menu, paged
from bot.engine.records import Waiting
from bot.engine.rolls import waiting
from bot.engine.rolls.mechanic import question_of
from bot.engine.turn import Turn
from bot.features.locks import buttons, cards, gm_cards, lookup, preparing
from bot.features.locks.picking import Pick
from bot.features.locks.records import Lock
from bot.model.messages import MENU_OPTIONS, Page, Tone
from bot.model.phrases import lines
from bot.model.refusals import Refusal, whole_number
from bot.model.text import fold
from bot.rules.locks import Mechanism


def _resume_at(turn: Turn, held: Waiting, lock: Lock) -> None:
    if held.room not in lock.rooms:
        lock = lock.shown_in(held.room, turn.who.id)
    turn.changes.save(lock if fold(lock.name) == fold(held.about) else lock.also_called(held.about))
    request = held.ticket.request
    assert isinstance(request, Pick)
    waiting.resume(turn, held, structs.replace(request, lock=lock.id))


def _ask_again(turn: Turn, held: Waiting) -> None:
    """A lock has been made since the question was sent. The GM should see which DF holds."""
    turn.output.redraw(notes.page(question_of(turn.game, held)))


def new_lock(turn: Turn, tap: buttons.NewLock) -> None:
    held = waiting.find(turn, tap.waiting)
    if lookup.most_like(turn.game.all(Lock), held.about):
        _ask_again(turn, held)
    else:
        _resume_at(turn, held, preparing.make(turn, held.about, Mechanism(tap.difficulty)))


def ask_difficulty(turn: Turn, tap: buttons.AskDifficulty) -> None:
    held, find = waiting.find(turn, tap.waiting), lookup.named_exactly if tap.new else lookup.most_like
    turn.output.reply(gm_cards.difficulty_form(held, find(turn.game.all(Lock), held.about)))


def typed_difficulty(turn: Turn, tap: buttons.TypedDifficulty) -> None:
    held = waiting.find(turn, tap.waiting)
    difficulty = whole_number("The difficulty", turn.who.answers.get("df", ""))
    if tap.lock:
        _resume_at(turn, held, preparing.at_difficulty(lookup.by_id(turn.game, tap.lock), difficulty))
    elif lookup.named_exactly(turn.game.all(Lock), held.about):
        _ask_again(turn, held)
    else:
        _resume_at(turn, held, preparing.make(turn, held.about, Mechanism(difficulty)))


def which_lock(turn: Turn, tap: buttons.WhichLock) -> None:
    held, everything = waiting.find(turn, tap.waiting), lookup.in_order(turn.game)
    locks, place, paging = paged(
        everything, tap.page, MENU_OPTIONS, lambda to: buttons.WhichLock(held.id, to)
    )
    if not locks:
        raise Refusal("You have no locks yet. Choose a difficulty instead.")
    choice = menu(
        "Choose a lock", ((gm_cards.in_menu(lock), buttons.UseLock(held.id, lock.id)) for lock in locks)
    )
    show = turn.output.reply if tap.page < 0 else turn.output.redraw
    show(Page(lines(gm_cards.which_lock(held.about), place), Tone.SECRET, (choice, paging)))


def use_lock(turn: Turn, tap: buttons.UseLock) -> None:
    _resume_at(turn, waiting.find(turn, tap.waiting), lookup.by_id(turn.game, tap.lock))


def no_lock(turn: Turn, tap: buttons.NoLock) -> None:
    held = waiting.find(turn, tap.waiting)
    waiting.conclude(turn, held, cards.no_lock(held.about))
