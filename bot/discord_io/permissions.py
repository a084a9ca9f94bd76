"""What Tumbler may do in a channel, and who can read it, as far as the overwrites alone can tell."""

from typing import NamedTuple

import discord
from discord.abc import GuildChannel

HIDDEN = "___hidden___"  # Discord's name for a channel that the bot cannot view; its overwrites are made up


class _Entry(NamedTuple):
    """What it takes to read a channel."""

    needs: tuple[str, ...]
    overwrites: dict[tuple[int, str], bool]
    open_to_all: bool
    adults_only: bool


def _entry(channel: GuildChannel) -> _Entry:
    needs: tuple[str, ...] = ("view_channel", "read_message_history")
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needs += ("connect",)
    overwrites = {
        (target.id, need): allowed
        for target, overwrite in channel.overwrites.items()
        for need in needs
        if (allowed := getattr(overwrite, need)) is not None
    }
    everyone = channel.permissions_for(channel.guild.default_role)
    open_to_all = all(getattr(everyone, need) for need in needs) and all(overwrites.values())
    return _Entry(needs, overwrites, open_to_all, getattr(channel, "nsfw", False))


def _channel(guild: discord.Guild, id: int) -> GuildChannel | None:
    """A forum's post has the forum's readers."""
    found = guild.get_channel_or_thread(id)
    return found.parent if isinstance(found, discord.Thread) else found


def sees(guild: discord.Guild | None, one: int, other: int) -> bool:
    """Whether all who can read `one` can read `other`. In doubt, or if either is gone, no."""
    if not (guild and (here := _channel(guild, one)) and (there := _channel(guild, other))):
        return False
    if here is there:
        return True
    if there.name == HIDDEN:
        return False
    ours, theirs = _entry(here), _entry(there)
    alike = here.name != HIDDEN and (ours.needs, ours.overwrites) == (theirs.needs, theirs.overwrites)
    return (theirs.open_to_all or alike) and ours.adults_only >= theirs.adults_only


def needed() -> discord.Permissions:
    """All that Tumbler asks a server for."""
    return discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
    )


def missing(interaction: discord.Interaction) -> list[str]:
    lacking = needed() & ~interaction.app_permissions
    return [
        name.replace("read_messages", "view_channel").replace("_", " ").title() for name, on in lacking if on
    ]


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=needed(), scopes=("bot", "applications.commands"))
