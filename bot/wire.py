"""Turning messages into discord.py's objects, and interactions into plain values."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import discord

from bot import readers
from bot.model.messages import TEXT_LIMIT, Card, Face, Form, Menu, Tone
from bot.model.text import clip
from bot.play.turn import Who

COLOURS = {
    Tone.PLAIN: 0x8E9AAF,
    Tone.GOOD: 0x3BA55D,
    Tone.BAD: 0xD9534F,
    Tone.PENDING: 0xE6A23C,
    Tone.SECRET: 0x8E6CC9,
}


def embed(face: Face) -> discord.Embed:
    return discord.Embed(description=clip(face.text, TEXT_LIMIT), colour=COLOURS[face.tone])


def view(face: Face, table: int) -> discord.ui.View | None:
    """Already stopped, so that discord.py does not keep it: a tap is handled from its custom id alone."""
    rows = [row for row in face.rows if (row.options if isinstance(row, Menu) else row)]
    if not rows:
        return None
    drawn = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(label=clip(label, 100), value=str(value)) for label, value in row.options
            ]
            custom_id = f"{table}:{row.action}"
            drawn.add_item(
                discord.ui.Select(custom_id=custom_id, placeholder=row.prompt, options=options, row=number)
            )
            continue
        for button in row:
            style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
            custom_id = f"{table}:{button.action}"
            drawn.add_item(
                discord.ui.Button(style=style, label=clip(button.label, 80), custom_id=custom_id, row=number)
            )
    drawn.stop()
    return drawn


def message(face: Face, table: int) -> dict[str, Any]:
    """Arguments for any of discord.py's ways to send."""
    arguments: dict[str, Any] = {"embed": embed(face)}
    if buttons := view(face, table):
        arguments["view"] = buttons
    if isinstance(face, Card) and face.pings:
        arguments["content"] = " ".join(f"<@{user}>" for user in face.pings)
        arguments["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(user) for user in face.pings]
        )
    return arguments


def edit(face: Face, table: int) -> dict[str, Any]:
    return {"embed": embed(face), "view": view(face, table)}


def modal(form: Form, table: int) -> discord.ui.Modal:
    drawn = discord.ui.Modal(title=form.title, custom_id=f"{table}:{form.action}")
    for question in form.questions:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=question.key,
            placeholder=question.hint,
            default=question.default or None,
            required=question.required,
            max_length=100,
        )
        drawn.add_item(discord.ui.Label(text=question.label, component=box))
    drawn.stop()
    return drawn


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
        sees=partial(readers.sees, interaction.guild),
        upload_limit=interaction.filesize_limit,
        tapped=interaction.type is discord.InteractionType.component,
        typed=dict(_typed(data["components"]))
        if interaction.type is discord.InteractionType.modal_submit
        else {},
    )


def permissions() -> discord.Permissions:
    """All that Tumbler asks a server for."""
    return discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
    )


def missing_permissions(interaction: discord.Interaction) -> list[str]:
    lacking = permissions() & ~interaction.app_permissions
    return [
        name.replace("read_messages", "view_channel").replace("_", " ").title() for name, on in lacking if on
    ]


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(
        application, permissions=permissions(), scopes=("bot", "applications.commands")
    )
