"""The dice engine beside d20 and icepool, in one run: `python -m tests.benchmarks.dice`."""

import gc
import importlib
import itertools
import sys
import time
from functools import partial

import d20

from bot.dice import DiceError, odds, roll

ROLLS = ["1d20+5", "4d6kh3", "2d20kl1+7", "10d20", "100d6", "1000d6", "(1d8+2)*2+3d6"]
ODDS = {
    "10d20": lambda icepool, depth: 10 @ icepool.d(20),
    "100d6": lambda icepool, depth: 100 @ icepool.d(6),
    "4d6kh3": lambda icepool, depth: icepool.d(6).highest(4, 3),
    "20d10kh5": lambda icepool, depth: icepool.d(10).highest(20, 5),
    "3d6!": lambda icepool, depth: 3 @ icepool.d(6).explode(depth=depth),
}
OTHER_ROLLS = ["8d10!t8f1", "6#4d6ro1kh3", "20#500d100", "10000d1000000", "10000d6kh5000", "100#50d6!!mi2"]
OTHER_ODDS = [
    "100d100",
    "1000d6",
    "100d6!",
    "100d100kh50",
    "1000d10t8f1",
    "8d10!kh4",
    "(3d6)d6",
    "900d100kh450",
]

ROUNDS = 7
ROUND_SECONDS = 0.04
# Enough for every die, as d20 never shortens its text.
WHOLE_TEXT = 100_000


def our_roll(text):
    return roll(text).text(WHOLE_TEXT)


def their_roll(text):
    return str(d20.roll(text))


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def seconds_each(function, texts):
    return seconds(lambda: [function(text) for text in texts]) / len(texts)


def time_rolls(text, variants):
    """The best time of each side. Rounds alternate, so that a busy machine slows both alike."""
    calls = max(10, int(ROUND_SECONDS / seconds_each(their_roll, [text] * 10)))
    ours, theirs = [], []
    for _ in range(ROUNDS):
        texts = list(itertools.islice(variants, calls))
        ours.append(seconds_each(our_roll, texts))
        theirs.append(seconds_each(their_roll, texts))
    return min(ours), min(theirs)


def fresh_icepool():
    """icepool keeps caches in its modules and on its dice, so only a new import is cold."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "icepool"]:
        del sys.modules[name]
    return importlib.import_module("icepool")


def cold_odds(text):
    try:
        odds(text)
    except DiceError:
        return "refused"
    return "exact"


def time_odds(text, peer):
    depth = odds(text).depth
    ours, theirs = [], []
    for _ in range(ROUNDS):
        icepool = fresh_icepool()
        gc.collect()
        theirs.append(seconds(partial(peer, icepool, depth)))
        ours.append(min(seconds(partial(cold_odds, text)) for _ in range(3)))
    return min(ours), min(theirs)


def show(text, ours, theirs):
    print(f"  {text:<16}{ours * 1e6:>12,.1f} µs{theirs * 1e6:>14,.1f} µs{theirs / ours:>9.1f}x")


def main():
    print("Parse, roll and text, repeated: Tumbler, d20 (goal 3x)")
    for text in ROLLS:
        show(text, *time_rolls(text, itertools.repeat(text)))

    print("Parse, roll and text, never seen (a new number is added each time): Tumbler, d20 (goal 3x)")
    for text in ROLLS:
        show(text, *time_rolls(text, (f"{text}+{number}" for number in itertools.count())))

    print("Odds, cold: Tumbler, icepool (goal 10x)")
    for text, peer in ODDS.items():
        show(text, *time_odds(text, peer))

    print("Other rolls")
    for text in OTHER_ROLLS:
        best = min(seconds(lambda text=text: str(roll(text))) for _ in range(ROUNDS))
        print(f"  {text:<16}{best * 1e3:>12,.2f} ms")

    print("Other odds")
    for text in OTHER_ODDS:
        best = min(seconds(partial(cold_odds, text)) for _ in range(3))
        print(f"  {text:<16}{best * 1e3:>12,.2f} ms  {cold_odds(text)}")


if __name__ == "__main__":
    main()
