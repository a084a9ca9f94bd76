"""Dice sources for tests."""

import random
from collections import deque


class Scripted:
    """Gives the scripted faces in order, and fails on a die that the script did not expect.

    Each entry is a `(sides, face)` pair, or a string such as "d20:18" or "d6:3,6 d8:1".
    """

    def __init__(self, *script):
        self.left = deque()
        for entry in script:
            self.left.extend(_pairs(entry) if isinstance(entry, str) else [entry])

    def draw(self, sides, count):
        return [self._next(sides) for _ in range(count)]

    def _next(self, sides):
        assert self.left, f"a d{sides} was rolled after the script ran out"
        expected, face = self.left.popleft()
        assert sides == expected, f"a d{sides} was rolled where the script has a d{expected}"
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face

    def assert_used_up(self):
        assert not self.left, f"these dice were never rolled: {list(self.left)}"


def _pairs(text):
    for run in text.split():
        sides, faces = run.removeprefix("d").split(":")
        for face in faces.split(","):
            yield int(sides), int(face)


class Seeded:
    """Random dice that come out the same for the same seed."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def draw(self, sides, count):
        return [self.random.randint(1, sides) for _ in range(count)]
