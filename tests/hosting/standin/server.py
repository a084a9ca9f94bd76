"""The stand-in as a trial sees it: send an interaction, read a channel, make trouble."""

import asyncio
import math
from contextlib import asynccontextmanager

from aiohttp import web

from tests.hosting.standin import payloads
from tests.hosting.standin.faults import Trouble
from tests.hosting.standin.gateway import Gateway
from tests.hosting.standin.model import Interaction
from tests.hosting.standin.rest import Rest


class StandIn:
    def __init__(self):
        self.gateway = Gateway()
        self.rest = Rest(self.gateway)
        self.port = 0

    @classmethod
    @asynccontextmanager
    async def open(cls):
        discord = cls()
        runner = web.ServerRunner(web.Server(discord._serve, access_log=None), shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
            ((_, discord.port),) = runner.addresses
            yield discord
        finally:
            await runner.cleanup()

    async def _serve(self, request):
        return await (self.gateway if request.path == "/" else self.rest).serve(request)

    async def interact(self, kind, place, user, data, tapped=None):
        id = next(self.rest.ids)
        payload = payloads.interaction(id, kind, place, user, data, tapped)
        interaction = self.rest.interactions[payload["token"]] = Interaction(id, place, payload, tapped)
        await self.deliver(interaction)
        return interaction

    async def deliver(self, interaction):
        await self.gateway.dispatch(interaction.place.guild, "INTERACTION_CREATE", interaction.payload)

    def messages(self, channel):
        """What everybody in a channel has seen."""
        return [message for message in self.rest.channels[channel] if not message.private]

    def mentions(self, channel, text):
        """How many times the text has appeared there."""
        return sum(message.text.count(text) for message in self.messages(channel))

    def fail(self, call, channel, fault, times=1):
        self.rest.troubles[call, channel] = trouble = Trouble(fault, times)
        return trouble

    def stall(self, call, channel, then=None):
        """Calls hang until the trouble is ended, and then succeed or meet the fault."""
        self.rest.troubles[call, channel] = trouble = Trouble(then, math.inf, asyncio.Event())
        return trouble
