"""Runs each heavy job in a process of its own, which can be stopped and leaves no memory behind.

A thread would not do: its arithmetic would hold the interpreter's lock against every other command.
"""

import asyncio
import logging
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE

from bot.model.jobs import Job, OddsJob, Report
from bot.model.messages import Page, Tone

log = logging.getLogger(__name__)

AT_ONCE, QUEUED = 2, 20
ODDS_SECONDS, HISTORY_SECONDS = 10, 300


def _sorry(text: str) -> Report:
    return Report(Page(text, Tone.BAD))


class Worker:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._jobs = 0

    async def run(self, job: Job) -> Report:
        if self._jobs >= QUEUED:
            return _sorry(f"The limit is {QUEUED} charts and exports at a time. Try again in a moment.")
        seconds = ODDS_SECONDS if isinstance(job, OddsJob) else HISTORY_SECONDS
        self._jobs += 1
        try:
            async with self._slots:
                return await _in_a_process(job, seconds)
        except TimeoutError:
            return _sorry(f"That was stopped after {seconds} seconds. Try something smaller.")
        except Exception:
            log.exception("A job failed (%s)", type(job).__name__)
            return _sorry("Tumbler could not work that out. Try again, or tell whoever hosts it.")
        finally:
            self._jobs -= 1


async def _in_a_process(job: Job, seconds: float) -> Report:
    # -P: a folder called `bot` or `data` where Tumbler was started must not shadow its own.
    # In a group of its own, it is spared the Ctrl-C that asks the bot to finish what it is doing.
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-P",
        "-m",
        "bot.reports",
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        process_group=0,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(pickle.dumps(job)), seconds)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        raise ChildProcessError
    report: Report = pickle.loads(output)
    return report
