"""The process's log, which holds no secret, token or user's text."""

import logging
import traceback
from typing import Any

import discord


def describe(error: BaseException) -> str:
    """An exception's message can quote anything, so only its type and codes are given."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return f"{type(error).__name__} {getattr(error, 'sqlite_errorname', '')}".strip()


class RedactingFormatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        _, error, trace = ei
        return "".join(traceback.format_tb(trace)) + describe(error)


def start() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # The libraries print payloads and SQL parameters at DEBUG, and session ids at INFO.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
