"""A running bot with its tables, and the loads and meters that are applied to it."""

import asyncio
import os
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import quantiles

from tests.hosting.host import Host, Process
from tests.hosting.table import Table, refused

AT_ONCE = 50
REFERENCES = Path(__file__).with_name("references.py")


async def roll(table):
    return await table.slash(table.player, "roll", dice="4d6kh3+2")


async def ability(table):
    return await table.slash(table.player, "ability", name="Silence")


async def picklock(table):
    """When the attempt ends, the GM resets the lock. That takes time, and is not counted as a command."""
    attempt = await table.slash(table.player, "picklock", lock="gate")
    if not attempt.message.controls:
        await table.slash(table.gm, "lock reset", name="gate")
    return attempt


def percentile(values, rank):
    return quantiles(values, n=100, method="inclusive")[rank - 1]


def verdict(met):
    return "met" if met else "MISSED"


@dataclass(frozen=True)
class Run:
    """Commands a second, and seconds of processor time for each."""

    answered: float
    delivered: float  # until the last DM has arrived too
    cpu: float
    stand_in_cpu: float


@dataclass(frozen=True)
class Rig:
    host: Host
    bot: Process
    tables: list[Table]
    is_tumbler: bool

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, program="run", servers=AT_ONCE, **settings):
        """`program` is Tumbler's `run`, or the name of a reference bot."""
        async with Host.open(folder) as host:
            host.settings |= settings
            if program != "run":
                host.script = REFERENCES
            tables = [Table(host.discord, number) for number in range(servers)]
            bot = await host.start(program)
            yield cls(host, bot, tables, program == "run")
            assert bot.running and " ERROR " not in bot.output, bot.output

    async def start_campaigns(self):
        async def start(table):
            await table.start_campaign()
            await table.add_lock("gate")

        await asyncio.gather(*map(start, self.tables))
        await self.host.settled()

    def cpu(self):
        fields = Path(f"/proc/{self.bot.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def mebibytes(self):
        resident = Path(f"/proc/{self.bot.pid}/statm").read_text().split()[1]
        return int(resident) * os.sysconf("SC_PAGE_SIZE") / 2**20

    async def flat_out(self, act, commands):
        """Fifty senders, each with its own share of the tables, send again as soon as they are answered."""

        async def sender(own):
            for number in range(commands // AT_ONCE):
                done = await act(own[number % len(own)])
                assert not refused(done), done.message.text

        cpu, stand_in, start = self.cpu(), time.process_time(), time.perf_counter()
        await asyncio.gather(*(sender(self.tables[first::AT_ONCE]) for first in range(AT_ONCE)))
        answered, stand_in = time.perf_counter() - start, time.process_time() - stand_in
        if self.is_tumbler:
            await self.host.settled()
        delivered = time.perf_counter() - start
        return Run(
            commands / answered, commands / delivered, (self.cpu() - cpu) / commands, stand_in / commands
        )

    async def steadily(self, acts, rate, commands, first=0):
        """Send by the clock, answered or not, to each table in turn. Returns each one's seconds."""
        start, sent = time.perf_counter(), []
        for number in range(commands):
            await asyncio.sleep(start + number / rate - time.perf_counter())
            turn, place = divmod(first + number, len(self.tables))
            sent.append(asyncio.create_task(acts[(turn + place) % len(acts)](self.tables[place])))
        done = await asyncio.gather(*sent)
        assert not any(map(refused, done))
        return [interaction.seconds for interaction in done]
