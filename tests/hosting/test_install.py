"""Installed into a fresh environment, far from the checkout, the demo and the bot both work."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting.host import until

CHECKOUT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(python, folder):
    """Built from a copy, so that no leftovers of an earlier build get in and none are left."""
    for name in run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT
    ).splitlines():
        if (CHECKOUT / name).is_file():
            (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(CHECKOUT / name, folder / "source" / name)
    run(python, "-m", "pip", "wheel", "--no-deps", "./source", cwd=folder)
    (built,) = folder.glob("*.whl")
    return built.as_uri()


def git(python, folder):
    """What is committed. An older pip takes a URL with no host for a mistyped path."""
    return "git+" + CHECKOUT.as_uri().replace("file://", "file://localhost", 1)


async def test_the_manuals_service_and_shell_commands_reach_one_database(host):
    manual = (CHECKOUT / "docs" / "hosting.md").read_text(encoding="utf-8")
    commands = {line.split()[0]: line for line in re.findall(r"/opt/tumbler/bin/tumbler (.+)", manual)}
    (host.folder / "tumbler.env").write_text("\n".join(map("=".join, host.settings.items())))
    host.settings = {}
    service, backup = (commands[name].replace("/etc/", "").split() for name in ("run", "backup"))
    await host.launch(*service)
    await until(host.database.exists)
    status, output = await host.command(*backup)
    assert status == 0 and str(host.database) in output


async def test_the_images_command_waits_before_logging_in_again(host):
    (command,) = re.findall(r"^CMD (.+)", (CHECKOUT / "Dockerfile").read_text(encoding="utf-8"), re.MULTILINE)
    _, *arguments = json.loads(command)
    host.settings["DISCORD_TOKEN"] = "a-token-that-was-reset"
    await host.command(*arguments)
    again = await host.launch(*arguments)
    await until(lambda: again.output)
    assert "Waiting" in again.output


def test_make_starts_again_after_a_python_that_could_not_finish_the_environment(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(CHECKOUT / name, tmp_path)
    # As on Debian without python3-venv: it links itself into the environment, and then has no pip to add.
    lacking = tmp_path / "lacking"
    lacking.write_text(
        '#!/bin/sh\n[ "$1" = -c ] && exit\n'
        'mkdir -p .venv/bin; touch .venv/pyvenv.cfg; ln -s "$0" .venv/bin/python; exit 1\n'
    )
    lacking.chmod(0o700)
    make = ("make", ".venv/.run", "VENV=.venv", "INSTALL=.venv/bin/python -m pip --version #")
    assert subprocess.run([*make, f"PYTHON={lacking}"], cwd=tmp_path, capture_output=True).returncode
    assert "site-packages" in run(*make, f"PYTHON={sys.executable}", cwd=tmp_path)


@pytest.mark.long
@pytest.mark.parametrize("source", [wheel, git])
async def test_an_installed_copy_works(host, discord, table, source):
    scripts = host.folder / "venv" / "bin"
    host.python, host.script = scripts / "python", scripts / "tumbler"
    run(sys.executable, "-m", "venv", scripts.parent, cwd=host.folder)
    requirement = f"tumbler[demo] @ {source(host.python, host.folder)}"
    run(host.python, "-m", "pip", "install", requirement, cwd=host.folder)
    for name in ("bot", "cogs", "data"):  # the operator's own folders must not shadow the package's
        (host.folder / name).mkdir()
        (host.folder / name / "__init__.py").write_text("raise ImportError")

    status, output = await host.command("demo", "--no-browser")
    assert status == 0 and "/picklock" in output, output

    bot = await host.start()
    await table.start_campaign()
    await table.roll_blind("the secret")
    odds = await table.slash(table.player, "odds", dice="3d6")
    await until(lambda: odds.edited_at)
    assert odds.message.body["attachments"]
    assert await bot.stop() == 0
    assert discord.mentions(table.gm_dm, "the secret") == 1
