"""Dice notation: parse it, roll it, write it out, and work out its exact odds."""

from bot.dice.errors import DiceError, MissingNumbers
from bot.dice.exact.odds import Odds, odds
from bot.dice.macros import expand
from bot.dice.result import Result
from bot.dice.roller import roll
from bot.dice.source import Source, SystemDice
from bot.dice.syntax.reading import is_notation, parse
from bot.dice.syntax.several import split
from bot.dice.syntax.words import is_label
from bot.dice.tree import Expression

__all__ = [
    "DiceError",
    "Expression",
    "MissingNumbers",
    "Odds",
    "Result",
    "Source",
    "SystemDice",
    "expand",
    "is_label",
    "is_notation",
    "odds",
    "parse",
    "roll",
    "split",
]
