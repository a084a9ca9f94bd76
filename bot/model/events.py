"""A table's history, and the messages that are still on their way."""

from dataclasses import dataclass
from enum import StrEnum, auto

from msgspec import Struct

from bot.model.messages import Card, Note, Page
from bot.model.requests import Ticket


class Topic(StrEnum):
    PLAY = auto()
    SHEET = auto()


@dataclass(frozen=True, slots=True)
class Change:
    """A record's JSON before and after; None where it did not exist."""

    kind: str
    key: str
    old: str | None
    new: str | None


class Event(Struct, omit_defaults=True):
    """One thing that somebody did. A turn fills it in; once stored, only its last two fields change."""

    id: int
    user: int
    channel: int
    at: float
    topic: Topic = Topic.PLAY
    character: int = 0
    card: Card | None = None  # the public part
    note: Note | None = None  # the secret part
    aside: Page | None = None  # for its author alone
    room: int = 0  # whose readers saw it, if not the channel's own: a public thread's parent
    discloses: bool = False  # its card told a secret, so undo removes the words
    tickets: tuple[Ticket, ...] = ()  # what its buttons or its form will play
    spends: str = ""  # names the button that it used up
    quotes: int = 0  # the user whose roll it repeats, and with whose data it is deleted
    replaces: int = 0  # the event whose card it was drawn over
    call: int = 0
    undoable: bool = False
    changes: tuple[Change, ...] = ()
    message: int = 0
    struck: bool = False


class Post(StrEnum):
    CARD = auto()
    LATE = auto()  # a card whose first showing, as an answer, may have failed
    EDIT = auto()  # dropped if the message is gone
    REDRAW = auto()  # an edit with news in it: posted afresh if the message is gone
    NOTE = auto()


@dataclass(frozen=True, slots=True)
class Letter:
    """A message for delivery. A note goes to a user, and the others to a channel."""

    post: Post
    recipient: int
    event: int  # whose card or note it is, or whose message it edits
    card: Card | None = None  # what to show, when that is not the event's own card
