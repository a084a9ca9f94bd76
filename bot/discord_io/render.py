"""Turning messages into discord.py's objects."""

from typing import Any

import discord
from discord import ButtonStyle, ComponentType

from bot.model.messages import TEXT_LIMIT, Card, Form, Menu, Message, Row, Tone
from bot.model.text import clip

ROW, BUTTON, MENU = (
    kind.value for kind in (ComponentType.action_row, ComponentType.button, ComponentType.select)
)
STYLES = {True: ButtonStyle.primary.value, False: ButtonStyle.secondary.value}
COLOURS = {
    Tone.PLAIN: 0x8E9AAF,
    Tone.GOOD: 0x3BA55D,
    Tone.BAD: 0xD9534F,
    Tone.PENDING: 0xE6A23C,
    Tone.SECRET: 0x8E6CC9,
}


def embed(shown: Message) -> discord.Embed:
    return discord.Embed(description=clip(shown.text, TEXT_LIMIT), colour=COLOURS[shown.tone])


class _Controls(discord.ui.View):
    """Drawn straight from the rows, since building discord.py's items was a tenth of a roll's time.

    It counts as finished, so discord.py does not keep it: a tap is handled from its custom id alone.
    """

    def __init__(self, rows: list[Row], game: int) -> None:
        self._rows, self._game = rows, game

    def is_finished(self) -> bool:
        return True

    def has_components_v2(self) -> bool:
        return False

    def to_components(self) -> list[dict[str, Any]]:
        used: list[str] = []

        def custom_id(action: str) -> str:
            """Discord rejects a message that has one twice, as two notes with the same button would."""
            used.append(action)
            return f"{self._game}:{action}" + f"#{len(used)}" * (used.count(action) > 1)

        def controls(row: Row) -> list[dict[str, Any]]:
            if isinstance(row, Menu):
                options = [{"label": clip(label, 100), "value": str(value)} for label, value in row.options]
                return [
                    {
                        "type": MENU,
                        "custom_id": custom_id(row.action),
                        "placeholder": row.prompt,
                        "options": options,
                    }
                ]
            return [
                {
                    "type": BUTTON,
                    "custom_id": custom_id(b.action),
                    "label": clip(b.label, 80),
                    "style": STYLES[b.primary],
                }
                for b in row
            ]

        return [{"type": ROW, "components": controls(row)} for row in self._rows]


def view(shown: Message, game: int) -> discord.ui.View | None:
    return _Controls(rows, game) if (rows := shown.filled_rows) else None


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
