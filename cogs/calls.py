"""`/call`."""

from discord import Interaction, app_commands

from bot.model import requests
from bot.model.requests import Request, Sensed
from bot.play import calling, suggestions
from bot.rules.poison import Potency
from cogs.common import Cog, options

WHOM = "Whom to ask; the whole party if left out"


class Calls(Cog):
    call = app_commands.Group(
        name="call", description="GM: ask for a roll, keeping its DF and modifiers hidden", guild_only=True
    )

    async def _call(self, interaction: Interaction, request: Request, character: str | None) -> None:
        await self.act(interaction, lambda turn: calling.call(turn, request, character))

    @options(character=WHOM)
    @call.command(description="GM: ask for a check")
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
        await self._call(interaction, request, character)

    @options(name=("Which ability", suggestions.ability), character=WHOM)
    @call.command(description="GM: ask for a percentile ability")
    async def ability(
        self, interaction: Interaction, name: str, modifier: int | None = None, character: str | None = None
    ) -> None:
        await self._call(interaction, requests.Ability(name, modifier), character)

    @options(lock=("A lock on show", suggestions.shown_lock), character="Which Thief")
    @call.command(description="GM: ask a Thief to pick a lock")
    async def picklock(self, interaction: Interaction, lock: str, character: str) -> None:
        await self._call(interaction, requests.Pick(lock), character)

    @options(character="Who has Supernatural Senses")
    @call.command(description="GM: ask for a premonition or ESP")
    async def sense(self, interaction: Interaction, kind: Sensed, character: str) -> None:
        await self._call(interaction, requests.Sense(kind), character)

    @options(character="Whom to ask; the party's best if left out")
    @call.command(description="GM: ask for a roll to notice something")
    async def notice(self, interaction: Interaction, character: str | None = None) -> None:
        await self._call(interaction, requests.Notice(), character)

    @options(character=WHOM)
    @call.command(description="GM: ask for a Stealth Roll")
    async def sneak(
        self, interaction: Interaction, perception: int | None = None, character: str | None = None
    ) -> None:
        await self._call(interaction, requests.Sneak(perception), character)

    @options(character=WHOM)
    @call.command(description="GM: ask for a Disguise roll")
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
        await self._call(interaction, request, character)

    @options(perception="The victim's Perception", character=WHOM)
    @call.command(description="GM: ask for a Pilfer roll")
    async def pilfer(
        self, interaction: Interaction, perception: int | None = None, character: str | None = None
    ) -> None:
        await self._call(interaction, requests.Pilfer(perception), character)

    @options(character=WHOM)
    @call.command(description="GM: ask for a fall")
    async def fall(
        self,
        interaction: Interaction,
        metres: float,
        armour: int | None = None,
        landing: bool | None = None,
        character: str | None = None,
    ) -> None:
        await self._call(interaction, requests.Fall(metres, armour, landing), character)

    @options(character=WHOM)
    @call.command(description="GM: ask for a roll against poison")
    async def poison(
        self,
        interaction: Interaction,
        potency: Potency,
        fatal: bool = False,
        strength: int | None = None,
        character: str | None = None,
        secret: bool = False,
    ) -> None:
        await self._call(interaction, requests.Poison(potency, fatal, strength, secret=secret), character)
