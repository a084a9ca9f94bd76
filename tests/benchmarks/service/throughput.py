"""Commands a second with 50 campaigns sending at once, against the reference bots."""

import os
import time
from statistics import median

from tests.benchmarks.service.rig import Rig, ability, picklock, roll, verdict

COMMANDS = 6000
WARM_UP = 200
ROW = "  {:<18}{:>10}{:>10}{:>9}{:>10}{:>20}{:>20}  {}"


def _sync_seconds(folder):
    """What one durable write costs on this disk, which is most of what separates the bots."""
    seconds = []
    with (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(100):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            seconds.append(time.perf_counter() - start)
    return median(seconds)


def _ratios(ours, theirs):
    return [run.delivered / other.delivered for run, other in zip(ours, theirs, strict=True)]


def _spread(ratios):
    return f"{median(ratios):.2f}x ({min(ratios):.2f}-{max(ratios):.2f})"


def _show(name, runs, goal):
    own = runs[name]
    usual, unguarded = _ratios(own, runs["usual build"]), _ratios(own, runs["usual, unguarded"])
    print(
        ROW.format(
            name,
            f"{median(run.answered for run in own):,.0f}",
            f"{median(run.delivered for run in own):,.0f}",
            f"{median(run.cpu for run in own) * 1e6:.0f} µs",
            f"{median(run.stand_in_cpu for run in own) * 1e6:.0f} µs",
            _spread(usual),
            _spread(unguarded),
            f"goal {goal}x usual {verdict(median(usual) >= goal)}" if goal else "",
        )
    )


async def main(folder, rounds):
    async with (
        Rig.open(folder / "floor", "floor") as floor,
        Rig.open(folder / "usual", "usual") as usual,
        Rig.open(folder / "unguarded", "unguarded") as unguarded,
        Rig.open(folder / "tumbler") as tumbler,
    ):
        await tumbler.start_campaigns()
        cases = {
            "floor": (floor, roll, None),
            "usual build": (usual, roll, None),
            "usual, unguarded": (unguarded, roll, None),
            "/roll": (tumbler, roll, 2),
            "/picklock": (tumbler, picklock, 1),
            "/ability": (tumbler, ability, 1),
        }
        for rig, act, _ in cases.values():
            await rig.flat_out(act, WARM_UP)
        runs = {name: [] for name in cases}
        for _ in range(rounds):  # the bots take turns, so that a busy machine slows them all alike
            for name, (rig, act, _) in cases.items():
                runs[name].append(await rig.flat_out(act, COMMANDS))

    print(f"50 campaigns at once: medians of {rounds} runs of {COMMANDS:,} commands")
    print(ROW.format("", "answers/s", "with DMs", "bot CPU", "stand-in", "to usual", "to unguarded", ""))
    for name, (_, _, goal) in cases.items():
        _show(name, runs, goal)
    print(f"  A write and fsync takes {_sync_seconds(folder) * 1e3:.2f} ms on this disk.")
