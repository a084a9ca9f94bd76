"""What every cog shares: the dispatcher, and each option's description and suggestions."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.dispatch import Dispatcher
from bot.engine import requests, suggestions
from bot.engine.actions import Action
from bot.engine.suggestions import Suggestion, Typing
from bot.engine.turn import Turn
from bot.model import limits
from bot.model.requests import Request
from bot.rules.advancement import HIGHEST_VALUE

Command = TypeVar("Command", bound=app_commands.Command[Any, ..., Any])
Suggester = Callable[[Turn, Typing], list[Suggestion]]
Choices = list[app_commands.Choice[Any]]

Described = str | tuple[str, Suggester]

# The client checks these as they are typed. Each is checked again in play, since a client can send anything.
Number = app_commands.Range[int, 0, 99]
Difficulty = app_commands.Range[int, 1, 99]
Percent = app_commands.Range[int, 0, HIGHEST_VALUE]
Name = app_commands.Range[str, 1, limits.NAME]

USUAL: dict[str, Described] = {
    "character": ("Another of your characters; the GM can name anyone", suggestions.characters),
    "secret": "Only the GM sees the result",
    "share": "Show it to the channel too",
}


class Cog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.act = dispatcher.act

    async def submit(
        self, interaction: discord.Interaction, request: Request, character: str | None = None
    ) -> None:
        """For a command that may have to ask something first, such as which character is meant."""
        await self.act(interaction, lambda turn: requests.submit(turn, request, character))

    async def open(self, interaction: discord.Interaction, action: Action) -> None:
        """For a command that does what a button does."""
        await self.act(interaction, lambda turn: turn.features.run(turn, action))


def a_character(description: str) -> Described:
    return description, suggestions.characters


def options(**given: Described) -> Callable[[Command], Command]:
    """Describe a command's options and attach their suggestions. One that is not given takes the usual."""

    def decorate(command: Command) -> Command:
        descriptions = {}
        for name in (parameter.name for parameter in command.parameters):
            entry = given.get(name) or USUAL[name]
            descriptions[name], suggester = (entry, None) if isinstance(entry, str) else entry
            if suggester:
                command.autocomplete(name)(_autocomplete(suggester))
        return app_commands.describe(**descriptions)(command)

    return decorate


def _autocomplete(
    suggester: Suggester,
) -> Callable[[discord.Interaction[Any], Any], Coroutine[Any, Any, Choices]]:
    async def autocomplete(interaction: discord.Interaction[Any], current: Any) -> Choices:
        choices: Choices = []

        def suggest(turn: Turn) -> None:
            filled = interaction.namespace
            found = suggester(turn, Typing(str(current or "")[:200], filled.character, filled.name))
            for suggestion in found:
                choices.append(app_commands.Choice(name=suggestion.label, value=suggestion.value))

        await interaction.client.dispatcher.look(interaction, suggest)
        return choices

    return autocomplete


def filled(**values: Any) -> dict[str, Any]:
    """The options that were given."""
    return {name: value for name, value in values.items() if value is not None}
