"""Indented JSON, written an item at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec


class JsonWriter:
    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write
        self._newline = b"\n"  # with the indent of the open list's items
        self._before_item = b""

    def _next_item(self, value: object) -> bytes:
        text = msgspec.json.format(msgspec.json.encode(value), indent=1).replace(b"\n", self._newline)
        before, self._before_item = self._before_item, b"," + self._newline
        return before + text

    def add(self, value: object) -> None:
        self._write(self._next_item(value))

    @contextmanager
    def ending_in_list(self, fields: dict[str, object], key: str) -> Iterator[None]:
        """Adds an object with these fields and then `key`, a list of what is added meanwhile."""
        head, _, tail = self._next_item(fields | {key: []}).rpartition(b"[]")
        outside = self._newline, self._before_item
        self._write(head + b"[")
        self._newline = self._before_item = self._newline + b"  "
        yield
        empty = self._before_item == self._newline
        self._newline, self._before_item = outside
        self._write((b"]" if empty else self._newline + b" ]") + tail)
