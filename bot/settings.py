"""The operator's settings, from the environment or a `.env` file."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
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


def load(env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file."""
    try:
        values = {**dotenv_values(env_file, encoding="utf-8-sig", interpolate=False), **os.environ}
    except UnicodeDecodeError:
        raise SettingsError(f"{env_file} is not UTF-8 text. Save it again with the encoding UTF-8.") from None

    def get(name: str) -> str:
        return (values.get(name) or "").strip()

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
