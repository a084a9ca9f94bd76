"""Commands a second with 50 campaigns sending at once, against the reference bots."""

import os
import time
from contextlib import AsyncExitStack
from statistics import median

from tests.benchmarks.service.rig import Rig, ability, picklock, roll, verdict

COMMANDS, COMMANDS_WITH_DMS, COMMANDS_ON_SLOW_DISK = 6000, 2000, 1000
WARM_UP = 200
SLOW_COMMIT = "0.005"
ROW = "  {:<18}{:>10}{:>10}{:>9}{:>10}{:>22}  {}"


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


def _by_the_clock(run):
    return run.delivered


def _by_processor_time(run):
    return 1 / run.cpu


async def _compare(title, folder, rounds, commands, cases, rate, **settings):
    """Each case is a program, what is sent to it, and any goal. Ratios are to the first case."""
    async with AsyncExitStack() as stack:
        rigs = {}
        for program in dict.fromkeys(program for program, _, _ in cases.values()):
            rigs[program] = await stack.enter_async_context(Rig.open(folder / program, program, **settings))
        await rigs["run"].start_campaigns()
        for program, act, _ in cases.values():
            await rigs[program].flat_out(act, WARM_UP)
        runs = {name: [] for name in cases}
        for _ in range(rounds):  # the bots take turns, so that a busy machine slows them all alike
            for name, (program, act, _) in cases.items():
                runs[name].append(await rigs[program].flat_out(act, commands))

    print(f"{title}: medians of {rounds} runs of {commands:,} commands")
    print(ROW.format("", "answers/s", "with DMs", "bot CPU", "stand-in", "to the first", ""))
    for name, (_, _, goal) in cases.items():
        own = runs[name]
        ratios = [rate(run) / rate(other) for run, other in zip(own, next(iter(runs.values())), strict=True)]
        print(
            ROW.format(
                name,
                f"{median(run.answered for run in own):,.0f}",
                f"{median(run.delivered for run in own):,.0f}",
                f"{median(run.cpu for run in own) * 1e6:.0f} µs",
                f"{median(run.stand_in_cpu for run in own) * 1e6:.0f} µs",
                f"{median(ratios):.2f}x ({min(ratios):.2f}-{max(ratios):.2f})",
                f"goal {goal}x {verdict(median(ratios) >= goal)}" if goal else "",
            )
        )


async def main(folder, rounds):
    usual = {"usual build": ("usual", roll, None)}
    cases = usual | {
        "usual, unguarded": ("unguarded", roll, None),
        "floor": ("floor", roll, None),
        "/roll": ("run", roll, 3),
    }
    await _compare("50 campaigns at once", folder / "fast", rounds, COMMANDS, cases, _by_the_clock)
    print(f"  A write and fsync takes {_sync_seconds(folder) * 1e3:.2f} ms on this disk.")

    cases = usual | {"/roll": ("run", roll, 15)}
    await _compare(
        "With a 5 ms fsync", folder / "slow", rounds, COMMANDS_ON_SLOW_DISK, cases, _by_the_clock,
        TRIAL_COMMIT_SECONDS=SLOW_COMMIT,
    )  # fmt: skip

    # Discord's limit on sends binds these by the clock, so processor time is what tells the bots apart.
    cases = {
        "usual, with a DM": ("with a DM", roll, None),
        "/ability": ("run", ability, 3),
        "/picklock": ("run", picklock, 3),
    }
    title = "With DMs, in commands for each CPU second"
    await _compare(title, folder / "dms", rounds, COMMANDS_WITH_DMS, cases, _by_processor_time)
