"""Who can read which channel, as far as the permission overwrites alone can tell."""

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
