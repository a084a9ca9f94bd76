"""The WebSocket side: each shard identifies, hears of its servers, and is sent their interactions."""

import asyncio
from itertools import count

import msgspec
from aiohttp import WSMsgType, web

from tests.hosting.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


async def _send(socket, **frame):
    await socket.send_frame(msgspec.json.encode(frame), WSMsgType.TEXT)


class Gateway:
    def __init__(self):
        self.shard_count = 1
        self.guilds = set()
        self.unavailable = set()  # the bot is in these, but they are having an outage
        self.shards = {}
        self.hidden = {}  # by server: channels that the bot cannot view
        self.allow_resume = asyncio.Event()
        self._missed = None  # events, while the connection is dropped
        self._sequence = count(1)

    def shard_of(self, guild):
        return (guild >> 22) % self.shard_count

    async def dispatch(self, guild, event, data):
        if self._missed is None:
            await self._dispatch(self.shards[self.shard_of(guild)], event, data)
        else:
            self._missed.append((event, data))

    async def drop(self):
        """Cut the one shard off until `allow_resume` is set. It is then sent all that it missed."""
        self._missed = []
        await self.shards[0].close(code=4000)

    async def _resume(self, socket):
        await self.allow_resume.wait()
        for event, data in [*self._missed, ("RESUMED", {})]:
            await self._dispatch(socket, event, data)
        self.shards[0], self._missed = socket, None

    async def _dispatch(self, socket, event, data):
        await _send(socket, op=DISPATCH, t=event, s=next(self._sequence), d=data)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        try:
            await _send(socket, op=HELLO, d={"heartbeat_interval": 41_250})
            async for frame in socket:
                match frame.json() if frame.type is WSMsgType.TEXT else None:
                    case {"op": op} if op == HEARTBEAT:
                        await _send(socket, op=HEARTBEAT_ACK)
                    case {"op": op, "d": identity} if op == IDENTIFY:
                        await self._welcome(socket, identity["shard"], f"ws://{request.host}/")
                    case {"op": op} if op == RESUME:
                        await self._resume(socket)
        except ConnectionError:
            pass  # the bot was killed
        finally:
            self.shards = {shard: other for shard, other in self.shards.items() if other is not socket}
        return socket

    async def _welcome(self, socket, shard, url):
        guilds = [guild for guild in self.guilds if self.shard_of(guild) == shard[0]]
        await self._dispatch(socket, "READY", payloads.ready(guilds, shard, url))
        for guild in guilds:
            if guild not in self.unavailable:
                await self._dispatch(
                    socket, "GUILD_CREATE", payloads.guild(guild, self.hidden.get(guild, ()))
                )
        self.shards[shard[0]] = socket
