"""From event to answer at a steady 200 commands a second, with and without heavy work beside it."""

import asyncio
from itertools import cycle

from tests.benchmarks.service.rig import Rig, ability, percentile, picklock, roll, verdict
from tests.hosting.host import until

RATE = 200
ROUND_SECONDS = 3
GOAL = 0.025
HEAVY = [("odds", {"dice": "100d100"}), ("campaign export", {}), ("stats", {})]


async def check(table):
    return await table.slash(table.player, "check", what="Reflexes", score=12, difficulty=15)


async def suggest(table):
    return await table.slash(table.player, "roll", dice="4d", focused="dice")


MIX = (roll, ability, roll, picklock, check, suggest)


async def _keep_a_worker_busy(table, finished):
    for command, options in cycle(HEAVY):
        report = await table.slash(table.gm, command, **options)
        await until(lambda report=report: report.edited_at)
        assert report.message.body["attachments"], report.message.text
        finished.append(report)


def _show(name, seconds):
    p50, p99 = percentile(seconds, 50), percentile(seconds, 99)
    print(
        f"  {name:<32}p50 {p50 * 1e3:5.1f} ms   p99 {p99 * 1e3:5.1f} ms   worst {max(seconds) * 1e3:5.1f} ms"
        f"   goal p99 under {GOAL * 1e3:.0f} ms {verdict(p99 < GOAL)}"
    )


async def main(folder, rounds):
    commands = RATE * ROUND_SECONDS * rounds
    print(f"{RATE} commands a second: {commands:,} rolls, abilities, locks, checks and suggestions")
    async with Rig.open(folder) as rig:
        await rig.start_campaigns()
        await rig.steadily(MIX, RATE, RATE)
        _show("alone", await rig.steadily(MIX, RATE, commands))

        finished = []
        async with asyncio.TaskGroup() as group:
            workers = [group.create_task(_keep_a_worker_busy(table, finished)) for table in rig.tables[:2]]
            seconds = await rig.steadily(MIX, RATE, commands)
            for worker in workers:
                worker.cancel()
        _show(f"beside {len(finished)} charts and exports", seconds)
