"""A roll's options are declared once, as a function's parameters, for its command and its `/call`."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from inspect import Parameter
from typing import Any, get_args

from discord import Interaction, app_commands

from bot.engine import requests
from bot.engine.rolls.mechanic import RollRequest
from bot.features.calls.play import CallFor
from cogs.common import Described, a_character, options

Declaration = Callable[..., RollRequest]
AnyCommand = app_commands.Command[Any, ..., None]


@dataclass(frozen=True)
class Call:
    """How a roll's `/call` differs from its own command."""

    description: str
    without: Collection[str] = ()
    required: Collection[str] = ()
    options: Mapping[str, Described] = field(default_factory=dict)


@dataclass(frozen=True)
class RollCommand:
    declaration: Declaration
    description: str
    call: Call
    options: Mapping[str, Described]

    def own_command(self) -> AnyCommand:
        command = self._command(self.description, self._parameters(), self.options, lambda request: request)
        command.guild_only = inspect.signature(self.declaration).return_annotation.needs_gm
        return command

    def call_command(self) -> AnyCommand:
        call = self.call
        kept = (p for p in self._parameters() if p.name not in call.without)
        parameters = [
            p.replace(default=p.empty, annotation=get_args(p.annotation)[0]) if p.name in call.required else p
            for p in kept
        ]
        whom = {"character": a_character("Whom to ask; the whole party if left out")}
        return self._command(call.description, parameters, {**self.options, **whom, **call.options}, CallFor)

    def _parameters(self) -> list[Parameter]:
        character = Parameter("character", Parameter.KEYWORD_ONLY, default=None, annotation=str | None)
        declared = [
            p.replace(kind=p.KEYWORD_ONLY) for p in inspect.signature(self.declaration).parameters.values()
        ]
        return sorted([*declared, character], key=lambda parameter: parameter.name == "secret")

    def _command(
        self,
        description: str,
        parameters: list[Parameter],
        described: Mapping[str, Described],
        wrap: Callable[[RollRequest], RollRequest | CallFor],
    ) -> AnyCommand:
        async def callback(interaction: Interaction[Any], character: str | None = None, **given: Any) -> None:
            request = wrap(self.declaration(**given))
            await interaction.client.dispatcher.act(
                interaction, lambda turn: requests.submit(turn, request, character)
            )

        # discord.py reads a command's options from its callback's signature.
        first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD, annotation=Interaction)
        vars(callback)["__signature__"] = inspect.Signature([first, *parameters])
        command: AnyCommand = app_commands.Command(
            name=self.declaration.__name__, description=description, callback=callback
        )
        return options(**described)(command)


def roll_command(
    description: str, call: Call, **described: Described
) -> Callable[[Declaration], RollCommand]:
    """Both commands take the function's name and parameters, and `character`."""
    return lambda declaration: RollCommand(declaration, description, call, described)


def commands_for(*rolls: RollCommand) -> list[AnyCommand | app_commands.Group]:
    call = app_commands.Group(
        name="call", description="GM: ask for a roll, keeping its DF and modifiers hidden", guild_only=True
    )
    for roll in rolls:
        call.add_command(roll.call_command())
    return [call, *(roll.own_command() for roll in rolls)]
