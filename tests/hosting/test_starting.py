"""`tumbler run` and `tumbler doctor`, as an operator first meets them."""

import math
import os
import re
import signal
import sqlite3
import stat
from urllib.parse import parse_qs, urlsplit

import discord as discord_py
import pytest
from aiohttp import WSMsgType

from bot.cli import main
from bot.store import database
from tests.hosting.host import until
from tests.hosting.standin import faults
from tests.hosting.standin.payloads import APPLICATION
from tests.hosting.standin.rest import TOKEN
from tests.hosting.table import refused


async def one_line_failure(host, *arguments):
    status, output = await host.command(*arguments)
    assert status == 1, output
    (line,) = (line for line in output.splitlines() if " INFO " not in line)
    return line


def check_invite(output):
    (link,) = re.findall(r"https://\S+", output)
    query = parse_qs(urlsplit(link).query)
    needed = discord_py.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        attach_files=True,
    )
    assert query["client_id"] == [str(APPLICATION)]
    assert query["permissions"] == [str(needed.value)]


@pytest.mark.parametrize(
    ("token", "remedy"), [("", ".env"), ("a-token-that-was-reset", "portal")], ids=["missing", "rejected"]
)
async def test_a_bad_token_is_one_line(host, token, remedy):
    host.settings["DISCORD_TOKEN"] = token
    line = await one_line_failure(host, "run")
    assert "DISCORD_TOKEN" in line and remedy in line and "was-reset" not in line


@pytest.mark.parametrize(
    ("call", "fault", "cause"),
    [
        ("log in", faults.UNAVAILABLE, "having trouble (HTTP 503"),
        ("log in", faults.DROPPED, "network"),
        ("register", faults.Fault(400, 50035), "commands (HTTP 400, code 50035)"),
        ("register", faults.Fault(403, 50001), "commands (HTTP 403, code 50001)"),
        ("gateway", faults.Fault(401), "DISCORD_TOKEN"),
    ],
)
async def test_a_failure_to_start_is_one_line_with_its_own_cause(host, discord, call, fault, cause):
    discord.fail(call, 0, fault, times=math.inf)
    assert cause in await one_line_failure(host, "run")


@pytest.mark.parametrize(("code", "cause"), [(4004, "DISCORD_TOKEN"), (4012, "code 4012")])
async def test_a_connection_that_discord_ends_for_good_is_explained(host, discord, code, cause):
    bot = await host.start()
    # `close` may drop the connection before the bot can reply, which hides the code from it.
    await discord.gateway.shards[0].send_frame(code.to_bytes(2), WSMsgType.CLOSE)
    assert await bot.status() == 1
    assert cause in bot.output.splitlines()[-1] and "network" not in bot.output


async def test_an_unwritable_database_is_one_line(host):
    host.database.parent.write_text("a file, where a folder is needed")
    line = await one_line_failure(host, "run")
    assert "TUMBLER_DB" in line and str(host.database.parent) in line


@pytest.mark.parametrize(
    ("script", "reason"),
    [("PRAGMA user_version = 999", "newer"), ("CREATE TABLE recipes (name)", "other program")],
    ids=["newer", "foreign"],
)
async def test_a_database_that_is_not_this_versions_is_left_alone(host, script, reason):
    host.database.parent.mkdir()
    host.ledger.change(script)
    before = host.database.read_bytes()
    assert reason in await one_line_failure(host, "run")
    assert host.database.read_bytes() == before


@pytest.mark.parametrize("kept", [0, 1, 50, 4096, 20_000, -100])
async def test_a_truncated_database_is_refused_and_left_alone(host, kept):
    async with database.writing(host.database):
        pass
    host.database.write_bytes(left := host.database.read_bytes()[:kept])
    line = await one_line_failure(host, "run")
    assert str(host.database) in line and "Restore a backup" in line
    assert host.database.read_bytes() == left


@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 0)], ids=["deleted", "emptied"])
async def test_the_write_ahead_log_of_a_lost_database_is_kept(host, bot, lose):
    await bot.stop(signal.SIGKILL)
    wal = host.database.with_name("tumbler.db-wal")
    recent = wal.read_bytes()
    lose(host.database)
    assert str(host.database) in await one_line_failure(host, "run")
    assert wal.read_bytes() == recent != b""


