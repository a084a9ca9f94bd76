"""Where faces come from."""

import os
from typing import Protocol


class Source(Protocol):
    def draw(self, sides: int, count: int) -> list[int]:
        """Roll `count` dice, each from 1 to `sides`."""


class SystemDice:
    """Fair dice from the operating system's generator. It keeps no state."""

    def draw(self, sides: int, count: int) -> list[int]:
        width = 1 if 1 <= sides <= 256 else _width(sides)
        span = 1 << 8 * width
        # Numbers past the last whole multiple of `sides` would favour the low faces.
        fair = span - span % sides
        faces: list[int] = []
        while count > 0:
            data = os.urandom(count * width)
            for number in data if width == 1 else _wide_numbers(data, width):
                if number < fair:
                    faces.append(number % sides + 1)
                    count -= 1
        return faces


def _width(sides: int) -> int:
    """The bytes for each die. The spare one makes a rejection rare."""
    if sides < 1:
        raise ValueError("A die needs at least one side.")
    return (sides.bit_length() + 7) // 8 + 1


def _wide_numbers(data: bytes, width: int) -> list[int]:
    return [int.from_bytes(data[start : start + width]) for start in range(0, len(data), width)]
