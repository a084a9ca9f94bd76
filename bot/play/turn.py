"""One command's or tap's hold on a table: what it reads, what it changes and what it says."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.dice import Source
from bot.model.events import Change, Event, Letter, Post
from bot.model.jobs import COUNTED_DICE, Job
from bot.model.messages import Button, Card, Form, Note, Page, Tone, Urgency, button
from bot.model.records import ONLY, Calendar, Campaign, Options, Person, Record
from bot.model.refusals import Refusal
from bot.model.requests import Ticket
from bot.model.text import bold
from bot.store.store import Commit, Store
from bot.store.table import Table, to_json


@dataclass(frozen=True, slots=True)
class Who:
    """The interaction: who is acting, and where."""

    id: int
    user: int
    name: str
    guild: int | None
    channel: int
    home: int  # the channel itself, or a thread's parent
    hushed: bool = False  # in a private thread
    sees: Callable[[int, int], bool] = operator.eq  # whether all who can read one channel can read another
    upload_limit: int = 0
    tapped: bool = False
    typed: Mapping[str, str] = field(default_factory=dict)  # a form's answers

    @property
    def room(self) -> int:
        return self.channel if self.hushed else self.home


class Manner(Enum):
    NEW = auto()
    IN_PLACE = auto()  # over the message that was tapped


@dataclass(frozen=True, slots=True)
class Answer:
    """With nothing to show, a tap is only acknowledged."""

    shows: Card | Page | Form | Job | None = None
    manner: Manner = Manner.NEW
    share: bool = False  # a job's report is for the channel
    welcome: bool = False  # a new GM is told how the test DM went


class Watched:
    """The dice that the table sees, with a record of them for `/stats`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.faces = bytearray()

    def draw(self, sides: int, count: int) -> list[int]:
        faces = self._source.draw(sides, count)
        if sides in COUNTED_DICE:
            pairs = bytearray([sides, 0]) * count
            pairs[1::2] = faces
            self.faces += pairs
        return faces


