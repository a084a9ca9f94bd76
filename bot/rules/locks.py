"""Picking a lock, and the GM's pre-roll that settles whether it can be picked at all."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from bot.dice import Source, roll
from bot.rules.checks import under
from bot.rules.rulebook import d20
from bot.rules.sheet import Sheet

KEEP_TRYING = 10


class Tools(StrEnum):
    picks = auto()
    improvised = auto()
    none = auto()


class Hindrance(StrEnum):
    moving = auto()
    defending = auto()


class Verdict(Enum):
    ALREADY_OPEN = auto()
    NOT_A_THIEF = auto()
    NO_TOOLS = auto()
    WAITING = auto()
    HINDERED = auto()
    TOO_COMPLEX = auto()
    OPENS = auto()
    BEYOND = auto()
    NOT_YET = auto()


@dataclass(frozen=True, slots=True)
class Mechanism:
    difficulty: int
    dark: bool = False
    noisy: bool = False
    complex: bool = False
    force_roll: bool = False
    open: bool = False

    @property
    def penalties(self) -> tuple[tuple[str, int], ...]:
        table = d20().locks
        return (("dark", table.dark),) * self.dark + (("noise", table.noisy),) * self.noisy


@dataclass(frozen=True, slots=True)
class PreRoll:
    die: int
    rank: int
    score: int  # what the die was last held against
    day: int  # of the roll, or of the telling once the Thief is told
    told: bool = False

    @property
    def capable(self) -> bool:
        return self.die != 20 and self.die <= self.score

    @property
    def lapses(self) -> int:
        return self.day + d20().locks.wait_days

    def live(self, day: int, confirmed_rank: int = 0) -> bool:
        return day < self.lapses and confirmed_rank <= self.rank


@dataclass(frozen=True, slots=True)
class Seen:
    """All that the table may know of an attempt."""

    verdict: Verdict
    score: int
    penalties: tuple[tuple[str, int], ...]
    dice: tuple[int, ...] = ()


def score_needs(sheet: Sheet) -> tuple[str, ...]:
    return ("picklock",) if "picklock" in sheet.numbers else ("reflexes", "rank")


def bar(sheet: Sheet, tools: Tools) -> Verdict | None:
    """What stops this character at any lock whatever."""
    if not sheet.is_thief:
        return Verdict.NOT_A_THIEF
    return Verdict.NO_TOOLS if tools is Tools.none else None


def attempt(
    lock: Mechanism,
    sheet: Sheet,
    pre_roll: PreRoll | None,
    *,
    day: int,
    dice: Source,
    gm_dice: Source,
    tools: Tools = Tools.picks,
    hindered: bool = False,
    rounds: int = 1,
) -> tuple[Seen, PreRoll | None]:
    """Play up to `rounds` rounds, stopping at an answer. `pre_roll` is the live one, if there is one."""
    if stopped := Verdict.ALREADY_OPEN if lock.open else bar(sheet, tools):
        return Seen(stopped, 0, ()), pre_roll
    score = sheet.score(score_needs(sheet)).total // (2 if tools is Tools.improvised else 1)
    if settled := _without_dice(lock, pre_roll, score, tools, hindered):
        return Seen(settled, score, lock.penalties), pre_roll

    if pre_roll is None:
        pre_roll = PreRoll(roll("d20", gm_dice).total, sheet.rank, score, day)
    pre_roll = replace(pre_roll, score=score)
    penalty = sum(amount for _, amount in lock.penalties)
    rolled: list[int] = []
    verdict = Verdict.NOT_YET
    while verdict is Verdict.NOT_YET and len(rolled) < rounds:
        rolled.append(roll("d20", dice).total)
        # The pre-roll is consulted only on a roll that would open the lock, so every miss looks alike.
        if under(rolled[-1], score, penalty):
            verdict = Verdict.OPENS if pre_roll.capable else Verdict.BEYOND
    if verdict is Verdict.BEYOND:
        pre_roll = replace(pre_roll, told=True, day=day)
    return Seen(verdict, score, lock.penalties, tuple(rolled)), pre_roll


def _without_dice(
    lock: Mechanism, pre_roll: PreRoll | None, score: int, tools: Tools, hindered: bool
) -> Verdict | None:
    if pre_roll and pre_roll.told:
        return Verdict.WAITING
    if hindered:
        return Verdict.HINDERED
    if lock.complex and tools is Tools.improvised:
        return Verdict.TOO_COMPLEX
    if score >= lock.difficulty and not lock.force_roll:
        return Verdict.OPENS
    return None
