"""Answering an interaction once its turn is durable, whatever Discord then does."""

import io
import logging
from contextlib import suppress

import aiohttp
import discord

from bot import logs
from bot.cards import campaigns
from bot.discord_io import permissions, render
from bot.discord_io.delivery import Delivery
from bot.model.jobs import Job
from bot.model.messages import Card, Face, Form, Page
from bot.play.turn import Manner, Turn
from bot.reports.worker import Worker

log = logging.getLogger(__name__)

# A dropped connection is not an HTTPException.
UNSENT = (discord.HTTPException, aiohttp.ClientError, OSError)


async def privately(interaction: discord.Interaction, page: Page, table: int = 0) -> None:
    try:
        send = (
            interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
        )
        await send(**render.message(page, table), ephemeral=True)
    except UNSENT as error:
        log.warning("A private answer failed (%s)", logs.describe(error))


class Responder:
    def __init__(self, delivery: Delivery, worker: Worker) -> None:
        self._delivery = delivery
        self._worker = worker

    async def respond(self, interaction: discord.Interaction, turn: Turn) -> None:
        shows, user = turn.answer.shows, turn.who.user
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
            self._delivery.send(turn.commit.letters)

        if turn.answer.welcome:
            reached = await self._delivery.reaches(user)
            await privately(interaction, campaigns.welcome(permissions.missing(interaction), reached=reached))
        elif warn and (waiting := await turn.store.outbox.undelivered(user)):
            await privately(interaction, campaigns.undelivered(waiting))
        self._delivery.retry_now(user)

    async def _show(self, interaction: discord.Interaction, turn: Turn, face: Face) -> int:
        """Returns the message's id."""
        table, response = turn.table.id, interaction.response
        if turn.answer.manner is Manner.IN_PLACE and interaction.message:
            edit = interaction.edit_original_response if response.is_done() else response.edit_message
            await edit(**render.edit(face, table))
            return interaction.message.id
        sent = await response.send_message(
            **render.message(face, table), ephemeral=not isinstance(face, Card)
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
        await self._delivery.settle(turn.table.id, turn.event, message)

    async def _otherwise(self, interaction: discord.Interaction, turn: Turn) -> None:
        shows = turn.answer.shows
        if shows is None:
            await interaction.response.defer()
        elif isinstance(shows, Form):
            await interaction.response.send_modal(render.modal(shows, turn.table.id))
        elif isinstance(shows, Face):
            await self._show(interaction, turn, shows)
        else:
            await self._report(interaction, shows, share=turn.answer.share)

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
