"""One table's records, in memory."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar, cast, get_args

import msgspec

from bot.model.records import Person, Record

R = TypeVar("R", bound=Record)
KINDS: dict[str, type[Record]] = {kind.__name__: kind for kind in get_args(Record)}


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(kind: str, body: str) -> Record:
    return msgspec.json.decode(body, type=KINDS[kind])


class Table:
    def __init__(self, id: int, records: Iterable[Record] = ()) -> None:
        self.id = id
        self.registered = False  # whether this process has already written its row in `tables`
        self._records: dict[type, dict[str, Record]] = defaultdict(dict)
        for record in records:
            self.set(type(record), record.key, record)

    def clear(self) -> None:
        self.registered = False
        self._records.clear()

    def size(self) -> int:
        return sum(map(len, self._records.values()))

    def get(self, kind: type[R], key: str | int) -> R | None:
        return cast("R | None", self._records[kind].get(str(key)))

    def all(self, kind: type[R]) -> list[R]:
        return cast("list[R]", list(self._records[kind].values()))

    def name_of(self, user: int) -> str:
        person = self.get(Person, user)
        return person.name if person else "Somebody"

    def set(self, kind: type, key: str, record: Record | None) -> None:
        if record is None:
            self._records[kind].pop(key, None)
        else:
            self._records[kind][key] = record
