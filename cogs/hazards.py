"""`/fall` and `/poison`."""

from discord import app_commands

from bot.features.hazards.play import Fall, Poison
from bot.rules.poison import Potency
from cogs.common import Number
from cogs.roll_commands import Call, roll_command


@roll_command(
    "Take a fall",
    Call("GM: ask for a fall"),
    metres="The height",
    armour="Armour Factor, in place of the sheet's",
    landing="False withholds a climber's landing roll",
)
def fall(
    metres: app_commands.Range[float, 0, 100_000], armour: Number | None = None, landing: bool | None = None
) -> Fall:
    return Fall(metres, armour, landing)


@roll_command(
    "Take a dose of poison",
    Call("GM: ask for a roll against poison"),
    potency="How strong the poison is",
    fatal="Failing the Strength roll kills",
    strength="Strength, in place of the sheet's",
)
def poison(
    potency: Potency, fatal: bool = False, strength: Number | None = None, secret: bool = False
) -> Poison:
    return Poison(potency, fatal, strength, secret=secret)
