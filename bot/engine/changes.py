"""What a turn changes. Each change takes effect in memory at once, and can be taken back until the commit."""

from collections.abc import Set
from typing import NamedTuple, cast

from bot.engine.game import Game
from bot.engine.records import Campaign
from bot.model.events import Change
from bot.model.records import Record
from bot.store.codec import to_json
from bot.store.records import R, Records

Place = tuple[type[Record], str]


class _Entry(NamedTuple):
    place: Place
    old: Record | None
    undoable: bool


class Changes:
    def __init__(self, records: Records, interaction: int) -> None:
        self._records = records
        self._next_id = interaction
        self._log: list[_Entry] = []

    def __len__(self) -> int:
        return len(self._log)

    @property
    def undoable(self) -> bool:
        """Whether undo would take any of them back."""
        return any(entry.undoable for entry in self._log)

    def new_id(self, kind: type[Record]) -> int:
        """Ids grow with time, and count nothing that a player may not know of."""
        while self._records.get(kind, self._next_id):
            self._next_id += 1
        self._next_id += 1
        return self._next_id - 1

    def set(self, kind: type[Record], key: str, record: Record | None, *, undoable: bool) -> None:
        if (old := self._records.get(kind, key)) != record:
            self._log.append(_Entry((kind, key), old, undoable))
            self._records.set(kind, key, record)

    def save(self, record: Record, *, undoable: bool = True) -> None:
        self.set(type(record), record.key, record, undoable=undoable)

    def delete(self, *records: Record, undoable: bool = True) -> None:
        for record in records:
            self.set(type(record), record.key, None, undoable=undoable)

    def revert(self, keeping: int = 0) -> None:
        """Take back all but the first few changes."""
        _rewind(self._records, self._log[keeping:])
        del self._log[keeping:]

    def kinds(self) -> Set[type[Record]]:
        return {entry.place[0] for entry in self._log}

    def of(self, kind: type[R]) -> list[tuple[R | None, R | None]]:
        """Each record of a kind that differs from what the turn found, before and after."""
        if not (entries := [entry for entry in self._log if entry.place[0] is kind]):
            return []
        found = _earliest(entries)
        pairs = ((cast("R | None", old), self._records.get(kind, key)) for (_, key), old in found.items())
        return [(old, new) for old, new in pairs if old != new]

    def unlinked_channels(self) -> Set[int]:
        return {
            c for old, new in self.of(Campaign) if old and new for c in old.channels if c not in new.channels
        }

    def game_before(self) -> Game:
        _rewind(records := self._records.copy(), self._log)
        return Game(records)

    def to_write(self) -> dict[Place, Record | None]:
        return {entry.place: self._records.get(*entry.place) for entry in self._log}

    def take_for_undo(self, since: int = 0) -> tuple[Change, ...]:
        """The undoable changes that no event has taken yet."""
        taken = _earliest([entry for entry in self._log[since:] if entry.undoable])
        if taken:
            self._log[since:] = [_Entry(entry.place, entry.old, False) for entry in self._log[since:]]
        return tuple(
            Change(kind.kind, key, to_json(old) if old else None, to_json(new) if new else None)
            for (kind, key), old in taken.items()
            if old != (new := self._records.get(kind, key))
        )


def _earliest(entries: list[_Entry]) -> dict[Place, Record | None]:
    found: dict[Place, Record | None] = {}
    for entry in entries:
        found.setdefault(entry.place, entry.old)
    return found


def _rewind(records: Records, entries: list[_Entry]) -> None:
    for entry in reversed(entries):
        records.set(*entry.place, entry.old)
