"""Sneaking, Disguise and Pilfer."""

from bot.cards import checks as cards
from bot.model.requests import Disguise, Pilfer, Sneak
from bot.play.roller import Outcome, Roller
from bot.rules import stealth
from bot.rules.sheet import Score


def sneak(roller: Roller, request: Sneak) -> Outcome:
    return _stealth_roll(roller, request, roller.score("stealth"))


def disguise(roller: Roller, request: Disguise) -> Outcome:
    conditions = (("hurried", -request.hurried), ("unfamiliar", -request.unfamiliar))
    score = Score(roller.score("stealth", "Disguise").parts + tuple(part for part in conditions if part[1]))
    return _stealth_roll(roller, request, score, request.observer_familiar)


def _stealth_roll(roller: Roller, request: Sneak, score: Score, familiarity: int = 0) -> Outcome:
    roll = stealth.sneak(roller.dice, score.total, request.perception, familiarity)
    card, masked = (
        cards.sneak(roller.name, request.title, score, roll, numbers=shown) for shown in (True, False)
    )
    return Outcome(
        card, masked=masked, subject=f"{roller.name}'s {request.title}", rulings=cards.SNEAK_RULINGS
    )


def pilfer(roller: Roller, request: Pilfer) -> Outcome:
    score = roller.score("stealth", "Pilfer")
    theft = stealth.pilfer(roller.dice, score.total, request.perception)
    card, masked = (cards.pilfer(roller.name, score, theft, numbers=shown) for shown in (True, False))
    return Outcome(card, masked=masked, subject=f"{roller.name}'s Pilfer", rulings=cards.THEFT_RULINGS)
