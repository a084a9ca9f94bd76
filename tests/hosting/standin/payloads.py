"""Discord's JSON, with the fields that discord.py reads."""

from tests.hosting.standin.model import Kind

APPLICATION = 900_000_000_000_000_001
EVERY_PERMISSION = str((1 << 50) - 1)
DATE = "2026-01-01T00:00:00+00:00"
USER_OPTION, CHANNEL_OPTION = 6, 7


def user(id):
    return {"id": str(id), "username": f"user{id % 10_000}", "discriminator": "0", "avatar": None}


BOT = user(APPLICATION) | {"username": "Tumbler", "bot": True}
APPLICATION_INFO = {
    "id": str(APPLICATION), "name": "Tumbler", "description": "", "icon": None, "flags": 0,
    "bot_public": True, "bot_require_code_grant": False, "owner": user(1), "verify_key": "",
}  # fmt: skip


def member(account):
    return {"user": account, "roles": [], "flags": 0, "joined_at": DATE, "permissions": EVERY_PERMISSION}


def channel(id, guild):
    return {
        "id": str(id), "guild_id": str(guild), "type": 0, "name": "table", "position": 0,
        "permissions": EVERY_PERMISSION,
    }  # fmt: skip


def hidden_channel(id, guild):
    """How the gateway describes a channel that the bot cannot view."""
    denied = [{"id": str(guild), "type": 0, "allow": "0", "deny": str(1 << 10)}]
    return channel(id, guild) | {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": denied}


def private_thread(place):
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": DATE}
    return channel(place.channel, place.guild) | {
        "type": 12, "parent_id": str(place.parent), "owner_id": "1", "message_count": 0, "member_count": 0,
        "thread_metadata": metadata,
    }  # fmt: skip


def guild(id, hidden=()):
    """A server whose one open channel has the next id."""
    return {
        "id": str(id), "name": "Server", "unavailable": False, "member_count": 5,
        "roles": [{"id": str(id), "name": "@everyone", "permissions": EVERY_PERMISSION}],
        "channels": [channel(id + 1, id), *(hidden_channel(other, id) for other in hidden)],
        "members": [member(BOT)],
    }  # fmt: skip


def ready(guilds, shard, url):
    return {
        "user": BOT, "session_id": "session", "resume_gateway_url": url, "shard": shard,
        "application": APPLICATION_INFO, "guilds": [{"id": str(id), "unavailable": True} for id in guilds],
    }  # fmt: skip


def message(sent):
    body = sent.body
    return {
        "id": str(sent.id), "channel_id": str(sent.channel), "author": BOT, "type": 0, "timestamp": DATE,
        "content": body.get("content") or "", "embeds": body.get("embeds") or [],
        "components": body.get("components") or [], "flags": body.get("flags", 0),
        "attachments": [], "mentions": [], "mention_roles": [],
    }  # fmt: skip


def interaction(id, kind, place, author, data, tapped):
    payload = {
        "id": str(id), "application_id": str(APPLICATION), "type": kind, "token": f"pass-{id}",
        "version": 1, "data": data, "attachment_size_limit": 10 << 20, "app_permissions": EVERY_PERMISSION,
    }  # fmt: skip
    if tapped and kind is Kind.TAP:
        payload["message"] = message(tapped)
    if not place.guild:
        private = {"id": str(place.channel), "type": 1, "recipients": [user(author)]}
        return payload | {"channel": private, "user": user(author)}
    here = private_thread(place) if place.parent else channel(place.channel, place.guild)
    where = {"guild_id": str(place.guild), "channel": here}
    return payload | where | {"member": member(user(author))}


def command(name, declared, values, guild, focused=None):
    """`declared` holds the command's options, as the bot registered them."""
    options, resolved = [], {"users": {}, "channels": {}}
    for key, value in values.items():
        kind = declared[key]["type"]
        if kind == USER_OPTION:
            resolved["users"][str(value)] = user(value)
        elif kind == CHANNEL_OPTION:
            resolved["channels"][str(value)] = channel(value, guild)
        typed = str(value) if kind in (USER_OPTION, CHANNEL_OPTION) else value
        options.append({"name": key, "type": kind, "value": typed, "focused": key == focused})
    top, _, sub = name.partition(" ")
    options = [{"name": sub, "type": 1, "options": options}] if sub else options
    return {"id": "1", "type": 1, "name": top, "options": options, "resolved": resolved}


def tap(custom_id, values):
    return {"custom_id": custom_id, "component_type": 3 if values else 2, "values": values}


def form(custom_id, answers):
    boxes = [{"type": 4, "custom_id": key, "value": str(value)} for key, value in answers.items()]
    return {"custom_id": custom_id, "components": [{"type": 18, "component": box} for box in boxes]}
