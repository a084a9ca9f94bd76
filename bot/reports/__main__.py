"""One job in on standard input, and its report out on standard output."""

import asyncio
import os
import pickle
import sys

from bot.model.jobs import ExportJob, Job, OddsJob, Report, StatsJob


def run(job: Job) -> Report:
    # Each job imports only what it needs, because start-up is most of a small job's time.
    if isinstance(job, OddsJob):
        from bot.reports import odds

        return odds.report(job)
    if isinstance(job, StatsJob):
        from bot.reports import stats

        return asyncio.run(stats.report(job))
    from bot.reports import exports

    return asyncio.run(exports.campaign(job) if isinstance(job, ExportJob) else exports.own_data(job))


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    pickle.dump(run(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
