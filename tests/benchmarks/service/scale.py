"""10,000 campaigns and a million logged rolls, against a database that is all but empty."""

from statistics import median

from tests.benchmarks.service import seeding
from tests.benchmarks.service.latency import RATE, suggest
from tests.benchmarks.service.rig import Rig, ability, picklock, roll, verdict
from tests.hosting.host import until
from tests.hosting.table import Table

CAMPAIGNS = 10_000
ROLLS_EACH = 100
SAMPLE = 100  # commands of one kind in one round
PASSES = 4
TIME_GOAL, MEMORY_GOAL = 1.5, 40


async def log(table):
    return await table.slash(table.player, "log")


ACTS = {"/roll": roll, "/picklock": picklock, "/ability": ability, "/log": log, "suggest dice": suggest}


async def _seed(folder, campaigns, rolls_each):
    async with Rig.open(folder, servers=1) as rig:
        await rig.start_campaigns()
        (source,) = rig.tables
        model = await roll(source)
        await rig.host.settled()
    tables = [Table(rig.host.discord, number) for number in range(campaigns)]
    seeding.copy_campaign(rig.host.database, source, tables[1:])
    seeding.copy_roll(rig.host.database, model, source, tables, rolls_each)


async def _times(empty, full, rounds):
    """Each command at the full database goes to a campaign that is not yet in memory."""
    print(f"  {'median time':<16}{'empty':>9}{'full':>12}")
    first = 0
    for name, act in ACTS.items():
        seconds = ([], [])
        for _ in range(rounds):
            for rig, own in zip((empty, full), seconds, strict=True):
                own += await rig.steadily([act], RATE, SAMPLE, first)
                await rig.host.settled()
            first += SAMPLE
        _compare(name, *map(median, seconds))


def _compare(name, empty, full):
    print(
        f"  {name:<16}{empty * 1e3:>6.2f} ms{full * 1e3:>9.2f} ms"
        f"   {full / empty:.2f}x, goal {TIME_GOAL}x {verdict(full / empty <= TIME_GOAL)}"
    )


async def main(folder, rounds):
    await _seed(folder / "full", CAMPAIGNS, ROLLS_EACH)
    await _seed(folder / "empty", 50, 0)
    async with (
        Rig.open(folder / "empty") as empty,
        Rig.open(folder / "full", servers=CAMPAIGNS) as full,
        Rig.open(folder / "floor", "floor", CAMPAIGNS) as floor,
    ):
        ((campaigns, events),) = full.host.ledger.rows("SELECT count(DISTINCT game_id), count(*) FROM events")
        size = full.host.database.stat().st_size / 2**20
        print(f"{campaigns:,} campaigns in as many servers, with {events:,} events in {size:,.0f} MiB")
        for rig in (empty, full):
            await until(lambda rig=rig: "Ready" in rig.bot.output)
        await _times(empty, full, rounds)

        await floor.flat_out(roll, CAMPAIGNS)
        rates, memory = [], []
        for _ in range(PASSES):
            rates.append(
                [(await empty.flat_out(roll, 3000)).answered, (await full.flat_out(roll, CAMPAIGNS)).answered]
            )
            memory.append(full.mebibytes())
        _compare("/roll, flat out", *(1 / median(own) for own in zip(*rates, strict=True)))

        above = max(memory) - floor.mebibytes()
        print(f"  Memory after each pass over every campaign: {', '.join(f'{m:.1f}' for m in memory)} MiB")
        print(
            f"  That is {above:.1f} MiB above the floor's {floor.mebibytes():.1f} on the same servers,"
            f" goal {MEMORY_GOAL} {verdict(above <= MEMORY_GOAL)}"
        )
