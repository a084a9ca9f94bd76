"""What the stand-in remembers: messages and interactions."""

import asyncio
import time
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

EPHEMERAL = 64
DM_OFFSET = 1 << 21  # a DM channel's id is its user's plus this


class Kind(IntEnum):
    COMMAND = 2
    TAP = 3
    AUTOCOMPLETE = 4
    FORM = 5


class Callback(IntEnum):
    MESSAGE = 4
    THINKING = 5
    ACKNOWLEDGE = 6
    UPDATE = 7
    CHOICES = 8
    FORM = 9


class Place(NamedTuple):
    guild: int
    channel: int
    parent: int = 0  # for a private thread


def dm(user):
    """The id of a user's DM channel."""
    return user + DM_OFFSET


@dataclass(slots=True)
class Message:
    id: int
    channel: int
    body: dict

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @property
    def text(self):
        return self.body.get("content") or ""

    @property
    def controls(self):
        """Its buttons and menus."""
        return [control for row in self.body.get("components") or () for control in row["components"]]


@dataclass(slots=True)
class Interaction:
    id: int
    place: Place
    payload: dict
    tapped: Message | None = None
    sent_at: float = field(default_factory=time.perf_counter)
    answered: asyncio.Future = field(default_factory=asyncio.Future)  # by its first callback
    answered_at: float = 0
    edited_at: float = 0
    callback: dict | None = None
    message: Message | None = None  # what Discord calls the original response
    followups: list[Message] = field(default_factory=list)
    calls: int = 0

    @property
    def seconds(self):
        """From the event to its answer."""
        return self.answered_at - self.sent_at
