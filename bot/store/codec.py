"""Records and events to and from JSON. The store is told their kinds, and imports none of them."""

from collections.abc import Iterable
from typing import Any

import msgspec

from bot.model.events import Event
from bot.model.records import Record
from bot.model.requests import Request


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Codec:
    def __init__(self, records: Iterable[type[Record]], requests: Iterable[type[msgspec.Struct]]) -> None:
        self.kinds = {record.kind: record for record in records}
        self._requests = {request.__struct_config__.tag: request for request in requests}
        self._records = {
            kind: msgspec.json.Decoder(record, dec_hook=self._request) for kind, record in self.kinds.items()
        }
        self._events = msgspec.json.Decoder(Event, dec_hook=self._request)

    def _request(self, wanted: type[Request], fields: Any) -> object:
        return msgspec.convert(fields, self._requests[fields["type"]], dec_hook=self._request)

    def record(self, kind: str, body: str) -> Record:
        return self._records[kind].decode(body)

    def event(self, body: str, message: int, struck: int) -> Event:
        event = self._events.decode(body)
        event.message, event.struck = message, bool(struck)
        return event
