"""A server with one channel, a GM and a player, who use the bot through the stand-in."""

import asyncio

from tests.hosting.host import PATIENCE, until
from tests.hosting.standin import payloads
from tests.hosting.standin.model import Kind, Place, dm

FIRST_SERVER = 10**11  # as a timestamp, which gives ids as long as Discord's


async def answer(interaction):
    async with asyncio.timeout(PATIENCE):
        return await interaction.answered


def refused(interaction):
    """Whether the answer is an error: private, marked as bad, and with nothing to tap or open."""
    message = interaction.message
    if not message or not message.private or message.controls or message.body.get("attachments"):
        return False
    return message.text.startswith(("❌", "⏳ **Your command at"))


class Table:
    def __init__(self, discord, number=0):
        self.discord = discord
        self.guild = (FIRST_SERVER + number) << 22
        self.channel, self.gm, self.player = self.guild + 1, self.guild + 2, self.guild + 3
        self.gm_dm = dm(self.gm)
        self.place = Place(self.guild, self.channel)
        discord.gateway.guilds.add(self.guild)

    async def send(self, user, command, /, *, focused=None, place=None, **options):
        """Type a command, without waiting for its answer."""
        data = payloads.command(command, self.discord.rest.commands[command], options, self.guild, focused)
        kind = Kind.AUTOCOMPLETE if focused else Kind.COMMAND
        return await self.discord.interact(kind, place or self.place, user, data)

    async def slash(self, user, command, /, **options):
        return await answer(await self.send(user, command, **options))

    async def tap(self, user, message, custom_id, *values):
        place = Place(0 if message.channel == dm(user) else self.guild, message.channel)
        data = payloads.tap(custom_id, values)
        return await answer(await self.discord.interact(Kind.TAP, place, user, data, message))

    async def fill_in(self, user, asked, **answers):
        """Submit the form that answered an interaction."""
        data = payloads.form(asked.callback["data"]["custom_id"], answers)
        return await answer(await self.discord.interact(Kind.FORM, asked.place, user, data))

    async def start_campaign(self):
        """The player is a Thief with Silence, and so bad at locks that one lasts many rounds."""
        started = await self.slash(self.gm, "campaign start", name="The Sunken Keep")
        await until(lambda: started.followups)
        await self.slash(self.player, "character set", profession="Thief", rank=1, picklock=2)
        await self.slash(self.player, "character ability", name="Silence", value=25)
        return self

    async def add_lock(self, name):
        return await self.slash(self.gm, "lock add", name=name, difficulty=30, show=True)

    async def roll_blind(self, label):
        """A roll whose note, with this label in it, goes to the GM."""
        return await self.slash(self.player, "roll", dice="d20", label=label, to="blind")
