"""`/roll`, `/odds` and `/macro`."""

from discord import Interaction, app_commands

from bot.dice.limits import MAX_CHARACTERS, MAX_REPEATS
from bot.features.rolls import macros, play
from bot.features.rolls.buttons import CopyMacros, ListMacros
from bot.features.rolls.play import RollDice
from bot.features.rolls.records import Audience
from bot.model import limits
from cogs.common import Cog, Name, options

Dice = app_commands.Range[str, 1, MAX_CHARACTERS]
AUDIENCES = [
    app_commands.Choice(name="table: everyone", value="table"),
    app_commands.Choice(name="gm: you and the GM", value="gm"),
    app_commands.Choice(name="blind: the GM alone", value="blind"),
    app_commands.Choice(name="me: you alone", value="me"),
]


class Rolls(Cog):
    macro = app_commands.Group(name="macro", description="Your named rolls")

    @options(
        dice=("Such as d20+5, 4d6kh3 or a macro's name; a semicolon separates rolls", play.suggest),
        label="What the roll is for",
        times="How many separate rolls, up to 100",
        to="Who sees the result",
        sort="List repeated rolls highest first",
    )
    @app_commands.command(description="Roll dice")
    @app_commands.choices(to=AUDIENCES)
    async def roll(
        self,
        interaction: Interaction,
        dice: Dice,
        label: app_commands.Range[str, 1, limits.LABEL] = "",
        times: app_commands.Range[int, 1, MAX_REPEATS] = 1,
        to: str | None = None,
        character: str | None = None,
        sort: bool = False,
    ) -> None:
        request = RollDice(dice, label, times, Audience(to or "table"), sort)
        await self.act(
            interaction, lambda turn: play.submit(turn, request, character, to_given=to is not None)
        )

    @options(dice=("Such as 4d6kh3, or a test such as 3d6<=12", play.suggest))
    @app_commands.command(description="The exact odds of a roll, with a chart")
    async def odds(self, interaction: Interaction, dice: Dice, share: bool = False) -> None:
        await self.act(interaction, lambda turn: play.odds(turn, dice, share))

    @options(
        name="What to call it",
        dice=("The roll; it can use sheet numbers, as in d20+{rank}", play.suggest),
        to="Who sees its result, unless you say otherwise when you roll",
    )
    @macro.command(description="Save a roll under a name")
    @app_commands.choices(to=AUDIENCES)
    async def save(self, interaction: Interaction, name: Name, dice: Dice, to: str | None = None) -> None:
        await self.act(interaction, lambda turn: macros.save(turn, name, dice, Audience(to) if to else None))

    @macro.command(description="Bring your macros here from your other campaigns")
    async def copy(self, interaction: Interaction) -> None:
        await self.open(interaction, CopyMacros())

    @macro.command(name="list", description="See your macros")
    async def listing(self, interaction: Interaction) -> None:
        await self.open(interaction, ListMacros())

    @options(name=("Which macro", macros.suggest))
    @macro.command(description="Delete a macro")
    async def delete(self, interaction: Interaction, name: str) -> None:
        await self.act(interaction, lambda turn: macros.delete(turn, name))
