"""Charts, near-miss names and exports: what they take beside a roll, and what they cost other people."""

import asyncio
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from statistics import median

from bot.reports.worker import HEAVY_MEBIBYTES, HISTORY_SECONDS
from tests.benchmarks.service import seeding
from tests.benchmarks.service.rig import Rig, roll, verdict

SAMPLE = 10  # commands of one kind in one round
ORDINARY_ROLLS, NAMES, HEAVY_ODDS, EVENTS = 1_000, 500, 20, 1_000_000
CHART_GOAL, NAME_GOAL, WAIT_GOAL, EXPORT_GOAL = 25, 3, 1.5, 150
UNDO_GOAL = 2
MACHINE_GOAL = 400  # MiB, which leaves the rest of 512 MB to the system
HEAVY, GREEDY = "d1000*d1000+d20", "d1000000!"
SIMILAR = "the iron door of the lower east gallery, no. {}"
NEAR_MISS = "the iron dor of the lower east galery, no. 250"


async def _finished(asking):
    interaction = await asking
    async with asyncio.timeout(HISTORY_SECONDS):  # a large export can outlast `until`
        while not interaction.edited_at:  # noqa: ASYNC110
            await asyncio.sleep(0.002)
    return interaction


async def _chart_seconds(table, command, **options):
    chart = await _finished(table.slash(table.player, command, **options))
    assert chart.message.body["attachments"], chart.message.text
    return chart.edited_at - chart.sent_at


async def _seconds(asking):
    return (await asking).seconds


async def _against_roll(rig, table, rounds, goal, measures):
    seconds = defaultdict(list)
    for _ in range(rounds):
        for name, measure in {"/roll": lambda: _seconds(roll(table)), **measures}.items():
            for _ in range(SAMPLE):
                await rig.host.settled()
                seconds[name].append(await measure())
    base = median(seconds.pop("/roll"))
    for name, own in seconds.items():
        ratio = median(own) / base
        print(
            f"  {name:<44}{median(own) * 1e3:6.1f} ms  {ratio:5.1f}x /roll's {base * 1e3:.1f} ms,"
            f" goal {goal}x {verdict(ratio <= goal)}"
        )


async def _add_rolls(rig, table, number):
    model = await roll(table)
    await rig.host.settled()
    seeding.copy_roll(rig.host.database, model, table, [table], number)


async def _charts(rig, table, rounds):
    await _add_rolls(rig, table, ORDINARY_ROLLS)
    first = await _chart_seconds(table, "odds", dice="4d6kh3")
    print(f"  {'The first chart, which starts the worker':<44}{first * 1e3:6.1f} ms")
    measures = {
        "/odds with its chart": lambda: _chart_seconds(table, "odds", dice="4d6kh3"),
        f"/stats of {ORDINARY_ROLLS:,} rolls with its chart": lambda: _chart_seconds(table, "stats"),
    }
    await _against_roll(rig, table, rounds, CHART_GOAL, measures)


async def _names(rig, table, rounds):
    await table.slash(table.gm, "gm quiet", on=True)
    for number in range(NAMES):
        await table.add_lock(SIMILAR.format(number))
    await rig.host.settled()

    async def typed(user, command, **options):
        asked = await table.slash(user, command, **options)
        assert SIMILAR.format(250) in asked.message.text, asked.message.text
        return asked.seconds

    measures = {
        f"/picklock, a near miss among {NAMES}": lambda: typed(table.player, "picklock", lock=NEAR_MISS),
        "/lock reset, the same": lambda: typed(table.gm, "lock reset", name=NEAR_MISS),
        "Suggestions for it": lambda: _seconds(
            table.slash(table.player, "picklock", lock=NEAR_MISS, focused="lock")
        ),
    }
    await _against_roll(rig, table, rounds, NAME_GOAL, measures)


async def _fairness(table, other):
    flood = [await table.slash(table.player, "odds", dice=HEAVY) for _ in range(HEAVY_ODDS)]
    waits = []
    while not all(odds.edited_at for odds in flood):
        waits.append(await _chart_seconds(other, "odds", dice="4d6kh3"))
        await asyncio.sleep(0.1)
    drawn = sum(bool(odds.message.body["attachments"]) for odds in flood)
    print(
        f"  Another table's /odds while one user sends {HEAVY_ODDS} heavy ones ({drawn} are drawn):"
        f" median {median(waits):.2f} s, worst {max(waits):.2f} s,"
        f" goal {WAIT_GOAL} s {verdict(max(waits) <= WAIT_GOAL)}"
    )


