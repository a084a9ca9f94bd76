"""The REST side: the calls that Tumbler makes, and a record of what they did."""

import asyncio
import random
import time
from collections import defaultdict

import msgspec
from aiohttp import web
from discord.utils import time_snowflake, utcnow

from tests.hosting.standin import limits, payloads
from tests.hosting.standin.faults import Refused
from tests.hosting.standin.model import Callback, Message, dm

TOKEN = "stand-in.token.that-opens-nothing"
ALREADY_ANSWERED, UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK = 40060, 10008, 10015
UNKNOWN_INTERACTION, ANSWER_WITHIN = 10062, 3
SUBCOMMAND = 1


def _snowflakes():
    last = 0
    while True:
        yield (last := max(last + 1, time_snowflake(utcnow())))


def _json(data, status=200):
    # discord.py takes a 429 with no Via header for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=msgspec.json.encode(data), status=status, headers=headers)


async def _body(request):
    if not request.headers.get("Content-Type", "").startswith("multipart"):
        return msgspec.json.decode(await request.read() or b"{}")
    parts = [await part.read() async for part in await request.clone(client_max_size=2**30).multipart()]
    return msgspec.json.decode(parts[0])


class Rest:
    def __init__(self, gateway):
        self.ids = _snowflakes()
        self.commands = {}  # each one's options by name, as the bot registered them
        self.interactions = {}
        self.channels = defaultdict(list)
        self.troubles = {}  # by kind of call, and channel
        self.bot_calls = 0  # those under the bot's own token, which count toward Discord's 50 a second
        self.strict = False  # slow, rate-limited and impatient, as Discord is; message limits always hold
        self.log = []  # while strict: each call's kind, channel and status
        self._buckets = defaultdict(limits.Bucket)
        self._latency = random.Random(1)
        self._gateway = gateway
        self._messages = {}
        self._nonces = {}

    async def serve(self, request):
        try:
            kind, channel, act = self._route(request, await _body(request))
        except Refused as refused:
            return _json({"code": refused.code, "message": "No"}, refused.status)
        except ConnectionError:
            return web.Response(status=400)  # the bot was killed in the middle of its request
        if not self.strict:
            return await self._serve(request, kind, channel, act)
        each_way = self._latency.uniform(0.04, 0.125)
        await asyncio.sleep(each_way)
        allowed, headers = self._buckets[kind, channel].take() if kind in ("send", "edit") else (True, {})
        if allowed:
            response = await self._serve(request, kind, channel, act)
        else:
            response = _json({"retry_after": float(headers["X-RateLimit-Reset-After"])}, 429)
        response.headers.update(headers)
        self.log.append((kind, channel, response.status))
        await asyncio.sleep(each_way)
        return response

    async def _serve(self, request, kind, channel, act):
        try:
            trouble = self.troubles.get((kind, channel))
            if not trouble or trouble.met >= trouble.times:
                return _json(act())
            trouble.met += 1
            if trouble.gate:
                await trouble.gate.wait()
            if not trouble.fault:
                return _json(act())
            if trouble.fault.lands:
                act()
            raise Refused(trouble.fault.status, trouble.fault.code)
        except Refused as refused:
            if not refused.status and request.transport:
                request.transport.abort()
            return _json({"code": refused.code, "message": "No", "retry_after": 0.1}, refused.status or 500)

    def _route(self, request, body):
        """The kind of call, the channel that it concerns, and a function that carries it out."""
        match request.method, *request.path.split("/")[3:]:
            case "POST", "interactions", _, token, "callback":
                kind, act = "answer", self._answer
            case "POST", "webhooks", _, token:
                kind, act = "follow up", self._follow_up
            case (("GET" | "PATCH"), "webhooks", _, token, "messages", "@original"):
                kind, act = "original", self._original
            case call:
                return self._route_as_bot(request, call, body)
        interaction = self.interactions[token]
        interaction.calls += 1
        return kind, interaction.place.channel, lambda: act(interaction, body)

    def _route_as_bot(self, request, call, body):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refused(401)
        self.bot_calls += 1
        match call:
            case "POST", "channels", channel, "messages":
                return "send", int(channel), lambda: self._send(int(channel), body)
            case "PATCH", "channels", channel, "messages", message:
                return "edit", int(channel), lambda: self._edit(self._messages.get(int(message)), body)
            case "DELETE", "channels", channel, "messages", message:
                return "delete", int(channel), lambda: self._delete(int(message))
            case "POST", "users", "@me", "channels":
                user = int(body["recipient_id"])
                opened = {"id": str(dm(user)), "type": 1, "recipients": [payloads.user(user)]}
                return "open", dm(user), lambda: opened
            case "GET", "users", "@me":
                return "log in", 0, lambda: payloads.BOT
            case "GET", "oauth2", "applications", "@me":
                return "application", 0, lambda: payloads.APPLICATION_INFO
            case "PUT", "applications", _, "commands":
                return "register", 0, lambda: self._register(body)
            case "GET", "gateway", "bot":
                found = {"url": f"ws://{request.host}/", "shards": self._gateway.shard_count}
                return "gateway", 0, lambda: found | {"session_start_limit": {}}
        raise NotImplementedError(f"The stand-in does not know {call}")

    def _register(self, commands):
        for command in commands:
            subcommands = [option for option in command["options"] if option["type"] == SUBCOMMAND]
            named = {f"{command['name']} {sub['name']}": sub for sub in subcommands}
            for name, leaf in (named or {command["name"]: command}).items():
                self.commands[name] = {option["name"]: option for option in leaf["options"]}
        known = {"application_id": str(payloads.APPLICATION), "version": "1"}
        return [command | known | {"id": str(next(self.ids))} for command in commands]

    def _post(self, channel, body):
        limits.check_message(body)
        message = Message(next(self.ids), channel, body)
        self._messages[message.id] = message
        self.channels[channel].append(message)
        return message

    def _send(self, channel, body):
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        if nonce is None or nonce not in self._nonces:
            self._nonces[nonce] = self._post(channel, body)
        return payloads.message(self._nonces[nonce])

    def _delete(self, id):
        if (message := self._messages.pop(id, None)) is None:
            raise Refused(404, UNKNOWN_MESSAGE)
        self.channels[message.channel].remove(message)
        return {}

    def _edit(self, message, body):
        if message is None:
            raise Refused(404, UNKNOWN_MESSAGE)
        limits.check_message(body)
        message.body = message.body | body
        return payloads.message(message)

    def _answer(self, interaction, body):
        if interaction.callback:
            raise Refused(400, ALREADY_ANSWERED)
        if self.strict and time.perf_counter() - interaction.sent_at > ANSWER_WITHIN:
            raise Refused(404, UNKNOWN_INTERACTION)
        interaction.callback, interaction.answered_at = body, time.perf_counter()
        if not interaction.answered.done():
            interaction.answered.set_result(interaction)
        kind, data = body["type"], body.get("data", {})
        if kind in (Callback.MESSAGE, Callback.THINKING):
            interaction.message = self._post(interaction.place.channel, data)
        elif kind in (Callback.UPDATE, Callback.ACKNOWLEDGE):
            interaction.message = interaction.tapped
        if not interaction.message:
            return {"interaction": {"id": str(interaction.id)}}
        shown = self._edit(interaction.message, data)
        return {
            "interaction": {"id": str(interaction.id), "response_message_id": shown["id"]},
            "resource": {"type": kind, "message": shown},
        }

    def _original(self, interaction, body):
        if not interaction.callback:
            raise Refused(404, UNKNOWN_WEBHOOK)
        if body:
            interaction.edited_at = time.perf_counter()
        return self._edit(interaction.message, body)

    def _follow_up(self, interaction, body):
        if not interaction.callback:
            raise Refused(404, UNKNOWN_WEBHOOK)
        interaction.followups.append(self._post(interaction.place.channel, body))
        return payloads.message(interaction.followups[-1])
