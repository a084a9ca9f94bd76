"""Percentile abilities, and the Attribute Test for those who lack one."""

from dataclasses import dataclass

from bot.dice import Source, roll

TARGET = 100
MULTIPLIERS = range(1, 6)


@dataclass(frozen=True, slots=True)
class Percentile:
    die: int
    value: int
    multiplier: int

    @property
    def total(self) -> int:
        return self.die + self.multiplier * self.value

    @property
    def success(self) -> bool:
        return self.total >= TARGET

    @property
    def needed_help(self) -> bool:
        return self.success and self.die + self.value < TARGET


@dataclass(frozen=True, slots=True)
class AttributeTest:
    sides: int
    die: int
    modifier: int
    focus: bool
    target: int

    @property
    def total(self) -> int:
        return self.die + self.modifier + self.focus

    @property
    def success(self) -> bool:
        return self.total >= self.target


def use(dice: Source, value: int, multiplier: int) -> Percentile:
    return Percentile(roll("d100", dice).total, value, multiplier)


def attribute_test(dice: Source, sides: int, target: int, modifier: int, *, focus: bool) -> AttributeTest:
    return AttributeTest(sides, roll(f"d{sides}", dice).total, modifier, focus, target)
