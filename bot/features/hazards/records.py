from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class Wound:
    """Secret damage that the GM has yet to put on the sheet."""

    kind: ClassVar[str] = "Wound"
    character: int
    hp: int

    @property
    def key(self) -> str:
        return str(self.character)
