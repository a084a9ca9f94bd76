"""`/help`."""

from bot.cards import help as cards
from bot.model.refusals import one_of
from bot.play.suggestions import Suggestion, Typing, matching
from bot.play.turn import Turn


def open_at(turn: Turn, topic: str | None) -> None:
    titles = [page.title for page in cards.topics()]
    turn_to(turn, titles.index(one_of("help page", topic, titles)) if topic else 0)


def turn_to(turn: Turn, index: int) -> None:
    turn.redraw(cards.page(index))


def suggest(turn: Turn, typing: Typing) -> list[Suggestion]:
    return matching(typing, (page.title for page in cards.topics()))
