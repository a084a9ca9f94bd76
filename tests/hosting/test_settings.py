"""A `.env` file, as people really write and save it."""

from pathlib import Path

import pytest

from bot import settings
from bot.settings import SettingsError


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in ("DISCORD_TOKEN", "TUMBLER_DB", "TUMBLER_RATE_LIMIT"):
        monkeypatch.delenv(name, raising=False)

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
        "export DISCORD_TOKEN=a.b-c  # from the portal\n",
    ],
)
def test_the_token_is_read(load, text):
    assert load(text).require_token() == "a.b-c"


@pytest.mark.parametrize("quote", ["", "'"])
def test_a_windows_path_keeps_its_backslashes_and_spaces(load, quote):
    path = r"C:\Users\Zoë\my bots\tumbler$1.db"
    assert load(f"TUMBLER_DB={quote}{path}{quote}\r\n").database == Path(path)


def test_the_environment_wins(load, monkeypatch):
    monkeypatch.setenv("TUMBLER_RATE_LIMIT", "0")
    assert load("TUMBLER_RATE_LIMIT=5").rate_limit == 0


@pytest.mark.parametrize(
    ("text", "encoding", "named"),
    [
        ("DISCORD_TOKEN=a.b-c", "utf-16", "UTF-8"),
        ("DISCORD_TOKEN=“a.b-c”", "utf-8", "DISCORD_TOKEN"),
        ("DISCORD_TOKEN=Bot a.b-c", "utf-8", "DISCORD_TOKEN"),
        ('TUMBLER_DB="C:\\bots\\tumbler.db"', "utf-8", "TUMBLER_DB"),
        ('DISCORD_TOKEN=a.b-c\r\n\r\nTUMBLER_DB="unclosed.db', "utf-8", "Line 3"),
        ("DISCORD_TOKEN=\na.b-c", "utf-8", "Line 2"),
        ("TUMBLER_RATE_LIMIT=lots", "utf-8", "TUMBLER_RATE_LIMIT"),
    ],
)
def test_a_mistake_is_named_without_the_token(load, text, encoding, named):
    with pytest.raises(SettingsError, match=named) as raised:
        load(text, encoding).require_token()
    assert "a.b-c" not in str(raised.value)
