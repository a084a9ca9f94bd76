"""Falling damage."""

from dataclasses import dataclass

from bot.dice import Result, Source, roll
from bot.rules.checks import Checked, check
from bot.rules.rulebook import d20


@dataclass(frozen=True, slots=True)
class Fallen:
    metres: float
    row: int | None  # None past the table's last row
    landing: Checked | None
    roll: Result
    armour: int

    @property
    def cushion(self) -> int:
        return d20().falls.landing_armour if self.landing and self.landing.success else 0

    @property
    def damage(self) -> int:
        return max(0, self.roll.total - self.armour - self.cushion)


def fall(dice: Source, metres: float, armour: int, climb: int | None) -> Fallen:
    """`climb` is the score for the landing roll, if there is to be one."""
    table = d20().falls
    row, damage = next((row for row in table.rows if metres <= row[0]), (None, table.beyond))
    landing = None if climb is None or damage == "0" else check(dice, climb)
    return Fallen(metres, row, landing, roll(damage, dice), armour)
