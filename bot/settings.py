"""The operator's settings, from the environment or a `.env` file."""

import io
import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream
from platformdirs import user_data_path

DEFAULT_RATE_LIMIT = 30


class SettingsError(Exception):
    """The message is one line for the operator."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    rate_limit: int

    def require_token(self) -> str:
        if not self.token:
            raise SettingsError(
                "DISCORD_TOKEN is not set. Put the bot's token in .env, as .env.example shows."
            )
        if not (self.token.isascii() and self.token.isprintable()) or " " in self.token:
            raise SettingsError("DISCORD_TOKEN has a space or a curly quote in it. Paste the token alone.")
        return self.token


def _read(env_file: Path) -> dict[str, str]:
    """`dotenv_values` would skip a faulty line, and a skipped TUMBLER_DB means a new, empty database."""
    try:
        text = env_file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError:
        raise SettingsError(f"{env_file} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {env_file}: {error.strerror}.") from None
    values = {}
    for key, value, (written, start), faulty in parse_stream(io.StringIO(text)):
        if faulty or (key and value is None):
            line = start + written.removesuffix(written.lstrip()).count("\n")
            raise SettingsError(f"Line {line} of {env_file} is not NAME=value. Check its = and its quotes.")
        if key and value:
            values[key] = value
    return values


def load(env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file."""
    values = {**_read(env_file), **os.environ}

    def get(name: str) -> str:
        return values.get(name, "").strip()

    rate = get("TUMBLER_RATE_LIMIT") or str(DEFAULT_RATE_LIMIT)
    if not rate.isdecimal():
        raise SettingsError(f"TUMBLER_RATE_LIMIT must be a whole number, or 0 for no limit, not {rate!r}.")
    database = get("TUMBLER_DB")
    if not database.isprintable():
        raise SettingsError(
            "TUMBLER_DB has a backslash escape in it. Put the path in single quotes, or in none."
        )
    path = (
        Path(database).expanduser() if database else user_data_path("tumbler", appauthor=False) / "tumbler.db"
    )
    return Settings(get("DISCORD_TOKEN"), path, int(rate))