async def test_a_first_run_that_fails_leaves_nothing_to_be_taken_for_a_truncated_database(host, monkeypatch):
    monkeypatch.setattr(database, "migrations", lambda: ["DROP TABLE missing"])
    with pytest.raises(sqlite3.OperationalError):
        async with database.writing(host.database):
            pass
    bot = await host.start()
    await until(lambda: f"new database at {host.database}" in bot.output)


@pytest.mark.parametrize("command", [["backup"], ["demo", "--no-browser"]], ids=["backup", "demo"])
def test_an_old_sqlite_is_named(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TUMBLER_DB", "tumbler.db")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 37, 2))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.37.2")
    with pytest.raises(SystemExit, match=r"SQLite 3\.37\.2.*3\.38"):
        main(command)


async def test_a_restart_waits_out_the_login_gap_and_can_be_stopped_meanwhile(host, discord):
    run = ("run", "--login-gap", "3600")
    discord.fail("register", 0, faults.Fault(400, 50035))
    await one_line_failure(host, *run)
    calls = discord.rest.bot_calls
    bot = await host.launch(*run)
    await until(lambda: "Waiting" in bot.output)
    assert await bot.stop() == 0
    assert discord.rest.bot_calls == calls

    os.utime(f"{host.database}.login", (0, 0))
    await host.launch(*run)
    await until(lambda: discord.gateway.shards)


async def test_a_second_process_is_refused_and_the_first_carries_on(host, table, bot):
    assert str(host.database) in await one_line_failure(host, "run")
    assert (await table.slash(table.player, "roll", dice="d20")).id in host.ledger.events()


async def test_a_first_run_from_notepads_env_file(host, table):
    host.settings = {}
    (host.folder / ".env").write_bytes(f'DISCORD_TOKEN = "{TOKEN}" \r\n'.encode("utf-8-sig"))
    bot = await host.start()
    assert not refused(await table.slash(table.player, "roll", dice="d20"))
    await until(lambda: "https://" in bot.output)
    check_invite(bot.output)

    (stored,) = host.folder.rglob("tumbler.db")
    made = [stored.parent, *stored.parent.iterdir()]
    assert {"tumbler.db-wal", "tumbler.db-shm"} <= {path.name for path in made}
    assert [path.name for path in made if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)] == []


async def test_the_log_holds_nothing_that_anybody_typed_or_was_told(host, discord, table, bot):
    discord.fail("send", table.gm_dm, faults.DMS_CLOSED)
    await table.roll_blind("marmalade")
    await table.slash(table.player, "roll", dice="marmalade")
    for fault in (faults.RATE_LIMITED, faults.TOO_LATE, faults.DROPPED):
        trouble = discord.fail("answer", table.channel, fault)
        await table.send(table.player, "roll", dice="d20", label="marmalade")
        await until(lambda trouble=trouble: trouble.met)
        await host.settled()
    await table.slash(table.player, "roll", dice="d20", label="marmalade", to="marmalade")
    # An argument that is no number fails with an exception that quotes it.
    card = discord.messages(table.channel)[-1]
    assert refused(await table.tap(table.player, card, f"{table.channel}:go:marmalade"))
    await bot.stop()

    assert "50007" in bot.output and "10062" in bot.output and "ValueError" in bot.output
    for private in ("marmalade", "Sunken", "Silence", "pass-", str(table.gm), str(table.player)):
        assert private not in bot.output


async def test_doctor_passes_a_sound_setup_while_the_bot_runs(host, bot):
    status, output = await host.command("doctor")
    assert status == 0, output
    assert str(host.database) in output
    check_invite(output)


async def test_doctor_names_every_fault_at_once(host):
    async with database.writing(host.database):
        pass
    with host.database.open("r+b") as file:
        (page,), *_ = host.ledger.rows("PRAGMA page_size")
        file.seek(page)
        file.write(b"\xff" * page)
    host.settings["DISCORD_TOKEN"] = "a-token-that-was-reset"
    status, output = await host.command("doctor")
    assert status == 1
    database_line, token_line = (line for line in output.splitlines() if line.startswith("FAIL"))
    assert str(host.database) in database_line and "DISCORD_TOKEN" in token_line
