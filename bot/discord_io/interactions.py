"""Turning an interaction into plain values."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import discord

from bot.discord_io import permissions
from bot.play.turn import Who


def _typed(components: list[Any]) -> Iterator[tuple[str, str]]:
    for label in components:
        yield label["component"]["custom_id"], label["component"].get("value") or ""


def who(interaction: discord.Interaction) -> Who:
    channel, channel_id = interaction.channel, interaction.channel_id or 0
    # An ordinary channel has a parent too, but that is its category.
    thread = channel if isinstance(channel, discord.Thread) else None
    data: Any = interaction.data
    return Who(
        id=interaction.id,
        user=interaction.user.id,
        name=interaction.user.display_name,
        guild=interaction.guild_id,
        channel=channel_id,
        home=thread.parent_id if thread else channel_id,
        hushed=bool(thread and thread.is_private()),
        sees=partial(permissions.sees, interaction.guild),
        upload_limit=interaction.filesize_limit,
        tapped=interaction.type is discord.InteractionType.component,
        typed=dict(_typed(data["components"]))
        if interaction.type is discord.InteractionType.modal_submit
        else {},
    )
