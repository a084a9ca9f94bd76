"""`/lock`."""

from discord import Interaction, app_commands

from bot.play import locksmith, suggestions
from bot.play.locksmith import Reset
from cogs.common import Cog, filled, options

WHICH = ("Which lock", suggestions.any_lock)
FEATURES = {
    "difficulty": "Its DF, which players never see: 12 is average, 20 or more is fine",
    "dark": "Pitch darkness: +4 to the Thief's die",
    "noisy": "Noise or bustle: +3 to the Thief's die",
    "complex": "Too complex for improvised tools",
    "show": "Show it to the table now",
}


class Locks(Cog):
    lock = app_commands.Group(name="lock", description="GM: prepare locks", guild_only=True)

    @options(name="What the table will call it", **FEATURES)
    @lock.command(description="GM: prepare a lock, unseen until you show it")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        difficulty: int | None = None,
        dark: bool = False,
        noisy: bool = False,
        complex: bool = False,
        force_roll: bool = False,
        show: bool = False,
    ) -> None:
        flags = filled(dark=dark, noisy=noisy, complex=complex, force_roll=force_roll)
        await self.act(interaction, lambda turn: locksmith.add(turn, name, difficulty, flags, show))

    @options(name=WHICH, rename="A new name", **FEATURES)
    @lock.command(description="GM: change a lock; pre-rolls and waits stay")
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        difficulty: int | None = None,
        dark: bool | None = None,
        noisy: bool | None = None,
        complex: bool | None = None,
        force_roll: bool | None = None,
        show: bool | None = None,
        rename: str | None = None,
    ) -> None:
        flags = filled(dark=dark, noisy=noisy, complex=complex, force_roll=force_roll)
        await self.act(interaction, lambda turn: locksmith.edit(turn, name, rename, difficulty, flags, show))

    @lock.command(name="list", description="GM: see the locks, and who can open them")
    async def listing(self, interaction: Interaction) -> None:
        await self.act(interaction, locksmith.listing)

    @options(name=WHICH, only="Just lock it again, or just lift the waits")
    @lock.command(description="GM: lock it again, and clear its pre-rolls and waits")
    async def reset(self, interaction: Interaction, name: str, only: Reset | None = None) -> None:
        await self.act(interaction, lambda turn: locksmith.reset(turn, name, only))

    @options(name=WHICH)
    @lock.command(description="GM: remove a lock")
    async def remove(self, interaction: Interaction, name: str) -> None:
        await self.act(interaction, lambda turn: locksmith.remove(turn, name))
