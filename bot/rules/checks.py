"""The d20 check, which senses, noticing and landing all use."""

from dataclasses import dataclass

from bot.dice import Source, roll


@dataclass(frozen=True, slots=True)
class Checked:
    score: int
    difficulty: int | None
    die: int | None  # None when the success was automatic
    success: bool


def under(die: int, score: int, penalty: int = 0) -> bool:
    """Whether a d20 succeeds. A natural 1 always does, and a natural 20 never."""
    return die == 1 or (die != 20 and die + penalty <= score)


def check(dice: Source, score: int, difficulty: int | None = None, *, forced: bool = False) -> Checked:
    if difficulty is not None and score >= difficulty and not forced:
        return Checked(score, difficulty, None, True)
    die = roll("d20", dice).total
    return Checked(score, difficulty, die, under(die, score))
