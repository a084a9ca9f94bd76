"""A `.env` file, as people really write and save it."""

from pathlib import Path

import pytest

from bot import settings
from bot.settings import SettingsError
from tests.hosting.host import until


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in ("DISCORD_TOKEN", *settings.OWN_NAMES):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", "/home/ada")

    def load(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return settings.load(tmp_path / ".env")

    return load


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b-c",
        "\ufeffDISCORD_TOKEN=a.b-c\r\nTUMBLER_DB=\r\n",
        '  DISCORD_TOKEN = "a.b-c"  \n',
        "DISCORD_TOKEN=' a.b-c '\n",
        "discord_token=“a.b-c”",
        "export DISCORD_TOKEN=a.b-c  # from the portal\n",
    ],
)
def test_the_token_is_read(load, text):
    assert load(text).require_token() == "a.b-c"


@pytest.mark.parametrize("quote", ["", "'"])
def test_a_windows_path_keeps_its_backslashes_and_spaces(load, quote):
    path = r"C:\Users\Zoë\my bots\tumbler$1.db"
    assert load(f"TUMBLER_DB={quote}{path}{quote}\r\n").database == Path(path)


DATABASES = [
    ("TUMBLER_DB", "$HOME/t.db"),
    ("TUMBLER_DB", '"${HOME}/t.db"'),
    ("TUMBLER_DB", "“~/t.db”"),
    ("TUMBLER_DB", "‘/home/ada/t.db’"),
    ("tumbler_db", "/home/ada/t.db"),
]


@pytest.mark.parametrize(("name", "value"), DATABASES)
def test_the_database_is_the_one_meant_in_a_file_or_passed_on_by_docker(load, monkeypatch, name, value):
    assert load(f"{name}={value}").database == Path("/home/ada/t.db")
    monkeypatch.setenv(name, value)
    assert load("").database == Path("/home/ada/t.db")


def test_an_empty_variable_does_not_hide_the_files_database(load, monkeypatch):
    monkeypatch.setenv("TUMBLER_DB", "")
    assert load("TUMBLER_DB=/srv/t.db").database == Path("/srv/t.db")


async def test_a_named_settings_file_leads_every_command_to_one_database(host):
    env_file, given = host.folder / "tumbler.env", ("--env-file", "tumbler.env")
    saved, host.settings = host.settings, {}
    status, output = await host.command("run", *given)
    assert status == 1 and "Cannot read tumbler.env" in output
    env_file.write_text("".join(f"{name}={value}\n" for name, value in saved.items()))
    await host.launch("run", *given)
    await until(host.database.exists)
    for command in ("doctor", "backup"):
        status, output = await host.command(command, *given)
        assert status == 0 and str(host.database) in output


def test_the_environment_wins(load, monkeypatch):
    monkeypatch.setenv("TUMBLER_RATE_LIMIT", "0")
    assert load("TUMBLER_RATE_LIMIT=5").rate_limit == 0


@pytest.mark.parametrize(
    ("text", "encoding", "named"),
    [
        ("DISCORD_TOKEN=a.b-c", "utf-16", "UTF-8"),
        ("DISCORD_TOKEN=“a.b-c", "utf-8", "DISCORD_TOKEN"),
        ("TUMBLER_DB=$NO_SUCH_FOLDER/t.db", "utf-8", "NO_SUCH_FOLDER"),
        ("TUMBLER_DB=%NO_SUCH_FOLDER%/t.db", "utf-8", "NO_SUCH_FOLDER"),
        ("TUMBLER_DB=~nosuchuser/t.db", "utf-8", "~nosuchuser"),
        ("TUMBLER_DB=“/srv/t.db", "utf-8", "stray “"),
        ("TUMBLER_DB==/srv/t.db", "utf-8", "stray ="),
        ("TUMBLER_DB=/srv/t.db ; the old one", "utf-8", "stray ;"),
        ("TUMBLER_DB=/srv/tumbler/", "utf-8", "folder"),
        ("TUMBLER_DATABASE=/srv/t.db", "utf-8", "TUMBLER_DATABASE is not"),
        ("TUMBLR_DB=/srv/t.db", "utf-8", "TUMBLR_DB is not"),
        ("DISCORD_TOKEN=Bot a.b-c", "utf-8", "DISCORD_TOKEN"),
        ('TUMBLER_DB="C:\\bots\\tumbler.db"', "utf-8", "TUMBLER_DB"),
        ('DISCORD_TOKEN=a.b-c\r\n\r\nTUMBLER_DB="unclosed.db', "utf-8", "Line 3"),
        ("DISCORD_TOKEN=\na.b-c", "utf-8", "Line 2"),
        ("TUMBLER_PRIVACY_URL=example.org", "utf-8", "https://"),
        ("TUMBLER_CONTACT=" + "a" * 301, "utf-8", "300"),
        ("TUMBLER_RATE_LIMIT=lots", "utf-8", "TUMBLER_RATE_LIMIT"),
    ],
)
def test_a_mistake_is_named_without_the_token(load, text, encoding, named):
    with pytest.raises(SettingsError, match=named) as raised:
        load(text, encoding).require_token()
    assert "a.b-c" not in str(raised.value)


async def test_privacy_shows_the_hosts_policy_and_contact_and_doctor_asks_for_them(host, table):
    assert "TUMBLER_CONTACT" in (await host.command("doctor"))[1]
    given = {"TUMBLER_PRIVACY_URL": "https://example.org/our_policy", "TUMBLER_CONTACT": "ada@example.org"}
    host.settings |= given
    assert "TUMBLER_CONTACT" not in (await host.command("doctor"))[1]
    await host.start()
    page = (await table.slash(table.player, "privacy")).message.text
    assert all(value in page for value in given.values())
