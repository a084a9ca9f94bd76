"""A campaign, or one user's data, as files."""

import io
import zipfile
from datetime import UTC, datetime
from typing import Any

import msgspec

from bot.engine import log, notes, sheet_cards
from bot.engine.game import Game
from bot.engine.records import Character
from bot.features.campaigns.cards import options
from bot.features.registry import FEATURES
from bot.model.events import Event
from bot.model.facts import Facts
from bot.model.jobs import ExportJob, OwnDataJob, Report, Upload
from bot.model.messages import Page, Tone
from bot.model.phrases import lines, some
from bot.model.text import count, escape
from bot.store import database, history
from bot.store.store import load

FORMAT = 1  # fields may be added to a format, but none is changed or taken away
_NO_FACTS = Facts()


class _Die(msgspec.Struct, gc=False):
    sides: int
    face: int
    purpose: str


def _facts(of: Facts) -> dict[str, Any]:
    dice = [_Die(throw.sides, face, throw.purpose) for throw in of.dice for face in throw.faces]
    return {"dice": dice, "numbers": of.numbers, "verdict": of.verdict or None}


def _entry(event: Event, reader: int, secrets: bool) -> dict[str, Any]:
    text, facts = log.public_part(event, 0 if secrets else reader)
    entry = {
        "at": datetime.fromtimestamp(int(event.at), UTC),
        "user": str(event.user),  # ids are strings, since JavaScript's numbers cannot hold them
        "text": text,
        "undone": event.struck,
    }
    if facts and facts != _NO_FACTS:
        entry["facts"] = _facts(facts)
    if secrets and event.note:
        entry["secret"] = notes.text_of(event.note)
    if secrets and event.secret and event.secret != _NO_FACTS:
        entry["secret_facts"] = _facts(event.secret)
    return entry


def _character(character: Character) -> dict[str, Any]:
    player = None if character.npc else str(character.owner)
    return {"name": character.name, "player": player, "away": character.away, "sheet": character.sheet}


def _paragraph(text: str) -> str:
    return text.replace("\n", "  \n")


def _markdown(entry: dict[str, Any]) -> str:
    text = lines(entry["text"], (secret := entry.get("secret")) and f"{log.SECRET} {secret}")
    when = entry["at"].strftime("%Y-%m-%d %H:%M UTC")
    return _paragraph(
        f"*{when}{' · undone' * entry['undone']}*\n{log.struck(text) if entry['undone'] else text}"
    )


async def campaign(job: ExportJob) -> Report:
    selection = history.everything() if job.secrets else history.public(job.user, job.rooms)
    async with database.reading(job.database) as reader:
        game = Game(await load(reader, FEATURES.codec, job.game))
        events = history.History(reader, FEATURES.codec).stream(job.game, selection)
        entries = [_entry(event, job.user, job.secrets) async for event in events]
    if (of := game.campaign) is None:
        return Report(Page("That campaign has just been deleted.", Tone.BAD))
    characters = sorted(
        (c for c in game.all(Character) if job.secrets or (c.owner == job.user and not c.npc)),
        key=lambda c: c.name,
    )
    data: dict[str, Any] = {
        "format": FORMAT,
        "campaign": of.name,
        "gms": [str(gm) for gm in of.gms],
        "day": game.day,
        "settings": of.options,
        "characters": [_character(character) for character in characters],
    }
    parts = [
        f"# {escape(of.name)}",
        f"Day {game.day}. GM: {some([game.name_of(gm) for gm in of.gms])}",
        _paragraph(options(of.options)),
    ]
    parts += ["## Characters", *(_paragraph(sheet_cards.sheet(character).text) for character in characters)]
    for feature in FEATURES.all if job.secrets else ():
        if section := feature.export_secrets(game):
            data |= section.fields
            parts += section.paragraphs
    data["log"] = entries
    parts += ["## Log", *map(_markdown, entries)]
    files = [
        Upload("campaign.md", ("\n\n".join(parts) + "\n").encode()),
        Upload("campaign.json", _json(data)),
    ]
    audience = "**with the GM's secrets**: do not pass it on" if job.secrets else "without secrets"
    return _fitted(f"{escape(of.name)}: {count(len(entries), 'event')}, {audience}.", files, job.upload_limit)


async def own_data(job: OwnDataJob) -> Report:
    places = []
    async with database.reading(job.database) as reader:
        past = history.History(reader, FEATURES.codec)
        for id in await past.games_of(job.user):
            game = Game(await load(reader, FEATURES.codec, id))
            place: dict[str, Any] = {
                "channel": str(id),
                "name": game.name_of(job.user),
                "characters": [_character(character) for character in game.characters_of(job.user)],
            }
            for section in filter(None, (feature.export_own(game, job.user) for feature in FEATURES.all)):
                place |= section.fields
            place["log"] = [_entry(e, job.user, False) async for e in past.stream(id, history.own(job.user))]
            places.append(place)
    files = [Upload("my-data.json", _json({"format": FORMAT, "user": str(job.user), "tables": places}))]
    return _fitted("Your characters, macros and rolls, without the GM's secrets.", files, job.upload_limit)


def _json(data: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(data), indent=1)


def _fitted(text: str, files: list[Upload], limit: int) -> Report:
    if sum(len(file.content) for file in files) > limit:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in files:
                archive.writestr(file.name, file.content)
        files = [Upload("export.zip", packed.getvalue())]
        if len(files[0].content) > limit:
            text = (
                f"Even zipped, that is over the {limit // 2**20} MB upload limit. Ask the host for a backup."
            )
            return Report(Page(text, Tone.BAD))
    return Report(Page(text, Tone.SECRET), tuple(files))
