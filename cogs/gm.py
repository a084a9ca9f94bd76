"""`/gm`."""

from discord import Interaction, app_commands

from bot.play import circumstances, gms, learning, panel, reading, suggestions, undo
from cogs.common import Cog, options


class Screen(Cog):
    gm = app_commands.Group(name="gm", description="GM: behind the screen", guild_only=True)

    @gm.command(description="GM: the state of play and its controls")
    async def panel(self, interaction: Interaction) -> None:
        await self.act(interaction, panel.show)

    @options(
        multiplier="1 (the worst circumstances) to 5",
        ability=("Only for this ability", suggestions.ability),
        character="Only for this character",
        once="Only for that character's next roll",
        note="A word to remind you why",
    )
    @gm.command(description="GM: secretly multiply percentile abilities")
    async def circumstance(
        self,
        interaction: Interaction,
        multiplier: int,
        ability: str | None = None,
        character: str | None = None,
        once: bool = False,
        note: str | None = None,
    ) -> None:
        await self.act(
            interaction,
            lambda turn: circumstances.set_multiplier(turn, multiplier, ability, character, once, note),
        )

    @gm.command(description="GM: start a new scene, clearing every circumstance")
    async def scene(self, interaction: Interaction) -> None:
        await self.act(interaction, circumstances.new_scene)

    @options(days="How many; seven end a Thief's wait")
    @gm.command(description="GM: let game days pass")
    async def time(self, interaction: Interaction, days: int) -> None:
        await self.act(interaction, lambda turn: circumstances.pass_time(turn, days))

    @options(amount="The XP that each gets", character="Who gets it; the whole party if left out")
    @gm.command(description="GM: give XP")
    async def xp(self, interaction: Interaction, amount: int, character: str | None = None) -> None:
        await self.act(interaction, lambda turn: learning.give_xp(turn, amount, character))

    @gm.command(description="GM: every secret note, with its buttons")
    async def inbox(self, interaction: Interaction) -> None:
        await self.act(interaction, reading.inbox)

    @options(on="True sends only the notes that need an answer")
    @gm.command(description="GM: get fewer DMs")
    async def quiet(self, interaction: Interaction, on: bool = True) -> None:
        await self.act(interaction, lambda turn: gms.set_quiet(turn, on))

    @options(character="Undo this character's latest action instead")
    @gm.command(description="GM: strike out the latest action")
    async def undo(self, interaction: Interaction, character: str | None = None) -> None:
        await self.act(interaction, lambda turn: undo.undo(turn, character))

    @options(character="Only this character", sheets="Only changes to sheets")
    @gm.command(description="GM: the whole history, secrets included")
    async def log(self, interaction: Interaction, character: str | None = None, sheets: bool = False) -> None:
        await self.act(interaction, lambda turn: reading.open_gm_log(turn, character, sheets))
