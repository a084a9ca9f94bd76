"""`/help`, `/log`, `/stats` and `/privacy`."""

from discord import Interaction, app_commands

from bot.play import guide, privacy, reading
from cogs.common import Cog, options


class General(Cog):
    @options(topic=("A rule or a guide", guide.suggest))
    @app_commands.command(description="How to play, and every rule")
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await self.act(interaction, lambda turn: guide.open_at(turn, topic))

    @app_commands.command(description="What the table has seen, and your own private rolls")
    async def log(self, interaction: Interaction) -> None:
        await self.act(interaction, reading.public_log)

    @options(die="Its sides; the die that was rolled most if left out")
    @app_commands.command(description="Are these dice rigged?")
    async def stats(self, interaction: Interaction, die: int | None = None, share: bool = False) -> None:
        await self.act(interaction, lambda turn: reading.stats(turn, die, share))

    @app_commands.command(description="What is stored about you; export or delete it")
    async def privacy(self, interaction: Interaction) -> None:
        await self.act(interaction, privacy.explain, table=interaction.user.id)
