"""Telling Discord of the commands."""

from typing import Any

from discord import app_commands


async def register(tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    """Returns the id that mentions each command that can be run, by its full name."""
    for top in tree.get_commands():  # contexts that are set on the tree would undo `guild_only`
        top.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=not top.guild_only, private_channel=False
        )
    ids = {command.name: command.id for command in await tree.sync()}
    runnable = (command for command in tree.walk_commands() if isinstance(command, app_commands.Command))
    return {command.qualified_name: ids[(command.root_parent or command).name] for command in runnable}
