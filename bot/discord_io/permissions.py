"""What Tumbler may do in a channel, and who can read it, as far as the overwrites alone can tell."""

import discord


def _gates(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    views = ((target.id, overwrite.view_channel) for target, overwrite in channel.overwrites.items())
    return {target: allowed for target, allowed in views if allowed is not None}


def sees(guild: discord.Guild | None, one: int, other: int) -> bool:
    """Whether all who can read `one` can read `other`. In doubt, or if either is gone, no."""
    if not (guild and (here := guild.get_channel(one)) and (there := guild.get_channel(other))):
        return False
    gates = _gates(there)
    open_to_all = there.permissions_for(guild.default_role).view_channel and all(gates.values())
    return open_to_all or gates == _gates(here)


def needed() -> discord.Permissions:
    """All that Tumbler asks a server for."""
    return discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
    )


def missing(interaction: discord.Interaction) -> list[str]:
    lacking = needed() & ~interaction.app_permissions
    return [
        name.replace("read_messages", "view_channel").replace("_", " ").title() for name, on in lacking if on
    ]


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=needed(), scopes=("bot", "applications.commands"))
