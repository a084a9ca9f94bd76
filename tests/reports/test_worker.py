"""Who waits for whom, and what happens when a process dies, hangs or grows."""

import asyncio
import gc
import os
import signal
import sys
from pathlib import Path

import pytest

from bot.model.jobs import OddsJob
from bot.reports import process, worker
from bot.reports.worker import Worker
from tests.hosting.host import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and needs a cap on memory")


class Gate:
    """Jobs that last until it is opened."""

    def __init__(self, path):
        self.path, self.job, self.open = path, f"await {path}", path.touch

    def met_by(self):
        return [int(mark.suffix[1:]) for mark in self.path.parent.glob(f"{self.path.name}.*")]

    async def holds_the_heavy_process(self):
        await until(lambda: len(self.met_by()) >= 2)


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


async def text_of(pool, text, user=1):
    async with pool.run(OddsJob(text, {}), user) as report:
        return report.page.text


@pytest.fixture
def gate(tmp_path):
    return Gate(tmp_path / "gate")


@pytest.fixture
def ask(monkeypatch):
    monkeypatch.setattr(process, "COMMAND", (sys.executable, Path(__file__).with_name("fake_worker.py")))
    monkeypatch.setattr(worker, "ODDS_SECONDS", 60)
    pool = Worker()
    return lambda text, user=1: asyncio.create_task(text_of(pool, text, user))


@pytest.fixture
def unhurried(monkeypatch):
    """However busy the machine, no job is moved for its time."""
    monkeypatch.setattr(worker, "QUICK_SECONDS", 60)


async def test_ordinary_jobs_share_one_process(ask, unhurried):
    (pid,) = set(await asyncio.gather(*(ask("d6", user) for user in range(30))))
    assert running(pid)


async def test_a_process_killed_while_idle_is_replaced(ask, unhurried):
    first = await ask("d6")
    os.kill(int(first), signal.SIGKILL)
    await until(lambda: not Path(f"/proc/{first}/fd/1").exists())
    second = await ask("d6")
    assert second != first and running(second)
    assert await ask("d6") == second


async def test_a_job_whose_process_is_killed_begins_again(ask, gate, unhurried):
    job = ask(gate.job)
    (first,) = await until(gate.met_by)
    os.kill(first, signal.SIGKILL)
    await gate.holds_the_heavy_process()
    gate.open()
    assert {first, int(await job)} == set(gate.met_by())


async def test_a_job_that_kills_every_process_harms_no_other(ask, caplog):
    deadly, other = ask("die"), ask("d6", 2)
    assert "could not work that out" in await deadly
    assert (await other).isdigit()
    assert caplog.messages == ["A job failed (OddsJob)"]


async def test_a_job_that_hangs_is_stopped(ask, gate, monkeypatch):
    monkeypatch.setattr(worker, "ODDS_SECONDS", 1)
    assert "stopped after 1 seconds" in await ask(gate.job)
    assert gate.met_by() and not any(map(running, gate.met_by()))
    assert (await ask("d6")).isdigit()


async def test_a_process_that_never_starts_is_given_up(ask, monkeypatch, caplog):
    monkeypatch.setattr(process, "COMMAND", (sys.executable, "-c", "import time; time.sleep(60)"))
    monkeypatch.setattr(process, "START_SECONDS", 0.1)
    assert "could not work that out" in await ask("d6")
    assert caplog.messages == ["A job failed (OddsJob)"]


async def test_a_slow_start_does_not_count_against_a_job(ask, monkeypatch):
    monkeypatch.setattr(worker, "QUICK_SECONDS", 2)
    monkeypatch.setattr(process, "COMMAND", ("sh", "-c", 'sleep 2; exec "$@"', "sh", *process.COMMAND))
    assert running(await ask("d6"))


async def test_a_large_job_gets_a_process_that_then_exits(ask, unhurried):
    assert not running(int(await ask(f"take {worker.QUICK_MEBIBYTES}")))


async def test_a_job_beyond_the_memory_limit_is_refused(ask, unhurried):
    assert "too much memory" in await ask(f"take {worker.HEAVY_MEBIBYTES}")


async def test_a_cancelled_job_ends_its_process(ask, gate, unhurried):
    job = ask(gate.job)
    (pid,) = await until(gate.met_by)
    job.cancel()
    await asyncio.wait([job])
    assert not running(pid) and gate.met_by() == [pid]


async def test_an_idle_process_ends_with_its_owner(ask, unhurried):
    pool = Worker()
    pid = await text_of(pool, "d6")
    assert running(pid)
    del pool
    await until(lambda: (gc.collect(), not running(pid))[1])


async def test_one_users_flood_holds_up_nobody_elses_chart(ask, gate):
    flood = [ask(gate.job) for _ in range(20)]
    assert (await ask("d6", 2)).isdigit()
    taken, refused = flood[: worker.QUEUED_EACH], flood[worker.QUEUED_EACH :]
    assert not any(job.done() for job in taken)
    assert all("for each person" in job.result() for job in refused)
    gate.open()
    assert all(text.isdigit() for text in await asyncio.gather(*taken))
    assert (await ask("d6")).isdigit()


async def test_users_take_turns_at_heavy_jobs(ask, gate, tmp_path):
    theirs, next_of_flood = Gate(tmp_path / "theirs"), Gate(tmp_path / "next")
    jobs = [ask(gate.job), ask(next_of_flood.job), ask(theirs.job, 2)]
    await until(lambda: theirs.met_by() and not running(theirs.met_by()[0]))
    gate.open()
    await theirs.holds_the_heavy_process()
    assert len(next_of_flood.met_by()) < 2
    theirs.open(), next_of_flood.open()
    assert all(text.isdigit() for text in await asyncio.gather(*jobs))


async def test_a_full_heavy_queue_refuses_only_heavy_jobs(ask, gate, monkeypatch):
    monkeypatch.setattr(worker, "QUEUED_HEAVY", 1)
    pool = Worker()
    first = asyncio.create_task(text_of(pool, gate.job))
    await gate.holds_the_heavy_process()
    assert "limit is 1 large" in await text_of(pool, gate.job, 2)
    monkeypatch.setattr(worker, "QUICK_SECONDS", 60)
    assert (await text_of(pool, "d6", 2)).isdigit()
    gate.open()
    await first


async def test_a_job_is_given_up_before_discord_stops_listening(ask, gate, monkeypatch):
    monkeypatch.setattr(worker, "ANSWER_SECONDS", 0.2)
    assert "too busy" in await ask(gate.job)
