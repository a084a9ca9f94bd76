"""The rules' rolls."""

from discord import Interaction, app_commands

from bot.model import requests
from bot.model.requests import Request, Sensed
from bot.play import rolling, suggestions
from bot.rules.locks import Hindrance, Tools
from bot.rules.poison import Potency
from cogs.common import Cog, options


class Rolls(Cog):
    async def _roll(self, interaction: Interaction, request: Request, character: str | None) -> None:
        await self.act(interaction, lambda turn: rolling.command(turn, request, character))

    @options(lock=("Which lock; needless when one is on show", suggestions.shown_lock))
    @app_commands.command(description="Work at a lock for one round")
    @app_commands.guild_only()
    async def picklock(
        self,
        interaction: Interaction,
        lock: str | None = None,
        tools: Tools = Tools.picks,
        hindered: Hindrance | None = None,
        character: str | None = None,
    ) -> None:
        await self._roll(interaction, requests.Pick(lock, tools, hindered), character)

    @options(name=("Which ability", suggestions.ability))
    @app_commands.command(description="Use a percentile ability, or try without it")
    @app_commands.guild_only()
    async def ability(
        self,
        interaction: Interaction,
        name: str,
        modifier: int | None = None,
        focus: bool = False,
        character: str | None = None,
    ) -> None:
        await self._roll(interaction, requests.Ability(name, modifier, focus), character)

    @options()
    @app_commands.command(description="Test a characteristic or a skill on d20")
    async def check(
        self,
        interaction: Interaction,
        what: str,
        difficulty: int | None = None,
        score: int | None = None,
        skill: str | None = None,
        force_roll: bool = False,
        character: str | None = None,
        secret: bool = False,
    ) -> None:
        request = requests.Check(what, difficulty, score, skill, force_roll, secret=secret)
        await self._roll(interaction, request, character)

    @options()
    @app_commands.command(description="Sense danger or thoughts; only the GM sees the result")
    @app_commands.guild_only()
    async def sense(
        self, interaction: Interaction, kind: Sensed, group: bool = False, character: str | None = None
    ) -> None:
        await self._roll(interaction, requests.Sense(kind, group), character)

    @options()
    @app_commands.command(description="Try to spot something; only the GM sees the result")
    @app_commands.guild_only()
    async def notice(
        self, interaction: Interaction, group: bool = False, character: str | None = None
    ) -> None:
        await self._roll(interaction, requests.Notice(group), character)

    @options()
    @app_commands.command(description="Try to go unseen; only the GM sees the result")
    @app_commands.guild_only()
    async def sneak(
        self, interaction: Interaction, perception: int | None = None, character: str | None = None
    ) -> None:
        await self._roll(interaction, requests.Sneak(perception), character)

    @options()
    @app_commands.command(description="Pass as somebody else; only the GM sees the result")
    @app_commands.guild_only()
    async def disguise(
        self,
        interaction: Interaction,
        perception: int | None = None,
        hurried: int = 0,
        unfamiliar: int = 0,
        observer_familiar: int = 0,
        character: str | None = None,
    ) -> None:
        request = requests.Disguise(perception, hurried, unfamiliar, observer_familiar)
        await self._roll(interaction, request, character)

    @options(perception="The victim's Perception, if known")
    @app_commands.command(description="Take something unnoticed; only the GM sees the result")
    @app_commands.guild_only()
    async def pilfer(
        self, interaction: Interaction, perception: int | None = None, character: str | None = None
    ) -> None:
        await self._roll(interaction, requests.Pilfer(perception), character)

    @options()
    @app_commands.command(description="Take a fall")
    async def fall(
        self,
        interaction: Interaction,
        metres: float,
        armour: int | None = None,
        landing: bool | None = None,
        character: str | None = None,
    ) -> None:
        await self._roll(interaction, requests.Fall(metres, armour, landing), character)

    @options()
    @app_commands.command(description="Take a dose of poison")
    async def poison(
        self,
        interaction: Interaction,
        potency: Potency,
        fatal: bool = False,
        strength: int | None = None,
        character: str | None = None,
        secret: bool = False,
    ) -> None:
        await self._roll(interaction, requests.Poison(potency, fatal, strength, secret=secret), character)
