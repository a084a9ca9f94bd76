"""Buttons, menus and forms. Nothing is kept in memory for them, so they work after a restart."""

from typing import Any

from discord import Interaction

from bot.model.refusals import Refusal
from bot.play.taps import SLOW, TAPS
from bot.play.turn import Turn
from cogs.common import Cog


def _unknown(turn: Turn, *arguments: int) -> None:
    raise Refusal("That button is from another version of Tumbler. Use the slash command again.")


class Taps(Cog):
    @Cog.listener()
    async def on_tap(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        table, verb, *arguments = ":".join([data["custom_id"], *data.get("values", ())]).split(":")
        handler = TAPS.get(verb, _unknown)
        await self.act(
            interaction, lambda turn: handler(turn, *map(int, arguments)), table=int(table), slow=verb in SLOW
        )
