"""What Discord enforces: the size of a message, and how fast a channel takes them."""

import time
from dataclasses import dataclass

from tests.hosting.standin.faults import Refused

INVALID = 50035
BURST, WINDOW = 5, 5.0


def check_message(body):
    rows = body.get("components") or ()
    controls = [control for row in rows for control in row["components"]]
    ids = [control["custom_id"] for control in controls]
    options = [control["options"] for control in controls if "options" in control]
    if (
        len(body.get("content") or "") > 2000
        or len(rows) > 5
        or any(len(row["components"]) > 5 for row in rows)
        or len(set(ids)) < len(ids)
        or any(len(id) > 100 for id in ids)
        or any(len(control.get("label", "")) > 80 for control in controls)
        or any(not 0 < len(some) <= 25 or any(len(o["label"]) > 100 for o in some) for some in options)
    ):
        raise Refused(400, INVALID)


@dataclass
class Bucket:
    """One kind of call to one channel."""

    left: int = BURST
    refills_at: float = 0

    def take(self):
        """Whether the call is allowed, and the headers that say how many more will be."""
        now = time.monotonic()
        if now >= self.refills_at:
            self.left, self.refills_at = BURST, now + WINDOW
        allowed, self.left = self.left > 0, max(0, self.left - 1)
        return allowed, {
            "X-RateLimit-Limit": str(BURST),
            "X-RateLimit-Remaining": str(self.left),
            "X-RateLimit-Reset-After": f"{self.refills_at - now:.3f}",
        }