def _peak(pid):
    """The most MiB that a process has had resident, or 0 once it has gone."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return 0


@asynccontextmanager
async def _memory(pid):
    """Each sample has the peaks so far of the bot, and then of the workers that are alive."""
    samples = []

    async def watch():
        while True:
            workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
            samples.append([_peak(each) for each in (pid, *workers)])
            await asyncio.sleep(0.005)

    watching = asyncio.create_task(watch())
    try:
        yield samples
    finally:
        watching.cancel()
        with suppress(asyncio.CancelledError):
            await watching


async def _own_data(table):
    page = (await table.slash(table.player, "privacy")).message
    (button,) = (control for control in page.controls if control["label"] == "Export my data")
    return await table.tap(table.player, page, button["custom_id"])


async def _export(rig, name, asking):
    start = time.perf_counter()
    async with _memory(rig.bot.pid) as samples:
        done = await _finished(asking)
    outcome = "sent" if done.message.body["attachments"] else "too large"
    assert outcome == "sent" or "upload limit" in done.message.text, done.message.text
    worker = max(peak for _, *workers in samples for peak in workers)
    print(
        f"  {name:<44}{outcome} in {time.perf_counter() - start:.1f} s, the worker at {worker:.0f} MiB,"
        f" goal {EXPORT_GOAL} {verdict(worker <= EXPORT_GOAL)}"
    )


async def _undo(rig, large, small, rounds):
    """Of a character whose latest action lies behind the whole history."""
    seconds = defaultdict(list)
    for _ in range(rounds):
        for table in (large, small):
            undone = await table.slash(table.gm, "gm undo", character="Hermit")
            assert "Undone" in undone.message.text, undone.message.text
            seconds[table].append(undone.seconds)
            await rig.host.settled()
    behind, empty = median(seconds[large]), median(seconds[small])
    print(
        f"  {'/gm undo character:, behind them all':<44}{behind * 1e3:6.1f} ms  {behind / empty:5.1f}x a new"
        f" campaign's, goal {UNDO_GOAL}x {verdict(behind <= UNDO_GOAL * empty)}"
    )


async def _hermit_rolls(table, rounds):
    hermit = table.guild + 10
    await table.slash(hermit, "character new", name="Hermit")
    for _ in range(rounds):
        await table.slash(hermit, "roll", dice="d20")


async def _worst(rig):
    """Odds that grow until they are stopped, from enough people to fill both workers at once."""
    async with _memory(rig.bot.pid) as samples:
        asking = [table.slash(table.player, "odds", dice=GREEDY) for table in rig.tables]
        await asyncio.gather(*map(_finished, asking))
    bot, *workers = worst = max(samples, key=sum)
    assert max(workers) > HEAVY_MEBIBYTES * 0.75, "The odds were not greedy enough"
    each = " and ".join(f"{worker:.0f}" for worker in workers)
    print(
        f"  At their worst, the bot has {bot:.0f} MiB and its workers {each}:"
        f" {sum(worst):.0f} in all, goal {MACHINE_GOAL} {verdict(sum(worst) <= MACHINE_GOAL)}"
    )


async def main(folder, rounds):
    print(f"Charts, names and exports: medians of {rounds * SAMPLE}, from the command to its last call")
    async with Rig.open(folder / "small", servers=2) as rig:
        await rig.start_campaigns()
        await _charts(rig, rig.tables[0], rounds)
        await _names(rig, rig.tables[1], rounds)
        await _fairness(*rig.tables)
    async with Rig.open(folder / "large", servers=6) as rig:
        await rig.start_campaigns()
        table, small, *_ = rig.tables
        for each in (table, small):
            await _hermit_rolls(each, rounds)
        await _add_rolls(rig, table, EVENTS)
        await _undo(rig, table, small, rounds)
        await _export(rig, f"A campaign of {EVENTS:,} events", table.slash(table.gm, "campaign export"))
        await _export(rig, "The same, as one player's own data", _own_data(table))
        await _worst(rig)
