"""The WebSocket side: each shard identifies, hears of its servers, and is sent their interactions."""

from itertools import count

import msgspec
from aiohttp import WSMsgType, web

from tests.hosting.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, HELLO, HEARTBEAT_ACK = 0, 1, 2, 10, 11


async def _send(socket, **frame):
    await socket.send_frame(msgspec.json.encode(frame), WSMsgType.TEXT)


class Gateway:
    def __init__(self):
        self.shard_count = 1
        self.guilds = set()
        self.unavailable = set()  # the bot is in these, but they are having an outage
        self.shards = {}
        self._sequence = count(1)

    def shard_of(self, guild):
        return (guild >> 22) % self.shard_count

    async def dispatch(self, guild, event, data):
        await self._dispatch(self.shards[self.shard_of(guild)], event, data)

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
                await self._dispatch(socket, "GUILD_CREATE", payloads.guild(guild))
        self.shards[shard[0]] = socket
