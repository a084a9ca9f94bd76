"""The ways in which a call to Discord can go wrong."""

import asyncio
from dataclasses import dataclass


class Refused(Exception):
    def __init__(self, status, code=0):
        self.status = status
        self.code = code


@dataclass(frozen=True)
class Fault:
    status: int = 0  # with none, the connection is dropped
    code: int = 0
    lands: bool = False  # the call takes effect all the same


RATE_LIMITED = Fault(429)
SERVER_ERROR = Fault(500)
UNAVAILABLE = Fault(503)
LANDS_THEN_SERVER_ERROR = Fault(500, lands=True)
DROPPED = Fault()
LANDS_THEN_DROPPED = Fault(lands=True)
TOO_LATE = Fault(404, 10062)
DMS_CLOSED = Fault(403, 50007)
CHANNEL_DELETED = Fault(404, 10003)


@dataclass
class Trouble:
    """What the next calls of one kind to one channel will meet."""

    fault: Fault | None
    times: float
    gate: asyncio.Event | None = None  # they hang until this is set
    met: int = 0

    def end(self):
        """Spare later calls, and let hanging ones go on."""
        self.times = 0
        if self.gate:
            self.gate.set()
