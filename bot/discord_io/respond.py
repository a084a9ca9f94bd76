"""Answering an interaction once its turn is durable, whatever Discord then does."""

import io
import logging
from contextlib import suppress

import aiohttp
import discord

from bot import logs
from bot.discord_io import permissions, render
from bot.discord_io.delivery import Delivery
from bot.engine.turn import Turn
from bot.features.campaigns import cards as campaigns
from bot.model.jobs import Job
from bot.model.messages import Card, Form, Message, Page
from bot.reports.worker import Worker

log = logging.getLogger(__name__)

# A dropped connection is not an HTTPException.
UNSENT = (discord.HTTPException, aiohttp.ClientError, OSError)


async def privately(interaction: discord.Interaction, page: Page, game: int = 0) -> None:
    try:
        send = (
            interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
        )
        await send(**render.message(page, game), ephemeral=True)
    except UNSENT as error:
        log.warning("A private answer failed (%s)", logs.describe(error))


class Responder:
    def __init__(self, delivery: Delivery, worker: Worker) -> None:
        self._delivery = delivery
        self._worker = worker

    async def respond(self, interaction: discord.Interaction, turn: Turn) -> None:
        shows, user = turn.output.answer.shows, turn.who.user
        warn = self._delivery.should_warn(user) if not isinstance(shows, Form) else False
        try:
            if isinstance(shows, Card):
                await self._publicly(interaction, turn, shows)
            else:
                await self._otherwise(interaction, turn)
        except UNSENT as error:
            log.warning("An answer failed (%s)", logs.describe(error))
        finally:
            # Only now, so that a note can link to the card and no DM can hold the answer up.
            self._delivery.send(turn.output.letters)

        if turn.output.answer.welcome:
            reached = await self._delivery.reaches(user)
            await privately(interaction, campaigns.welcome(permissions.missing(interaction), reached=reached))
        elif warn and (waiting := await turn.store.outbox.undelivered(user)):
            await privately(interaction, campaigns.undelivered(waiting))
        self._delivery.retry_now(user)

    async def _show(self, interaction: discord.Interaction, turn: Turn, shown: Message) -> int:
        """Returns the message's id."""
        game, response = turn.game.id, interaction.response
        if turn.output.answer.in_place and interaction.message:
            edit = interaction.edit_original_response if response.is_done() else response.edit_message
            await edit(**render.edit(shown, game))
            return interaction.message.id
        sent = await response.send_message(
            **render.message(shown, game), ephemeral=not isinstance(shown, Card)
        )
        return sent.message_id or 0

    async def _publicly(self, interaction: discord.Interaction, turn: Turn, card: Card) -> None:
        message = None
        try:
            message = await self._show(interaction, turn, card)
        except UNSENT as error:
            log.warning("A public answer failed (%s)", logs.describe(error))
            # After a dropped connection, or 40060 on a retry, it may have arrived all the same.
            with suppress(*UNSENT):
                message = (await interaction.original_response()).id
        event = next(event for event in turn.output.events if event.id == turn.output.answer.event)
        await self._delivery.settle(turn.game.id, event, message)

    async def _otherwise(self, interaction: discord.Interaction, turn: Turn) -> None:
        shows = turn.output.answer.shows
        if shows is None:
            await interaction.response.defer()
        elif isinstance(shows, Form):
            await interaction.response.send_modal(render.modal(shows, turn.game.id))
        elif isinstance(shows, Message):
            await self._show(interaction, turn, shows)
        else:
            await self._report(interaction, shows, share=turn.output.answer.share)

    async def _report(self, interaction: discord.Interaction, job: Job, *, share: bool) -> None:
        # A deferral fixes who sees the answer, and the job may yet be refused: so it is always private.
        await interaction.response.defer(ephemeral=True, thinking=True)
        page, uploads = await self._worker.run(job)
        files = [discord.File(io.BytesIO(u.content), u.name, description=u.alt_text or None) for u in uploads]
        embed = render.embed(page)
        if uploads and uploads[0].alt_text:
            embed.set_image(url=f"attachment://{uploads[0].name}")
        if share and uploads:
            await interaction.edit_original_response(content="Shared with the channel.")
            await interaction.followup.send(embed=embed, files=files)
        else:
            await interaction.edit_original_response(embed=embed, attachments=files)
