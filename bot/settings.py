"""The operator's settings, from the environment or a `.env` file."""

import io
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from dotenv.parser import parse_stream
from platformdirs import user_data_path

from bot.model.host import Host

DEFAULT_RATE_LIMIT = 30
OWN_NAMES = ("TUMBLER_DB", "TUMBLER_RATE_LIMIT", "TUMBLER_PRIVACY_URL", "TUMBLER_CONTACT")
LONGEST_SHOWN = 300  # so that /privacy fits in a message
QUOTES = "\"'`“”„‘’‚«»"


class SettingsError(Exception):
    """The message is one line for the operator."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    rate_limit: int
    host: Host

    def require_token(self) -> str:
        if not self.token:
            raise SettingsError(
                "DISCORD_TOKEN is not set. Put the bot's token in .env, as .env.example shows."
            )
        if not (self.token.isascii() and self.token.isprintable()) or " " in self.token:
            raise SettingsError("DISCORD_TOKEN has a space or a stray mark in it. Paste the token alone.")
        return self.token


def _read(env_file: Path) -> list[tuple[str, str]]:
    """`dotenv_values` would skip a faulty line, and a skipped TUMBLER_DB means a new, empty database."""
    try:
        text = env_file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SettingsError(f"{env_file} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {env_file}: {error.strerror}.") from None
    pairs = []
    for key, value, (written, start), faulty in parse_stream(io.StringIO(text)):
        if faulty or (key and value is None):
            line = start + written.removesuffix(written.lstrip()).count("\n")
            raise SettingsError(f"Line {line} of {env_file} is not NAME=value. Check its = and its quotes.")
        if key and value:
            pairs.append((key, value))
    return pairs


def _tidy(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Also for the environment, since Docker's --env-file passes on names and quotes as they were typed."""
    values = {}
    for written, value in pairs:
        name = written.strip().upper()
        misspelt = name.startswith("TUMBLER") or get_close_matches(name, OWN_NAMES, cutoff=0.85)
        if misspelt and name not in OWN_NAMES:
            raise SettingsError(f"{written} is not a setting. Use one of {', '.join(OWN_NAMES)}.")
        if value := re.sub(f"^[{QUOTES}](.*)[{QUOTES}]$", r"\1", value.strip()).strip():
            values[name] = value
    return values


def _database(written: str | None) -> Path:
    """Any path would do for a new, empty database, so one that looks like a slip is refused."""
    if written is None:
        return user_data_path("tumbler", appauthor=False) / "tumbler.db"
    if not written.isprintable():
        raise SettingsError(
            "TUMBLER_DB has a backslash escape or an unseen character in it. Type it again, without quotes."
        )
    path = os.path.expanduser(os.path.expandvars(written))  # noqa: PTH111 - Path's raises for an unknown user
    if unknown := re.search(r"\$[{(]?[A-Za-z_]\w*[})]?|%\w+%|^~\w*", path):
        raise SettingsError(f"TUMBLER_DB uses {unknown[0]}, which is not set here. Write the path in full.")
    if stray := re.search(rf"^[={QUOTES}]|[,;{QUOTES}]$|\s[#;]", path):
        raise SettingsError(f"TUMBLER_DB has a stray {stray[0].strip()} in it. Give the path alone.")
    if path.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 - Path's raises without access
        raise SettingsError(f"TUMBLER_DB is a folder. Name a file, such as {Path(path, 'tumbler.db')}.")
    return Path(path)


def _rate_limit(written: str) -> int:
    if not written.isdecimal():
        raise SettingsError(f"TUMBLER_RATE_LIMIT must be a whole number, or 0 for no limit, not {written!r}.")
    return int(written)


def _host(url: str, contact: str) -> Host:
    if url and not re.fullmatch(r"https?://[^\s<>]+", url):
        raise SettingsError(f"TUMBLER_PRIVACY_URL must be a link that starts with https://, not {url!r}.")
    if max(len(url), len(contact)) > LONGEST_SHOWN:
        raise SettingsError(f"TUMBLER_PRIVACY_URL and TUMBLER_CONTACT take {LONGEST_SHOWN} characters each.")
    return Host(url, contact)


def load(env_file: Path | None = None) -> Settings:
    """The environment wins over the file. With none named, that is `.env`, if there is one."""
    if env_file is None and os.path.lexists(".env"):
        env_file = Path(".env")
    values = _tidy([*(_read(env_file) if env_file else ()), *os.environ.items()])
    return Settings(
        values.get("DISCORD_TOKEN", ""),
        _database(values.get("TUMBLER_DB")),
        _rate_limit(values.get("TUMBLER_RATE_LIMIT", str(DEFAULT_RATE_LIMIT))),
        _host(values.get("TUMBLER_PRIVACY_URL", ""), values.get("TUMBLER_CONTACT", "")),
    )
