from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class Circumstance:
    kind: ClassVar[str] = "Circumstance"
    multiplier: int
    character: int = 0  # 0 for everyone
    ability: str = ""  # "" for every ability
    once: bool = False
    note: str = ""

    @property
    def key(self) -> str:
        return self.key_for(self.character, self.ability, self.once)

    @staticmethod
    def key_for(character: int, ability: str, once: bool) -> str:
        return f"{character}:{ability}:{once:d}"


@dataclass(frozen=True, slots=True)
class Tries:
    """How often a character has tried each ability in this scene."""

    kind: ClassVar[str] = "Tries"
    character: int
    counts: dict[str, int]

    @property
    def key(self) -> str:
        return str(self.character)
