"""`/gm panel`, the state of play and its controls in one private message, and `/gm time`."""

from dataclasses import replace

from bot.engine import notes, places
from bot.engine.actions import paged
from bot.engine.records import Calendar
from bot.engine.turn import Turn
from bot.features.screen import cards
from bot.features.screen.buttons import PANEL, ListQuestions, PassDays, PickUndo, ShowPanel
from bot.model.messages import Card, Page, Tone
from bot.model.refusals import Refusal, within


def show(turn: Turn, tap: ShowPanel) -> None:
    waiting = len(turn.features.questions(turn))
    sections = [section for feature in turn.features.all if (section := feature.panel(turn))]
    heading = cards.panel_heading(turn.game.require_campaign(), turn.game.day, waiting)
    last_row = (
        *[ListQuestions(0).button(f"Answer ({waiting})", primary=True)] * bool(waiting),
        *(button for section in sections for button in section.lists),
        PickUndo().button("Undo…"),
        ShowPanel().button("Refresh"),
    )
    rows = (*(row for section in sections for row in section.rows), last_row)
    turn.output.redraw(
        Page("\n\n".join([heading, *(section.text for section in sections)]), Tone.SECRET, rows)
    )


def list_questions(turn: Turn, tap: ListQuestions) -> None:
    questions, place, buttons = paged(
        turn.features.questions(turn), tap.page, notes.SIDE_BY_SIDE, ListQuestions
    )
    page = notes.numbered(
        [question() for question in questions], cards.questions_heading(len(questions), place)
    )
    turn.output.redraw(replace(page, rows=(*page.rows, (*buttons, tap.refresh_button(), PANEL))))


def pass_time(turn: Turn, days: int) -> None:
    turn.require_gm()
    within("The number of days", days, 1, 36_500)
    turn.changes.save(Calendar(turn.game.day + days))
    text = cards.days_pass(days, turn.game.day)
    places.post_for_all(turn, Card(text))
    turn.output.acknowledge(text)


def pass_days(turn: Turn, tap: PassDays) -> None:
    if turn.game.day != tap.from_day:
        raise Refusal(f"It is day {turn.game.day} already, so no more time has passed.", (PANEL,))
    pass_time(turn, tap.days)
    show(turn, ShowPanel())
