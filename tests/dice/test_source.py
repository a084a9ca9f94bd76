import os
from collections import Counter

import pytest

from bot.dice import SystemDice


def feed(monkeypatch, numbers, width):
    """Make the operating system's generator give these numbers, and return what is left of them."""
    data = bytearray(b"".join(number.to_bytes(width) for number in numbers))

    def urandom(size):
        assert size <= len(data)
        taken, data[:size] = bytes(data[:size]), b""
        return taken

    monkeypatch.setattr(os, "urandom", urandom)
    return data


def test_every_byte_once_gives_every_face_equally_often(monkeypatch):
    for sides in range(1, 257):
        # Highest first, so that the bytes to reject cannot go unread.
        unread = feed(monkeypatch, reversed(range(256)), 1)
        faces = SystemDice().draw(sides, 256 // sides * sides)
        assert Counter(faces) == dict.fromkeys(range(1, sides + 1), 256 // sides)
        assert not unread


@pytest.mark.parametrize(("sides", "width"), [(257, 3), (1000, 3), (65_537, 4), (1_000_000, 4), (10**20, 10)])
def test_a_large_die_rejects_all_past_the_last_whole_run_of_faces(monkeypatch, sides, width):
    fair = 256**width // sides * sides
    feed(monkeypatch, [256**width - 1, fair, fair - 1, 0], width)
    assert SystemDice().draw(sides, 2) == [sides, 1]


def test_real_dice_show_every_face():
    faces = SystemDice().draw(20, 5000)
    assert (len(faces), set(faces)) == (5000, set(range(1, 21)))


def test_a_die_needs_a_side():
    with pytest.raises(ValueError, match="at least one side"):
        SystemDice().draw(0, 1)