class Turn:
    def __init__(
        self, who: Who, table: Table, store: Store, dice: Source, gm_dice: Source, now: float
    ) -> None:
        self.who = who
        self.table = table
        self.store = store
        self.dice = Watched(dice)
        self.gm_dice = gm_dice
        self.now = now
        self.answer = Answer()
        self.commit = Commit(who.guild)
        self.event = Event(who.id, who.user, who.channel, now, room=who.room)
        self._original: dict[tuple[type, str], Record | None] = {}
        self._undo: dict[tuple[type, str], Record | None] = {}
        self._note_for: tuple[int, ...] | None = None

    # Who and where

    def campaign(self) -> Campaign:
        if campaign := self.table.get(Campaign, ONLY):
            return campaign
        raise Refusal(
            "There is no campaign here. Whoever will be the GM can begin one with `/campaign start`."
        )

    @property
    def gms(self) -> tuple[int, ...]:
        campaign = self.table.get(Campaign, ONLY)
        return campaign.gms if campaign else ()

    @property
    def is_gm(self) -> bool:
        return self.who.user in self.gms

    def as_gm(self) -> Campaign:
        campaign = self.campaign()
        if not self.is_gm:
            whom = f" Ask {self.names(*campaign.gms)}." if campaign.gms else ""
            raise Refusal(f"Only this campaign's GM can do that.{whom}")
        return campaign

    def names(self, *users: int) -> str:
        return ", ".join(bold(self.who.name if u == self.who.user else self.table.name_of(u)) for u in users)

    def rooms_from(self, home: int) -> tuple[int, ...]:
        """The channels whose doings may be repeated in `home`, since all its readers could read them."""
        campaign = self.table.get(Campaign, ONLY)
        others = (c for c in campaign.channels if c != home) if campaign else ()
        return (home, *(channel for channel in others if self.who.sees(home, channel)))

    @property
    def rooms(self) -> tuple[int, ...]:
        return (self.who.room, *self.rooms_from(self.who.home))

    @property
    def in_the_open(self) -> bool:
        """Whether all who read the first channel can read this place too. If that is gone, any will do."""
        who, first = self.who, self.table.id
        return not who.hushed and (
            who.home == first or who.sees(first, who.home) or not who.sees(first, first)
        )

    def require_openness(self) -> None:
        if not self.in_the_open:
            raise Refusal(f"The whole table must see that, and may not here. Do it in <#{self.table.id}>.")

    def require_own_channel(self) -> None:
        """A button outlives a change of campaign in its channel."""
        if self.who.guild and self.store.table_of(self.who.home) != self.table.id:
            raise Refusal("This channel's campaign has changed since that card. Use the slash command.")

    def require_a_gm(self) -> None:
        if not self.campaign().gms:
            raise Refusal("That roll needs a GM, and this campaign has none. See `/campaign takeover`.")

    @property
    def options(self) -> Options:
        campaign = self.table.get(Campaign, ONLY)
        return campaign.options if campaign else Options()

    @property
    def day(self) -> int:
        return (self.table.get(Calendar, ONLY) or Calendar()).day

    def move_to(self, channel: int, room: int) -> None:
        """Play on where something began, although the tap may have come from a DM."""
        self.event.channel, self.event.room = channel, room

    async def recall(self, id: int) -> Event:
        """The event behind a button."""
        event = await self.store.history.event(self.table.id, id)
        if event is None:
            raise Refusal("That has been deleted, so its buttons do nothing now.")
        if event.struck:
            raise Refusal("The GM has undone that, so its buttons do nothing now.")
        self.move_to(event.channel, event.room)
        return event

    async def spend(self, name: str, otherwise: str) -> None:
        """Use up a button, so that a double tap or a second GM's tap does nothing more."""
        if await self.store.history.spent(name):
            raise Refusal(otherwise)
        self.event.spends = name

    # Changes

    def set(self, kind: type, key: str, record: Record | None, *, undoable: bool) -> None:
        old = self.table.get(kind, key)
        if old == record:
            return
        self._original.setdefault((kind, key), old)
        if undoable:
            self._undo.setdefault((kind, key), old)
        self.table.set(kind, key, record)

    def put(self, record: Record) -> None:
        self.set(type(record), record.key, record, undoable=True)

    def keep(self, record: Record) -> None:
        """Store a record that undo will not take back."""
        self.set(type(record), record.key, record, undoable=False)

    def drop(self, *records: Record, undoable: bool = True) -> None:
        for record in records:
            self.set(type(record), record.key, None, undoable=undoable)

    def roll_back(self) -> None:
        for (kind, key), record in self._original.items():
            self.table.set(kind, key, record)

    # Speech

    def announce(self, card: Card, manner: Manner = Manner.NEW) -> None:
        """Answer in public. Anyone can then read the command's options."""
        self.event.card = card
        self.answer = Answer(card, manner)
        self.commit.owed = True

    def post(self, card: Card) -> None:
        """Tell the table by an ordinary message, which shows nothing of the command."""
        campaign = self.table.get(Campaign, ONLY)
        if card.pings and campaign and self.event.room not in campaign.channels:
            card = replace(card, pings=())  # a mention would add them to the private thread
        self.event.card = card
        self.commit.letters.append(Letter(Post.CARD, self.event.channel, self.event.id))

    def post_for_all(self, card: Card) -> None:
        if not self.in_the_open:
            self.move_to(self.table.id, self.table.id)
        self.post(card)

    def edit(self, event: int, channel: int, card: Card, how: Post = Post.EDIT) -> None:
        self.commit.letters.append(Letter(how, channel, event, card))

    def reply(self, page: Page | Form | Job) -> None:
        self.answer = Answer(page)

    def redraw(self, page: Page) -> None:
        """Answer a tap by replacing the private page that it was on."""
        self.answer = Answer(page, Manner.IN_PLACE if self.who.tapped else Manner.NEW)

    def tell(self, note: Note, only: int | None = None) -> None:
        self.event.note = note
        self._note_for = None if only is None else (only,)

    def done(self, text: str) -> None:
        """Confirm a GM's action to them, and enter it in their log."""
        self.tell(Note(text, urgency=Urgency.LOG))
        self.reply(Page(text, Tone.SECRET))

    def offer(self, label: str, ticket: Ticket, *, primary: bool = False) -> Button:
        self.event.tickets += (ticket,)
        return button(label, "go", self.event.id, len(self.event.tickets) - 1, primary=primary)

    # The end

    def split(self) -> None:
        """Make what has happened so far an event of its own, logged and undone apart from the rest."""
        first = self.event
        first.id = -first.id
        self._close_event()
        self.event = Event(self.who.id, first.user, first.channel, self.now, room=first.room)

    def finish(self) -> Commit | None:
        """What there is to write, if anything."""
        event = self.event
        if not (self._original or event.card or event.note or event.aside or event.tickets):
            return None
        self.keep(Person(self.who.user, self.who.name))
        self._close_event()
        self.commit.faces = bytes(self.dice.faces)
        self.commit.records = self.changed_records()
        return self.commit

    def changed_records(self) -> dict[tuple[type, str], Record | None]:
        return {(kind, key): self.table.get(kind, key) for kind, key in self._original}

    def _close_event(self) -> None:
        event = self.event
        if self._undo:
            event.undoable = True
            event.changes = tuple(
                Change(kind.__name__, key, _json(old), _json(self.table.get(kind, key)))
                for (kind, key), old in self._undo.items()
            )
            self._undo = {}
        if event.note and event.note.urgency > Urgency.LOG and self.gms:
            quiet = self.campaign().quiet if event.note.urgency is Urgency.TELL else ()
            readers = self._note_for or self.gms
            self.commit.letters += [Letter(Post.NOTE, gm, event.id) for gm in readers if gm not in quiet]
        self.commit.events.append(event)


def _json(record: Record | None) -> str | None:
    return None if record is None else to_json(record)
