"""What Tumbler says, as data. A message's type names its audience, so mypy keeps notes out of channels."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto

TEXT_LIMIT = 4096  # of an embed's description


class Tone(StrEnum):
    PLAIN = auto()
    GOOD = auto()
    BAD = auto()
    PENDING = auto()
    SECRET = auto()


class Urgency(IntEnum):
    LOG = 1  # in `/gm log` only
    TELL = 2  # also in the inbox, and sent unless the GM has asked for quiet
    ASK = 3  # always sent


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: str
    primary: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    action: str  # the chosen number joins it as its last argument
    options: tuple[tuple[str, int], ...]


Row = tuple[Button, ...] | Menu


def action(verb: str, *arguments: int) -> str:
    return ":".join([verb, *(str(int(argument)) for argument in arguments)])


def button(label: str, verb: str, *arguments: int, primary: bool = False) -> Button:
    return Button(label, action(verb, *arguments), primary)


def in_rows(buttons: list[Button]) -> tuple[Row, ...]:
    return tuple(tuple(buttons[start : start + 5]) for start in range(0, len(buttons), 5))


@dataclass(frozen=True, slots=True)
class Face:
    text: str
    tone: Tone = Tone.PLAIN
    rows: tuple[Row, ...] = ()


@dataclass(frozen=True, slots=True)
class Card(Face):
    """For the whole table."""

    pings: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Page(Face):
    """For one person: an ephemeral answer or a DM."""


@dataclass(frozen=True, slots=True)
class Note:
    """For the GM alone."""

    text: str
    buttons: tuple[Button, ...] = ()
    urgency: Urgency = Urgency.TELL
    subject: str = ""  # how a ruling names the roll
    rulings: tuple[str, ...] = ()  # the verdicts that the GM may put in its place; the first is success
    lock: int = 0  # the lock that such a ruling opens or shuts
    reprieve: Button | None = None  # how play goes on if a death is overruled


@dataclass(frozen=True, slots=True)
class Question:
    key: str
    label: str
    hint: str = ""
    default: str = ""
    required: bool = True


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    action: str
    questions: tuple[Question, ...]
