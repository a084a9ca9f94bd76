import hashlib
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.engine.records import Character
from bot.rules.locks import Mechanism, PreRoll

OTHER_NAMES = 5


@dataclass(frozen=True, slots=True)
class Lock:
    kind: ClassVar[str] = "Lock"
    id: int
    name: str
    mechanism: Mechanism
    shown: int = 0  # the interaction that last showed it
    rooms: tuple[int, ...] = ()  # where it has been shown
    secretly_open: bool = False  # an NPC opened it, and the table has yet to find out
    other_names: tuple[str, ...] = ()  # that the table has known it by

    @property
    def key(self) -> str:
        return str(self.id)

    @property
    def seen_open(self) -> bool:
        return self.mechanism.open and not self.secretly_open

    def shown_in(self, room: int, interaction: int) -> "Lock":
        return replace(self, shown=interaction, rooms=tuple(dict.fromkeys((*self.rooms, room))))

    def unshown(self) -> "Lock":
        return replace(self, shown=0, rooms=())

    def with_open(self, open: bool, *, secretly: bool = False) -> "Lock":
        return replace(self, mechanism=replace(self.mechanism, open=open), secretly_open=open and secretly)

    def also_called(self, name: str) -> "Lock":
        return replace(self, other_names=tuple(dict.fromkeys((name, *self.other_names)))[:OTHER_NAMES])

    def key_for(self, thief: Character) -> str:
        """One key for each player, whichever character they bring. It outlasts the deletion of their
        data, or that would buy a fresh pre-roll, and so it is a digest and not their id."""
        holder = thief.id if thief.npc else thief.owner
        return str(int.from_bytes(hashlib.blake2s(f"{self.id}:{holder}".encode(), digest_size=10).digest()))


@dataclass(frozen=True, slots=True)
class PostedCard:
    event: int
    channel: int
    room: int
    action: str  # of its button


@dataclass(frozen=True, slots=True)
class LockCards:
    """The latest cards that show a lock, which are kept true as it changes."""

    kind: ClassVar[str] = "LockCards"
    lock: int
    cards: tuple[PostedCard, ...] = ()

    @property
    def key(self) -> str:
        return str(self.lock)


@dataclass(frozen=True, slots=True)
class PreRolls:
    """A player's pre-roll at a lock."""

    kind: ClassVar[str] = "PreRolls"
    key: str
    lock: int
    character: int  # who last used it
    pre_roll: PreRoll
    lapsed: tuple[PreRoll, ...] = ()  # the ones before, in case what ended them is undone


@dataclass(frozen=True, slots=True)
class Progress:
    """The rounds that a player has spent at a lock without an answer."""

    kind: ClassVar[str] = "Progress"
    key: str
    lock: int
    rounds: int
    event: int = 0  # whose public card offers the next round
    channel: int = 0
