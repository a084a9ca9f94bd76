"""What a roll came to, as data. An event keeps these beside the words that were shown."""

from itertools import groupby
from operator import itemgetter

from msgspec import Struct

from bot.dice import Result

COUNTED_DICE = (4, 6, 8, 10, 12, 20, 100)  # those that `/stats` can judge


class Throw(Struct, frozen=True, array_like=True):
    """Dice of one size, rolled for one purpose."""

    purpose: str
    sides: int
    faces: tuple[int, ...]


class Facts(Struct, frozen=True, omit_defaults=True):
    dice: tuple[Throw, ...] = ()
    numbers: dict[str, int | float] = {}
    verdict: str = ""

    def counted_faces(self) -> bytes:
        """For each counted die, a byte of sides and a byte of face."""
        packed = bytearray()
        for throw in self.dice:
            if throw.sides in COUNTED_DICE:
                pairs = bytearray([throw.sides, 0]) * len(throw.faces)
                pairs[1::2] = throw.faces
                packed += pairs
        return bytes(packed)


def throws(purpose: str, result: Result) -> tuple[Throw, ...]:
    runs = groupby(result.faces, itemgetter(0))
    return tuple([Throw(purpose, sides, tuple([face for _, face in run])) for sides, run in runs])


def one_die(purpose: str, sides: int, face: int | None) -> tuple[Throw, ...]:
    """Nothing, if the die did not need rolling."""
    return () if face is None else (Throw(purpose, sides, (face,)),)
