"""The engine's own records and buttons, declared as a feature's are."""

from bot.engine import forms, requests
from bot.engine.buttons import PlayTicket, SubmitForm
from bot.engine.features import Feature, on
from bot.engine.records import (
    Calendar,
    Call,
    CallResult,
    Campaign,
    Character,
    EarlierValues,
    OpenNote,
    Person,
    Seat,
    Waiting,
)
from bot.engine.rolls import calls, waiting
from bot.engine.turn import Turn


def _redraw_cards(turn: Turn) -> None:
    waiting.redraw_cards(turn)
    calls.keep_true(turn)


FEATURE = Feature(
    records=(Campaign, Calendar, Character, Person, Seat, EarlierValues, OpenNote, Waiting, Call, CallResult),
    buttons=(on(PlayTicket, requests.play_ticket), on(SubmitForm, forms.submit)),
    watches=(Waiting, Character, Call, Campaign),
    after_changes=_redraw_cards,
    after_undo=waiting.after_undo,
    questions=waiting.questions,
    of_character=(Waiting, EarlierValues),
    of_user=(Person, Seat, EarlierValues),
    forget=calls.forget,
)
