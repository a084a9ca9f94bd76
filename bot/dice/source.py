"""Where faces come from."""

import os
from collections.abc import Sequence
from typing import Protocol


class Source(Protocol):
    def draw(self, sides: int, count: int) -> list[int]:
        """Roll `count` dice, each from 1 to `sides`."""


class SystemDice:
    """Fair dice from the operating system's generator. It keeps no state."""

    def draw(self, sides: int, count: int) -> list[int]:
        if sides < 1:
            raise ValueError("A die needs at least one side.")
        width = (sides.bit_length() + 7) // 8
        span = 256**width
        # Numbers past the last whole multiple of `sides` would favour the low faces.
        fair = span - span % sides
        faces: list[int] = []
        while len(faces) < count:
            # Asking for a few too many saves a second system call.
            wanted = (count - len(faces)) * span // fair + 2
            data = os.urandom(wanted * width)
            numbers = data if width == 1 else _wide_numbers(data, width)
            faces += [number % sides + 1 for number in numbers if number < fair]
        del faces[count:]
        return faces


def _wide_numbers(data: bytes, width: int) -> Sequence[int]:
    return [int.from_bytes(data[start : start + width]) for start in range(0, len(data), width)]
