"""Turning messages into discord.py's objects."""

from collections import Counter
from typing import Any

import discord

from bot.model.messages import TEXT_LIMIT, Card, Form, Menu, Message, Tone
from bot.model.text import clip

COLOURS = {
    Tone.PLAIN: 0x8E9AAF,
    Tone.GOOD: 0x3BA55D,
    Tone.BAD: 0xD9534F,
    Tone.PENDING: 0xE6A23C,
    Tone.SECRET: 0x8E6CC9,
}


def embed(shown: Message) -> discord.Embed:
    return discord.Embed(description=clip(shown.text, TEXT_LIMIT), colour=COLOURS[shown.tone])


def view(shown: Message, game: int) -> discord.ui.View | None:
    """Already stopped, so that discord.py does not keep it: a tap is handled from its custom id alone."""
    if not (rows := shown.filled_rows):
        return None
    drawn, uses = discord.ui.View(timeout=None), Counter[str]()

    def custom_id(action: str) -> str:
        """Discord rejects a message that has one twice, as two notes with the same button would."""
        uses[action] += 1
        return f"{game}:{action}" + f"#{uses[action]}" * (uses[action] > 1)

    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(label=clip(label, 100), value=str(value)) for label, value in row.options
            ]
            drawn.add_item(
                discord.ui.Select(
                    custom_id=custom_id(row.action), placeholder=row.prompt, options=options, row=number
                )
            )
            continue
        for button in row:
            style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
            label = clip(button.label, 80)
            drawn.add_item(
                discord.ui.Button(style=style, label=label, custom_id=custom_id(button.action), row=number)
            )
    drawn.stop()
    return drawn


def message(shown: Message, game: int) -> dict[str, Any]:
    """Arguments for any of discord.py's ways to send."""
    arguments: dict[str, Any] = {"embed": embed(shown)}
    if buttons := view(shown, game):
        arguments["view"] = buttons
    if isinstance(shown, Card) and shown.pings:
        arguments["content"] = " ".join(f"<@{user}>" for user in shown.pings)
        arguments["allowed_mentions"] = discord.AllowedMentions(
            users=[discord.Object(user) for user in shown.pings]
        )
    return arguments


def edit(shown: Message, game: int) -> dict[str, Any]:
    return {"embed": embed(shown), "view": view(shown, game)}


def modal(form: Form, game: int) -> discord.ui.Modal:
    drawn = discord.ui.Modal(title=form.title, custom_id=f"{game}:{form.action}")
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
