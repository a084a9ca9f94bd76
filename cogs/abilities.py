"""`/ability` and `/learn`."""

from discord import Interaction, app_commands

from bot.features.abilities import learning, names
from bot.features.abilities.play import Ability
from cogs.common import Cog, Percent, options
from cogs.roll_commands import Call, roll_command


@roll_command(
    "Use a percentile ability, or try without it",
    Call("GM: ask for a percentile ability", without=("focus",)),
    name=("Which ability", names.suggest),
    modifier="Only without the ability: added to the Attribute Test",
    focus="Only without the ability: spend the Focus Pool for +1, if the table allows",
)
def ability(
    name: str,
    modifier: app_commands.Range[int, -99, 99] | None = None,
    focus: bool = False,
    secret: bool = False,
) -> Ability:
    return Ability(name, modifier, focus, secret=secret)


class Abilities(Cog):
    @options(
        name=("Which ability", learning.suggest_name),
        percent=("The value to raise it to; leave it out to see prices", learning.suggest_percent),
    )
    @app_commands.command(description="Spend XP on an ability")
    @app_commands.guild_only()
    async def learn(
        self,
        interaction: Interaction,
        name: str,
        percent: Percent | None = None,
        character: str | None = None,
    ) -> None:
        await self.submit(interaction, learning.Learn(name, percent), character)
