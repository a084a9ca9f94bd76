"""The bots that Tumbler is measured against, as a script for the launcher. Its argument names one."""

import asyncio
import os
import sys
import time
from contextlib import nullcontext

import discord
from discord import app_commands

# As durable as Tumbler, and with the index that a careful author would add.
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE campaigns (channel INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE characters (channel INTEGER, user INTEGER, name TEXT, PRIMARY KEY (channel, user));
CREATE TABLE rolls (id INTEGER PRIMARY KEY, channel INTEGER, user INTEGER, at REAL, result TEXT);
CREATE INDEX rolls_by_channel ON rolls (channel);
"""
DM_OFFSET = 1 << 21
INSERT = "INSERT INTO rolls VALUES (NULL, ?, ?, ?, ?)"


async def serve(roll):
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None) as client:
        tree = app_commands.CommandTree(client)
        tree.command(description="Roll dice")(roll)
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


async def floor():
    """All that discord.py itself costs."""

    async def roll(interaction: discord.Interaction, dice: str):
        await interaction.response.send_message("4")

    await serve(roll)


async def usual(transaction, *, dm=False):
    """d20, two reads, an insert and a commit, with aiosqlite used as its own documentation shows."""
    # Imported here, to keep them out of the floor's memory.
    import aiosqlite
    import d20

    async with aiosqlite.connect("usual.db") as database:
        await database.executescript(SCHEMA)

        async def read(sql, *parameters):
            cursor = await database.execute(sql, parameters)
            return await cursor.fetchone()

        async def roll(interaction: discord.Interaction, dice: str):
            place = (interaction.channel_id, interaction.user.id)
            await read("SELECT name FROM campaigns WHERE channel = ?", interaction.channel_id)
            character = await read("SELECT name FROM characters WHERE channel = ? AND user = ?", *place)
            result = str(d20.roll(dice))
            async with transaction:
                await database.execute(INSERT, (*place, time.time(), result))
                await database.commit()
            name = character[0] if character else interaction.user.display_name
            await interaction.response.send_message(f"**{name}**\n{result}")
            if dm:  # the stand-in's DM channels are known, which spares it from opening one
                gm = interaction.client.get_partial_messageable(interaction.user.id - 1 + DM_OFFSET)
                await gm.send(f"**{name}**\n{result}")

        await serve(roll)


BOTS = {
    "floor": floor,
    "usual": lambda: usual(asyncio.Lock()),
    "with a DM": lambda: usual(asyncio.Lock(), dm=True),
    # With no lock, commands under load fall into one another's transactions. That spares it most of its
    # commits, though one command's rollback would take the others' rolls with it.
    "unguarded": lambda: usual(nullcontext()),
}

if __name__ == "__main__":
    asyncio.run(BOTS[sys.argv[1]]())
