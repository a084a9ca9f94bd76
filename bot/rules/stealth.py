"""The Stealth Roll, for sneaking, Disguise and Pilfer."""

from dataclasses import dataclass
from enum import Enum

from bot.dice import Result, Source, roll
from bot.rules.checks import Checked, check
from bot.rules.rulebook import d20

WORST_CONDITION = 5


@dataclass(frozen=True, slots=True)
class Sneaked:
    roll: Result
    stealth: int
    perception: int | None
    familiarity: int  # added to the watcher's Perception

    @property
    def beats(self) -> int:
        """The highest Perception that this roll gets past."""
        return self.stealth - self.roll.total - self.familiarity

    @property
    def success(self) -> bool | None:
        return None if self.perception is None else self.perception <= self.beats


class Theft(Enum):
    TAKEN = "Taken"
    UNNOTICED = "Missed, unnoticed"
    NOTICED = "Noticed"


@dataclass(frozen=True, slots=True)
class Pilfered:
    attempt: Sneaked
    victim: Checked | None = None
    victim_die: int | None = None  # for the GM to judge, when no Perception was given

    @property
    def outcome(self) -> Theft | None:
        if self.victim:
            return Theft.NOTICED if self.victim.success else Theft.UNNOTICED
        return Theft.TAKEN if self.attempt.success else None


def sneak(dice: Source, stealth: int, perception: int | None, familiarity: int = 0) -> Sneaked:
    return Sneaked(roll("2d10", dice), stealth, perception, familiarity)


def pilfer(dice: Source, stealth: int, perception: int | None) -> Pilfered:
    attempt = sneak(dice, stealth, perception)
    if perception is None:
        return Pilfered(attempt, victim_die=roll("d20", dice).total)
    if attempt.success:
        return Pilfered(attempt)
    return Pilfered(attempt, check(dice, perception, d20().difficulty["notice"]))
