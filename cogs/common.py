"""What every cog shares: the dispatcher, and each option's description and suggestions."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.discord_io.dispatch import Dispatcher
from bot.play import suggestions
from bot.play.suggestions import Suggestion, Typing
from bot.play.turn import Turn

Command = TypeVar("Command", bound=app_commands.Command[Any, ..., Any])
Suggester = Callable[[Turn, Typing], list[Suggestion]]
Choices = list[app_commands.Choice[Any]]

DESCRIPTIONS = {
    "character": "Another of your characters; the GM can name anyone",
    "tools": "Lockpicks unless you say otherwise; improvised tools halve the score",
    "hindered": "Moving or defending, which spoils the round",
    "modifier": "Only without the ability: added to the Attribute Test",
    "focus": "Only without the ability: spend the Focus Pool for +1, if the table allows",
    "what": "A characteristic or a skill",
    "difficulty": "The Difficulty Factor (DF); a score that reaches it needs no roll",
    "score": "Roll against this number, not the sheet",
    "skill": "A skill that adds Rank, if the character has it",
    "force_roll": "Roll even if the score reaches the DF",
    "secret": "Only the GM sees the result",
    "kind": "Danger (premonition) or thoughts (ESP)",
    "group": "The party's best rolls for everyone",
    "perception": "The best watcher's Perception, if known",
    "hurried": "Too little time to prepare: 1 to 5",
    "unfamiliar": "Unfamiliar with that kind of person: 1 to 5",
    "observer_familiar": "The observer knows that kind of person well: 1 to 5",
    "metres": "The height",
    "armour": "Armour Factor, in place of the sheet's",
    "landing": "False withholds a climber's landing roll",
    "potency": "How strong the poison is",
    "fatal": "Failing the Strength roll kills",
    "strength": "Strength, in place of the sheet's",
    "share": "Show it to the channel too",
}
SUGGESTERS: dict[str, Suggester] = {
    "character": suggestions.character,
    "what": suggestions.check,
    "skill": suggestions.skill,
    "profession": suggestions.profession,
    "dice": suggestions.dice,
}


class Cog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.act = dispatcher.act


def options(**given: str | tuple[str, Suggester]) -> Callable[[Command], Command]:
    """Describe a command's options and attach their suggestions. One that is not given takes the usual."""

    def decorate(command: Command) -> Command:
        descriptions = {}
        for name in (parameter.name for parameter in command.parameters):
            entry = given.get(name) or DESCRIPTIONS[name]
            descriptions[name], suggester = (entry, SUGGESTERS.get(name)) if isinstance(entry, str) else entry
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
