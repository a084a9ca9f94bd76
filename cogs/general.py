"""`/help` and `/privacy`."""

from discord import Interaction, app_commands

from bot.discord_io.client import Tumbler
from bot.features import help, privacy
from cogs.common import Cog, options


class General(Cog):
    @options(topic=("A rule or a guide", help.suggest))
    @app_commands.command(description="How to play, and every rule")
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await self.act(interaction, lambda turn: help.open_at(turn, topic))

    @app_commands.command(description="What is stored about you; export or delete it")
    async def privacy(self, interaction: Interaction[Tumbler]) -> None:
        host = interaction.client.host
        await self.act(interaction, lambda turn: privacy.explain(turn, host), game=interaction.user.id)
