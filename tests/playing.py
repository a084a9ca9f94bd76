import logging

import pytest

from tests.table import open_table


@pytest.fixture(autouse=True)
def no_hidden_failures(caplog, request):
    """The bot answers its own faults politely, so a test must look in the log for them."""
    yield
    level = logging.ERROR if request.node.get_closest_marker("faults") else logging.WARNING
    records = [
        r for r in caplog.get_records("call") if r.name.startswith(("bot", "discord.app", "discord.client"))
    ]
    logged = [caplog.handler.format(record) for record in records if record.levelno >= level]
    assert not logged, "\n".join(logged)


@pytest.fixture
async def table(tmp_path):
    async with open_table(tmp_path / "tumbler.db") as table:
        yield table
        table.dice.assert_used_up()
        table.gm_dice.assert_used_up()


@pytest.fixture
async def bare(tmp_path):
    """A channel with no campaign."""
    async with open_table(tmp_path / "tumbler.db", campaign=False) as table:
        yield table
