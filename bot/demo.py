"""`tumbler demo`: the real bot and a temporary database, on a simulated Discord."""

import asyncio
import re
import tempfile
import webbrowser
from pathlib import Path

import discord
import simcord

from bot import app
from bot.engine.turn import World


class Stage:
    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        guild = env.create_guild("Tumbler demo")
        self.channel = guild.create_text_channel("the-sunken-keep")
        self.gm, self.thief, self.scout = (
            guild.add_member(env.create_user(n)) for n in ("GM", "Tamlin", "Rhu")
        )
        self.cast = (self.thief, self.scout, self.gm)
        self._printed: dict[int, str] = {}

    def _text(self, message: discord.Message) -> str:
        text = re.sub(r" · \[Jump]\(.*?\)|\n<@.*|(?<!\\)[*`]|\\(?=\W)", "", message.content)
        rows = (row for row in message.components if isinstance(row, discord.ActionRow))
        buttons = " ".join(
            f"[{b.label}]" for row in rows for b in row.children if isinstance(b, discord.Button)
        )
        return f"{text}\n{buttons}".strip()

    def print_news(self, *, table: bool = True) -> None:
        """Print what is new or changed in the channel, and in each person's DMs."""
        public = [message for message in self.channel.history() if table and not message.flags.ephemeral]
        places = [("Table", public), *((f"{m.name}'s DM", m.user.dm_channel.history()) for m in self.cast)]
        for place, messages in places:
            for message in messages:
                if (text := self._text(message)) != self._printed.get(message.id):
                    self._printed[message.id] = text
                    print(f"  {place:<9}" + text.replace("\n", "\n" + " " * 11), flush=True)

    async def type(
        self, member: simcord.MemberActor, command: str, **options: object
    ) -> simcord.InteractionResult:
        print(f"\n{member.name} types /{command}", *(f"{name}:{value}" for name, value in options.items()))
        result = await member.slash(self.channel, command, **options)
        self.print_news()
        return result

    async def play_scene(self) -> None:
        gm, thief, scout = self.gm, self.thief, self.scout
        await self.type(gm, "campaign start", name="The Sunken Keep")
        await self.type(gm, "lock add", name="strongroom", difficulty=22, dark=True, show=True)
        await self.type(thief, "character set", profession="Thief", rank=3, reflexes=11)
        card = (await self.type(thief, "picklock")).response
        while card and card.components:
            print("\nTamlin taps Keep trying")
            await thief.click(card, label="Keep trying")
            self.print_news()
        await self.type(gm, "gm circumstance", multiplier=3, ability="Silence", note="rain")
        await self.type(scout, "character ability", name="Silence", value=25)
        await self.type(scout, "ability", name="Silence")
        await self.type(scout, "roll", dice="4d6kh3+2")
        await self.type(gm, "lock add", name="vault", difficulty=25, noisy=True, show=True)

    async def serve(self) -> None:
        async with self.env.preview(self.channel, viewers=self.cast, layout="channel") as preview:
            print(f"\nYour turn: {preview.url}")
            print("Type slash commands there as Tamlin, Rhu or the GM; try /picklock or /help.")
            print("New DMs appear here, and /gm inbox has their buttons. Ctrl-C ends the demo.\n", flush=True)
            webbrowser.open(preview.url)
            with app.stop_signal() as stop:
                ends = [asyncio.create_task(preview.wait_closed()), asyncio.create_task(stop.wait())]
                while not (await asyncio.wait(ends, timeout=0.3, return_when=asyncio.FIRST_COMPLETED))[0]:
                    self.print_news(table=False)
                for end in ends:
                    end.cancel()


async def _run(database: Path, browser: bool) -> None:
    # The simulator's clock stands still, so beside a real timer its commands would seem to have expired.
    async with (
        app.open_store(database) as store,
        simcord.run(app.build(store, World(timer=lambda: 0), 0, shards=1), settle_timeout=9) as env,
    ):
        assert env.bot.user
        await env.bot.user.edit(username="Tumbler")
        stage = Stage(env)
        await stage.play_scene()
        if browser:
            await stage.serve()


def main(*, browser: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_run(Path(folder, "demo.db"), browser))
