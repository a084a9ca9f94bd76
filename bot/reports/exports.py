"""A campaign, or one user's data, as files."""

import io
import zipfile
from datetime import UTC, datetime
from typing import Any

import msgspec

from bot.cards import campaigns, locks, log, sheets
from bot.cards.parts import lines, some
from bot.model.events import Event
from bot.model.jobs import ExportJob, OwnDataJob, Report, Upload
from bot.model.messages import Page, Tone
from bot.model.records import ONLY, Calendar, Campaign, Character, Circumstance, Lock, Macro, Recent, Standing
from bot.model.text import count, escape
from bot.store import database, history
from bot.store.store import load
from bot.store.table import Table

FORMAT = 1


def _entry(event: Event, reader: int, secrets: bool) -> dict[str, Any]:
    entry = {
        "at": datetime.fromtimestamp(int(event.at), UTC),
        "user": str(event.user),  # ids are strings, since JavaScript's numbers cannot hold them
        "text": log.public_part(event, 0 if secrets else reader),
        "undone": event.struck,
    }
    if secrets and event.note:
        entry["secret"] = event.note.text
    return entry


def _character(character: Character) -> dict[str, Any]:
    player = None if character.npc else str(character.owner)
    return {"name": character.name, "player": player, "away": character.away, "sheet": character.sheet}


def _lock(table: Table, lock: Lock, standings: list[Standing]) -> dict[str, Any]:
    pre_rolls = [
        {
            "character": thief.name if (thief := table.get(Character, s.character)) else None,
            "roll": s.pre_roll,
        }
        for s in standings
        if s.lock == lock.id
    ]
    return {"name": lock.name, "shown": bool(lock.shown), "mechanism": lock.mechanism, "pre_rolls": pre_rolls}


def _circumstance(table: Table, of: Circumstance) -> dict[str, Any]:
    character = table.get(Character, of.character)
    return msgspec.to_builtins(of) | {"character": character and character.name}  # type: ignore[no-any-return]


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
        table = await load(reader, job.table)
        events = history.History(reader).stream(job.table, selection)
        entries = [_entry(event, job.user, job.secrets) async for event in events]
    if (of := table.get(Campaign, ONLY)) is None:
        return Report(Page("That campaign has just been deleted.", Tone.BAD))
    day = (table.get(Calendar, ONLY) or Calendar()).day
    cast = sorted(
        (c for c in table.all(Character) if job.secrets or (c.owner == job.user and not c.npc)),
        key=lambda c: c.name,
    )
    data: dict[str, Any] = {
        "format": FORMAT,
        "campaign": of.name,
        "gms": [str(gm) for gm in of.gms],
        "day": day,
        "settings": of.options,
        "characters": [_character(character) for character in cast],
    }
    parts = [
        f"# {escape(of.name)}",
        f"Day {day}. GM: {some([table.name_of(gm) for gm in of.gms])}",
        _paragraph(campaigns.options(of.options)),
    ]
    parts += ["## Characters", *(_paragraph(sheets.sheet(character).text) for character in cast)]
    if job.secrets:
        all_locks, standings = sorted(table.all(Lock), key=lambda lock: lock.name), table.all(Standing)
        data["locks"] = [_lock(table, lock, standings) for lock in all_locks]
        data["circumstances"] = [_circumstance(table, c) for c in table.all(Circumstance)]
        parts += ["## Locks", *(locks.summary(lock, [], 0) for lock in all_locks)]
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
        past = history.History(reader)
        for id in await past.tables_of(job.user):
            table = await load(reader, id)
            place = {
                "name": table.name_of(job.user),
                "characters": [_character(c) for c in table.all(Character) if c.owner == job.user],
                "macros": {m.name: m.dice for m in table.all(Macro) if m.owner == job.user},
                "recent": (table.get(Recent, job.user) or Recent(job.user)).dice,
                "log": [_entry(e, job.user, False) async for e in past.stream(id, history.own(job.user))],
            }
            places.append({"channel": str(id), **place})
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
