"""One game's records, in memory."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar, cast

from bot.model.records import Record

R = TypeVar("R", bound=Record)


class Records:
    def __init__(self, game: int, records: Iterable[Record] = ()) -> None:
        self.game = game
        self.registered = False  # whether this process has already written its row in `games`
        self._by_kind: dict[type, dict[str, Record]] = defaultdict(dict)
        self.replace_all(records)

    def replace_all(self, records: Iterable[Record]) -> None:
        self._by_kind.clear()
        for record in records:
            self.set(type(record), record.key, record)

    def copy(self) -> "Records":
        copied = Records(self.game)
        copied._by_kind.update((kind, dict(records)) for kind, records in self._by_kind.items())
        return copied

    def size(self) -> int:
        return sum(map(len, self._by_kind.values()))

    def get(self, kind: type[R], key: str | int) -> R | None:
        return cast("R | None", self._by_kind[kind].get(str(key)))

    def all(self, kind: type[R]) -> list[R]:
        return cast("list[R]", list(self._by_kind[kind].values()))

    def set(self, kind: type, key: str, record: Record | None) -> None:
        if record is None:
            self._by_kind[kind].pop(key, None)
        else:
            self._by_kind[kind][key] = record
