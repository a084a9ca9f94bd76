"""The rule tables, read from `data/` on first use."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec.toml


@dataclass(frozen=True)
class Profession:
    skills: tuple[str, ...] = ()
    casts: bool = False


@dataclass(frozen=True)
class LockTable:
    dark: int
    noisy: int
    wait_days: int


@dataclass(frozen=True)
class FallTable:
    landing_armour: int
    beyond: str
    rows: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class PoisonRow:
    strength_roll: str
    rounds: tuple[str, ...]


@dataclass(frozen=True)
class D20Tables:
    skills: dict[str, str]
    professions: dict[str, Profession]
    difficulty: dict[str, int]
    locks: LockTable
    falls: FallTable
    poisons: dict[str, PoisonRow]


@dataclass(frozen=True)
class Prices:
    purchase: int
    per_percent: dict[str, int]
    flat: dict[str, int]
    aliases: dict[str, str]


@cache
def d20() -> D20Tables:
    return msgspec.toml.decode(files("data").joinpath("d20.toml").read_bytes(), type=D20Tables)


@cache
def prices() -> Prices:
    return msgspec.toml.decode(files("data").joinpath("abilities.toml").read_bytes(), type=Prices)
