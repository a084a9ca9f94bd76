"""Poison: one Strength roll, then damage round by round."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.dice import Result, Source, roll
from bot.rules.rulebook import d20


class Potency(StrEnum):
    weak = auto()
    normal = auto()
    strong = auto()

    @property
    def rounds(self) -> tuple[str, ...]:
        return d20().poisons[self].rounds


@dataclass(frozen=True, slots=True)
class Poisoned:
    potency: Potency
    fatal: bool
    roll: Result
    strength: int

    @property
    def resisted(self) -> bool:
        return self.roll.total <= self.strength

    @property
    def dies(self) -> bool:
        return self.fatal and not self.resisted


def resist(dice: Source, potency: Potency, strength: int, *, fatal: bool) -> Poisoned:
    return Poisoned(potency, fatal, roll(d20().poisons[potency].strength_roll, dice), strength)


def damage(dice: Source, potency: Potency, round: int) -> Result:
    return roll(potency.rounds[round - 1], dice)
