"""`/picklock` and `/lock`."""

from discord import Interaction, app_commands

from bot.features.locks import overview, picking, preparing
from bot.features.locks.buttons import ListLocks
from bot.features.locks.preparing import Reset
from bot.rules.locks import Hindrance, Tools
from cogs.common import Cog, Difficulty, Name, a_character, filled, options
from cogs.roll_commands import Call, roll_command

WHICH = ("Which lock", overview.suggest)
QUALITIES = {
    "difficulty": "Its DF, which players never see: 12 is average, 20 or more is fine",
    "dark": "Pitch darkness: +4 to the Thief's die",
    "noisy": "Noise or bustle: +3 to the Thief's die",
    "complex": "Too complex for improvised tools",
    "force_roll": "Roll even if the score reaches the DF",
    "show": "Show it to the table now",
}


@roll_command(
    "Work at a lock for one round",
    Call(
        "GM: ask a Thief to pick a lock",
        without=("tools", "hindered"),
        required=("lock", "character"),
        options={"lock": ("A lock on show", picking.suggest), "character": a_character("Which Thief")},
    ),
    lock=("Which lock; needless when one is on show", picking.suggest),
    tools="Lockpicks unless you say otherwise; improvised tools halve the score",
    hindered="Moving or defending, which spoils the round",
)
def picklock(
    lock: str | None = None, tools: Tools = Tools.picks, hindered: Hindrance | None = None
) -> picking.Pick:
    return picking.Pick(lock, tools, hindered)


class Locks(Cog):
    lock = app_commands.Group(name="lock", description="GM: prepare locks", guild_only=True)

    @options(name="What the table will call it", **QUALITIES)
    @lock.command(description="GM: prepare a lock, unseen until you show it")
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        difficulty: Difficulty | None = None,
        dark: bool = False,
        noisy: bool = False,
        complex: bool = False,
        force_roll: bool = False,
        show: bool = False,
    ) -> None:
        flags = filled(dark=dark, noisy=noisy, complex=complex, force_roll=force_roll)
        await self.act(interaction, lambda turn: preparing.add(turn, name, difficulty, flags, show))

    @options(name=WHICH, rename="A new name", **QUALITIES)
    @lock.command(description="GM: change a lock; pre-rolls and waits stay")
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        difficulty: Difficulty | None = None,
        dark: bool | None = None,
        noisy: bool | None = None,
        complex: bool | None = None,
        force_roll: bool | None = None,
        show: bool | None = None,
        rename: Name | None = None,
    ) -> None:
        flags = filled(dark=dark, noisy=noisy, complex=complex, force_roll=force_roll)
        await self.act(interaction, lambda turn: preparing.edit(turn, name, rename, difficulty, flags, show))

    @lock.command(name="list", description="GM: see the locks, and who can open them")
    async def listing(self, interaction: Interaction) -> None:
        await self.open(interaction, ListLocks())

    @options(name=WHICH, only="Just lock it again, or just lift the waits")
    @lock.command(description="GM: lock it again, and clear its pre-rolls and waits")
    async def reset(self, interaction: Interaction, name: str, only: Reset | None = None) -> None:
        await self.act(interaction, lambda turn: preparing.reset(turn, name, only))

    @options(name=WHICH)
    @lock.command(description="GM: remove a lock")
    async def remove(self, interaction: Interaction, name: str) -> None:
        await self.act(interaction, lambda turn: preparing.remove(turn, name))
