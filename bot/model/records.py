"""What the store needs to know of a record. The records themselves belong to the engine and the features."""

from typing import ClassVar, Protocol

ONLY = ""  # the key of a record that a game has one of


class Record(Protocol):
    """A frozen dataclass, stored as JSON under its kind and key."""

    kind: ClassVar[str]  # its tag in the database, which stays when the class is renamed

    @property
    def key(self) -> str: ...
