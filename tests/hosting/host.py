"""An operator's machine: a folder, its settings, and real processes that can only find the stand-in."""

import asyncio
import os
import signal
import sys
import sysconfig
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.hosting.ledger import Ledger
from tests.hosting.standin.rest import TOKEN
from tests.hosting.standin.server import StandIn

LAUNCHER = Path(__file__).with_name("launcher.py")
TUMBLER = Path(sysconfig.get_path("scripts"), "tumbler")
PATIENCE = 60  # seconds; only a trial that is failing waits this long


async def until(condition, pause=0.01):
    """Wait for the condition to give something true, and return that."""
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(pause)
    return found


class Process:
    def __init__(self, process):
        self.pid = process.pid
        self.output = ""
        self._process = process
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self._process.stdout:
            self.output += line.decode()

    @property
    def running(self):
        return self._process.returncode is None

    def send(self, number):
        """Signal its whole process group, as a terminal does."""
        with suppress(ProcessLookupError):
            if self.running:
                os.killpg(self.pid, number)

    async def status(self):
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reading)
            return await self._process.wait()

    async def stop(self, number=signal.SIGTERM):
        self.send(number)
        return await self.status()


class Host:
    def __init__(self, folder, discord):
        self.folder = folder
        self.discord = discord
        self.python, self.script = sys.executable, TUMBLER
        self.database = folder / "state" / "tumbler.db"
        self.ledger = Ledger(self.database)
        self.settings = {"DISCORD_TOKEN": TOKEN, "TUMBLER_DB": str(self.database), "TUMBLER_RATE_LIMIT": "0"}
        self.processes = []

    @classmethod
    @asynccontextmanager
    async def open(cls, folder):
        folder.mkdir(parents=True, exist_ok=True)
        async with StandIn.open() as discord:
            host = cls(folder, discord)
            try:
                yield host
            finally:
                for process in host.processes:
                    await process.stop(signal.SIGKILL)

    async def launch(self, *arguments):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "TUMBLER_"))}
        home = {"HOME": str(self.folder), "XDG_DATA_HOME": str(self.folder)}
        process = await asyncio.create_subprocess_exec(
            self.python, "-P", LAUNCHER, str(self.discord.port), self.script, *arguments,
            cwd=self.folder, env=inherited | home | self.settings,
            stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, start_new_session=True, umask=0o022,
        )  # fmt: skip
        self.processes.append(Process(process))
        return self.processes[-1]

    async def command(self, *arguments):
        """The exit status and output of a command that ends by itself."""
        process = await self.launch(*arguments)
        return await process.status(), process.output

    async def start(self, command="run"):
        """The bot, once every shard is connected."""
        gateway = self.discord.gateway
        await until(lambda: not gateway.shards)
        bot = await self.launch(command)
        await until(lambda: len(gateway.shards) == gateway.shard_count or not bot.running)
        assert bot.running, bot.output
        return bot

    async def settled(self):
        """Wait until the bot owes nobody a message."""
        await until(lambda: not self.ledger.unsent(), pause=0.005)
