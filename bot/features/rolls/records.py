from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from bot.model.text import fold


class Audience(StrEnum):
    table = auto()
    gm = auto()
    blind = auto()
    me = auto()


@dataclass(frozen=True, slots=True)
class Macro:
    kind: ClassVar[str] = "Macro"
    owner: int
    name: str
    dice: str
    made: int = 0  # the interaction that first saved it
    to: Audience = Audience.table
    written_out: tuple[str, ...] = ()  # if it is several rolls, or names another macro

    @property
    def rolls(self) -> tuple[str, ...]:
        return self.written_out or (self.dice,)

    @property
    def key(self) -> str:
        return f"{self.owner}:{fold(self.name)}"


@dataclass(frozen=True, slots=True)
class Recent:
    """The dice that a user has typed lately, newest first, to suggest again."""

    kind: ClassVar[str] = "Recent"
    owner: int
    dice: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return str(self.owner)
