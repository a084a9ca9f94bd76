"""Turning messages into discord.py's objects."""

from typing import Any

import discord

from bot.model.messages import TEXT_LIMIT, Card, Face, Form, Menu, Tone
from bot.model.text import clip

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
