"""The worker beside the real process."""

import signal
import sys
from pathlib import Path

import pytest

from tests.benchmarks.service import seeding
from tests.hosting.host import until


async def finished(asking):
    interaction = await asking
    await until(lambda: interaction.edited_at)
    return interaction.message


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
async def test_no_worker_outlives_the_bot(bot, table, number):
    children = Path(f"/proc/{bot.pid}/task/{bot.pid}/children")
    while not children.read_text():
        await finished(table.slash(table.player, "odds", dice="3d6"))
    (worker,) = children.read_text().split()
    await bot.stop(number)
    await until(lambda: not Path(f"/proc/{worker}/fd/1").exists())


async def test_an_export_too_large_for_memory_is_sent_and_leaves_no_file(host, bot, table):
    roll = await table.slash(table.player, "roll", dice="d6")
    await host.settled()
    seeding.copy_roll(host.database, roll, table, [table], 5000)
    before = {*host.database.parent.iterdir()}
    export = await finished(table.slash(table.gm, "campaign export"))
    assert [file["filename"] for file in export.body["attachments"]] == ["campaign.md", "campaign.json"]
    assert {*host.database.parent.iterdir()} == before
