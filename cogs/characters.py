"""`/character`."""

from discord import Interaction, app_commands

from bot.features.abilities import learning, names
from bot.features.characters import editing, roster
from bot.features.characters.buttons import ListCharacters
from bot.rules.sheet import STATS
from cogs.common import Cog, Name, Number, Percent, a_character, filled, options

NUMBERS = {key: stat.label for key, stat in STATS.items()} | {
    "hp": "Health Points; falls and poison lower them",
    "picklock": "A Picklock score, in place of Reflexes + Rank",
    "xp": "Unspent XP",
}
PROFESSION = ("Thief, Mystic, Sorcerer, or any other", editing.suggest_profession)
WHICH = a_character("Which character")


class Characters(Cog):
    group = app_commands.Group(name="character", description="Your characters and their sheets")

    @options(name="Their name", profession=PROFESSION, rank="Rank", npc="GM: one that only you can see")
    @group.command(description="Make a character, and play as them")
    async def new(
        self,
        interaction: Interaction,
        name: Name,
        profession: Name | None = None,
        rank: Number | None = None,
        npc: bool | None = None,
    ) -> None:
        await self.submit(interaction, roster.NewCharacter(name, profession, filled(rank=rank), npc))

    @options(
        **NUMBERS,
        profession=PROFESSION,
        skills="All their skills, between commas; or none",
        specials="All their special abilities, between commas; or none",
        name="A new name",
        away="Leave them out of the party",
        clear=("A field to make blank", editing.suggest_field),
    )
    @group.command(name="set", description="Change a sheet")
    async def set_fields(
        self,
        interaction: Interaction,
        profession: Name | None = None,
        rank: Number | None = None,
        strength: Number | None = None,
        reflexes: Number | None = None,
        intelligence: Number | None = None,
        psychic_talent: Number | None = None,
        looks: Number | None = None,
        stealth: Number | None = None,
        perception: Number | None = None,
        armour: Number | None = None,
        hp: app_commands.Range[int, -9999, 9999] | None = None,
        skills: str | None = None,
        picklock: Number | None = None,
        specials: str | None = None,
        xp: app_commands.Range[int, 0, 9_999_999] | None = None,
        focus: Number | None = None,
        name: Name | None = None,
        away: bool | None = None,
        clear: str | None = None,
        character: str | None = None,
    ) -> None:
        numbers = {key: value for key, value in interaction.namespace if key in STATS}
        request = editing.SetFields(numbers, name, profession, skills, specials, away, clear)
        await self.submit(interaction, request, character)

    @options(
        name=("Which ability", names.suggest),
        value="Its value, 0 to 100",
        remove="Take it off the sheet",
    )
    @group.command(description="Put a percentile ability on a sheet")
    async def ability(
        self,
        interaction: Interaction,
        name: str,
        value: Percent | None = None,
        character: str | None = None,
        remove: bool = False,
    ) -> None:
        await self.submit(interaction, learning.SetAbility(name, value, remove), character)

    @options()
    @group.command(description="See a sheet")
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        await self.submit(interaction, roster.ShowSheet(), character)

    @options(name=WHICH)
    @group.command(description="Play as another of your characters")
    async def use(self, interaction: Interaction, name: str) -> None:
        await self.act(interaction, lambda turn: roster.use(turn, name))

    @group.command(name="list", description="See your characters; the GM sees everyone's")
    async def listing(self, interaction: Interaction) -> None:
        await self.open(interaction, ListCharacters())

    @options(name=WHICH)
    @group.command(description="Delete a character")
    async def delete(self, interaction: Interaction, name: str) -> None:
        await self.submit(interaction, roster.AskToDelete(), name)
