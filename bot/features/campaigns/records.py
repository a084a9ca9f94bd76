from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class Invitation:
    """Where an invitation's card is, so that it can be closed."""

    kind: ClassVar[str] = "Invitation"
    user: int
    event: int
    channel: int

    @property
    def key(self) -> str:
        return str(self.user)
