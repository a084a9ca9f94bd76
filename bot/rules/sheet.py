"""A character's numbers, and what follows from them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.rulebook import Profession, d20


class Stat(NamedTuple):
    label: str
    low: int = 0
    high: int = 99


CHARACTERISTICS = {
    "strength": Stat("Strength"),
    "reflexes": Stat("Reflexes"),
    "intelligence": Stat("Intelligence"),
    "psychic_talent": Stat("Psychic Talent"),
    "looks": Stat("Looks"),
    "stealth": Stat("Stealth"),
    "perception": Stat("Perception"),
}
STATS = {
    "rank": Stat("Rank"),
    **CHARACTERISTICS,
    "armour": Stat("Armour Factor"),
    "hp": Stat("HP", -9999, 9999),
    "picklock": Stat("Picklock score"),
    "xp": Stat("XP", 0, 9_999_999),
    "focus": Stat("Focus Pool"),
}


@dataclass(frozen=True, slots=True)
class Score:
    """A number to roll under, with the named parts that it is the sum of."""

    parts: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return sum(value for _, value in self.parts)


@dataclass(frozen=True, slots=True)
class Sheet:
    """Everything is optional until a roll needs it. `numbers` is keyed as `STATS` is."""

    profession: str | None = None
    numbers: dict[str, int] = field(default_factory=dict)
    skills: tuple[str, ...] = ()
    abilities: dict[str, int] = field(default_factory=dict)
    specials: tuple[str, ...] = ()

    @property
    def profession_rules(self) -> Profession:
        return d20().professions.get(self.profession or "", Profession())

    @property
    def is_thief(self) -> bool:
        return self.profession == "Thief"

    @property
    def rank(self) -> int:
        return self.numbers.get("rank", 0)

    @property
    def all_skills(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.profession_rules.skills + self.skills))

    def needs(self, characteristic: str, skill: str | None = None) -> tuple[str, ...]:
        """The numbers that make up a score: Rank counts only with the fitting skill."""
        if (characteristic, skill) == ("reflexes", "Picklock") and "picklock" in self.numbers:
            return ("picklock",)
        return (characteristic, "rank") if skill in self.all_skills else (characteristic,)

    def score(self, keys: tuple[str, ...]) -> Score:
        return Score(tuple((STATS[key].label, self.numbers[key]) for key in keys))
