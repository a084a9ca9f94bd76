"""What a table remembers. Each record is stored as JSON under its class's name and its key."""

import hashlib
from dataclasses import dataclass, field, replace

from bot.model.messages import Card
from bot.model.requests import Request, Ticket
from bot.model.text import fold
from bot.rules.locks import Mechanism, PreRoll
from bot.rules.sheet import Sheet

ONLY = ""  # the key of a record that a table has one of
NPC = 0  # the owner of a character that no player has


@dataclass(frozen=True, slots=True)
class Options:
    show_percentile: bool = False
    open_blind: bool = False
    allow_focus: bool = False
    test_die: int = 20
    test_target: int = 20
    hold: bool = False


@dataclass(frozen=True, slots=True)
class Takeover:
    id: int
    user: int
    asked: float


@dataclass(frozen=True, slots=True)
class Campaign:
    name: str
    guild: int
    gms: tuple[int, ...]
    channels: tuple[int, ...]
    options: Options = field(default_factory=Options)
    quiet: tuple[int, ...] = ()
    invited: tuple[int, ...] = ()
    takeover: Takeover | None = None
    founded: int = 0  # the interaction that started it, which tells it from a later one in the channel

    @property
    def key(self) -> str:
        return ONLY


@dataclass(frozen=True, slots=True)
class Calendar:
    day: int = 1

    @property
    def key(self) -> str:
        return ONLY


@dataclass(frozen=True, slots=True)
class Character:
    id: int
    owner: int
    name: str
    sheet: Sheet = field(default_factory=Sheet)
    away: bool = False
    rank_confirmed: bool = False

    @property
    def key(self) -> str:
        return str(self.id)

    @property
    def npc(self) -> bool:
        return self.owner == NPC

    @property
    def label(self) -> str:
        """A player may unknowingly pick an NPC's name, so the GM's lists tell them apart."""
        return f"{self.name} [NPC]" if self.npc else self.name

    @property
    def confirmed_rank(self) -> int:
        return self.sheet.rank if self.rank_confirmed else 0

    def with_numbers(self, **numbers: int) -> "Character":
        return replace(self, sheet=replace(self.sheet, numbers=self.sheet.numbers | numbers))

    def with_ability(self, name: str, value: int | None) -> "Character":
        abilities = {n: v for n, v in (self.sheet.abilities | {name: value}).items() if v is not None}
        return replace(self, sheet=replace(self.sheet, abilities=abilities))


@dataclass(frozen=True, slots=True)
class Person:
    """A user's display name, as last seen. A mention would show as a bare number in exports and on phones."""

    owner: int
    name: str

    @property
    def key(self) -> str:
        return str(self.owner)


@dataclass(frozen=True, slots=True)
class Seat:
    """A player's current character."""

    owner: int
    character: int

    @property
    def key(self) -> str:
        return str(self.owner)


@dataclass(frozen=True, slots=True)
class Lock:
    id: int
    name: str
    mechanism: Mechanism
    shown: int = 0  # the event that last showed it
    rooms: tuple[int, ...] = ()  # where it has been shown

    @property
    def key(self) -> str:
        return str(self.id)

    def shown_by(self, event: int, room: int) -> "Lock":
        return replace(self, shown=event, rooms=tuple(dict.fromkeys((*self.rooms, room))))

    def unshown(self) -> "Lock":
        return replace(self, shown=0, rooms=())

    def key_for(self, thief: Character) -> str:
        """One key for each player, whichever character they bring. It outlasts the deletion of their
        data, or that would buy a fresh pre-roll, and so it is a digest and not their id."""
        holder = thief.id if thief.npc else thief.owner
        return str(int.from_bytes(hashlib.blake2s(f"{self.id}:{holder}".encode(), digest_size=10).digest()))


@dataclass(frozen=True, slots=True)
class Standing:
    """A player's pre-roll at a lock."""

    key: str
    lock: int
    character: int
    pre_roll: PreRoll
    lapsed: tuple[PreRoll, ...] = ()  # the ones before, in case what ended them is undone


@dataclass(frozen=True, slots=True)
class Effort:
    """The rounds that a player has spent at a lock without an answer."""

    key: str
    lock: int
    rounds: int


@dataclass(frozen=True, slots=True)
class Circumstance:
    multiplier: int
    character: int = 0  # 0 for everyone
    ability: str = ""  # "" for every ability
    once: bool = False
    note: str = ""

    @property
    def key(self) -> str:
        return f"{self.character}:{self.ability}:{self.once:d}"


@dataclass(frozen=True, slots=True)
class Tries:
    """How often a character has tried each ability in this scene."""

    character: int
    counts: dict[str, int]

    @property
    def key(self) -> str:
        return str(self.character)


@dataclass(frozen=True, slots=True)
class Wound:
    """Secret damage that the GM has yet to put on the sheet."""

    character: int
    hp: int

    @property
    def key(self) -> str:
        return str(self.character)


@dataclass(frozen=True, slots=True)
class Waiting:
    """A roll that cannot be played until the GM answers."""

    id: int
    ticket: Ticket
    about: str
    channel: int
    room: int

    @property
    def key(self) -> str:
        return str(self.id)


@dataclass(frozen=True, slots=True)
class Call:
    id: int
    request: Request
    characters: tuple[int, ...]
    channel: int
    heading: str

    @property
    def key(self) -> str:
        return str(self.id)


@dataclass(frozen=True, slots=True)
class Response:
    """One character's part of a call's card."""

    call: int
    character: int
    event: int
    card: Card

    @property
    def key(self) -> str:
        return f"{self.call}:{self.character}"


@dataclass(frozen=True, slots=True)
class Macro:
    owner: int
    name: str
    dice: str

    @property
    def key(self) -> str:
        return f"{self.owner}:{fold(self.name)}"


@dataclass(frozen=True, slots=True)
class Recent:
    """The dice that a user has typed lately, newest first, to suggest again."""

    owner: int
    dice: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return str(self.owner)


Record = (
    Campaign | Calendar | Character | Person | Seat | Lock | Standing | Effort
    | Circumstance | Tries | Wound | Waiting | Call | Response | Macro | Recent
)  # fmt: skip
