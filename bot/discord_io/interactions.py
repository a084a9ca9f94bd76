"""Turning an interaction into plain values."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import discord
from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.discord_io import permissions
from bot.engine.actions import PAGE_MARK
from bot.engine.who import Who
from bot.model.refusals import Refusal
from bot.model.text import quoted
from bot.store.store import Store

_YES_OR_NO = r" ?(?:true|false|yes|no)\b"
# Options that keep something secret, which people also try on commands that lack them.
_FOR_SECRECY = {
    "to": r" ?(?:gm|blind|me|table)\b",
    "secret": _YES_OR_NO,
    "npc": _YES_OR_NO,
    "character": r" ?\S+",
}


def _answers(components: list[Any]) -> Iterator[tuple[str, str]]:
    for label in components:
        yield label["component"]["custom_id"], label["component"].get("value") or ""


def _page(message: discord.Message | None) -> str:
    """The action of a private list's Refresh button."""
    rows = message.components if message and message.flags.ephemeral else ()
    ids = (
        item.custom_id or "" for row in rows if isinstance(row, discord.ActionRow) for item in row.children
    )
    return next((id.partition(":")[2] for id in ids if id.endswith(PAGE_MARK)), "")


def home_of(channel: object, id: int, store: Store, *, claims: bool = False) -> int:
    """A thread belongs to its channel's game, but a forum's post can have a campaign of its own."""
    # An ordinary channel has a parent too, but that is its category.
    if not isinstance(channel, discord.Thread) or store.has_campaign(id):
        return id
    in_forum = isinstance(channel.parent, discord.ForumChannel)
    return id if claims and in_forum and not store.has_campaign(channel.parent_id) else channel.parent_id


def who(interaction: discord.Interaction, store: Store, *, claims: bool = False) -> Who:
    channel, channel_id = interaction.channel, interaction.channel_id or 0
    data: Any = interaction.data
    tapped = interaction.type is discord.InteractionType.component
    sent_form = interaction.type is discord.InteractionType.modal_submit
    return Who(
        id=interaction.id,
        user=interaction.user.id,
        name=interaction.user.display_name,
        guild=interaction.guild_id,
        channel=channel_id,
        home=home_of(channel, channel_id, store, claims=claims),
        in_private_thread=isinstance(channel, discord.Thread) and channel.is_private(),
        sees=partial(permissions.sees, interaction.guild),
        upload_limit=interaction.filesize_limit,
        tapped=tapped,
        page=_page(interaction.message) if tapped else "",
        answers=dict(_answers(data["components"])) if sent_form else {},
    )


def tapped(interaction: discord.Interaction) -> tuple[int, str]:
    """The game that a button, menu or form belongs to, and its action."""
    data: Any = interaction.data
    game, _, action = data["custom_id"].partition("#")[0].partition(":")
    return int(game), ":".join([action, *data.get("values", ())])


def _value_pattern(option: app_commands.Parameter) -> str:
    if option.choices:
        return f" ?(?:{'|'.join(re.escape(str(choice.value)) for choice in option.choices)})\\b"
    return {Kind.boolean: _YES_OR_NO, Kind.string: r"\S+"}.get(option.type, r" ?[-+]?\d+")


@cache
def _stray_option(command: app_commands.Command[Any, ..., Any]) -> re.Pattern[str]:
    values = {option.name: _value_pattern(option) for option in command.parameters} | _FOR_SECRECY
    return re.compile(
        r"(?<![^\s,;])(?:" + "|".join(f"{name}:{value}" for name, value in values.items()) + ")", re.I
    )


def refuse_stray_options(interaction: discord.Interaction) -> None:
    """An option that is typed without being picked ends up inside the one before, and would do nothing."""
    if interaction.type is not discord.InteractionType.application_command:
        return
    command = interaction.command
    assert isinstance(command, app_commands.Command)
    for name, value in interaction.namespace:
        if isinstance(value, str) and ":" in value and (stray := _stray_option(command).search(value)):
            option = stray[0].partition(":")[0].lower()
            remedy = f"Take it out, and pick `{option}` from the list of options."
            if not command.get_parameter(option):
                remedy = f"Take it out: `/{command.qualified_name}` has no `{option}`."
            raise Refusal(f"{quoted(stray[0])} has ended up inside `{name}`, so nothing was done. {remedy}")
