"""A worker: jobs in on standard input until it closes, and their reports out on standard output.

Its one argument is how many MiB of data it may hold.
"""

import asyncio
import os
import pickle
import sys

from bot.model.jobs import Job, OddsJob, Report, StatsJob
from bot.reports import exports, odds, pipe, stats


def run(job: Job) -> Report:
    if isinstance(job, OddsJob):
        return odds.report(job)
    return asyncio.run(stats.report(job) if isinstance(job, StatsJob) else exports.report(job))


def restrain(mebibytes: int) -> None:
    if sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux":  # elsewhere, this limit leaves out most of what Python allocates
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > mebibytes * 2**20:
            resource.setrlimit(resource.RLIMIT_DATA, (mebibytes * 2**20, hard))


def serve() -> None:
    pipe.send("ready", sys.stdout.buffer)
    while True:
        try:
            job = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        pipe.send_report(run(job), sys.stdout.buffer)


if __name__ == "__main__":
    restrain(int(sys.argv[1]))
    try:
        serve()
    except MemoryError:
        os._exit(pipe.OUT_OF_MEMORY)  # an orderly exit would itself need memory
