import logging
import sys

import pytest

from tests.hosting.host import Host
from tests.hosting.standin.rest import TOKEN
from tests.hosting.table import Table

# The trials send POSIX signals to process groups.
collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []


@pytest.fixture
async def host(tmp_path):
    async with Host.open(tmp_path) as host:
        host.settings["TRIAL_FIRST_RETRY"] = "0.1"
        yield host
    output = "".join(process.output for process in host.processes)
    logging.getLogger(__name__).warning(output[-5000:])  # pytest shows this for a trial that failed
    assert TOKEN not in output


@pytest.fixture
def discord(host):
    return host.discord


@pytest.fixture
def table(discord):
    return Table(discord)


@pytest.fixture
async def bot(host, table):
    """The running process, with a campaign at `table`."""
    bot = await host.start()
    await table.start_campaign()
    await host.settled()
    return bot
