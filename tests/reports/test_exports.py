"""Exports that are large, or too large."""

import io
import json
import random
import sqlite3
import tracemalloc
import zipfile
from contextlib import closing

import msgspec
import pytest

from bot.model.jobs import ExportJob, OwnDataJob
from bot.model.refusals import Refusal
from bot.reports import exports
from bot.reports.bundle import Bundle
from bot.reports.json_writer import JsonWriter
from bot.reports.worker import Worker

ROOMY = 2**30


def campaign(table, limit):
    return ExportJob(table.path, table.channel.id, table.gm.id, (table.channel.id,), True, limit)


def own_data(table, limit):
    return OwnDataJob(table.path, table.rhu.id, limit)


either_export = pytest.mark.parametrize("job", [campaign, own_data])


async def add_rolls(table, number):
    table.rolls("d6:4")
    await table.rhu.types("roll", dice="d6", label="naïve []")
    with closing(sqlite3.connect(table.path)) as database, database:
        seq, _, *rest = row = database.execute("SELECT * FROM events ORDER BY seq DESC").fetchone()
        copies = ((None, seq + n, *rest) for n in range(1, number))
        database.executemany(f"INSERT INTO events VALUES ({','.join('?' * len(row))})", copies)


async def files(job):
    async with Worker().run(job, 1) as report:
        return {upload.name: upload.content.read() for upload in report.uploads}


@pytest.mark.parametrize("logs", [[], [[]], [[{"a": "[]\n"}, {"b": []}], [], [1]]])
def test_json_in_pieces_is_the_same_as_json_at_once(logs):
    written = bytearray()
    writer = JsonWriter(written.extend)
    with writer.ending_in_list({"none": []}, "tables"):
        for log in logs:
            with writer.ending_in_list({"name": "[]"}, "log"):
                for entry in log:
                    writer.add(entry)
    whole = {"none": [], "tables": [{"name": "[]", "log": log} for log in logs]}
    assert written == msgspec.json.format(msgspec.json.encode(whole), indent=1)


async def test_the_markdown_has_a_dated_paragraph_for_each_event(table):
    await add_rolls(table, 2)
    log = (await files(campaign(table, ROOMY)))["campaign.md"].decode().partition("## Log\n\n")[2]
    *_, first, second = log.split("\n\n")
    assert first.startswith("*2027-01-15 08:00 UTC*  \n") and "naïve" in first
    assert second == first + "\n"


@either_export
async def test_files_one_byte_over_the_limit_are_zipped(table, job):
    await add_rolls(table, 4000)
    plain = await files(job(table, ROOMY))
    assert json.dumps(json.loads([*plain.values()][-1])).count('"face": 4') == 4000
    size = sum(map(len, plain.values()))
    assert await files(job(table, size)) == plain
    packed = (await files(job(table, size - 1)))["export.zip"]
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == plain
    assert [*await files(job(table, len(packed)))] == ["export.zip"]
    refused = await exports.report(job(table, len(packed) - 1))
    assert "upload limit" in refused.page.text and not refused.uploads


@either_export
async def test_memory_does_not_grow_with_the_history(table, job):
    await add_rolls(table, 20_000)  # 10 MB of JSON
    tracemalloc.start()
    try:
        (upload,) = (await exports.report(job(table, 2**20))).uploads
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    upload.content.close()
    assert peak < 4 * 2**20


def test_writing_stops_once_the_files_together_cannot_fit(tmp_path):
    noise, kilobytes = random.Random(1), 0
    with pytest.raises(Refusal, match="2 MB"), Bundle(OwnDataJob(tmp_path / "db", 1, 2 * 2**20)) as bundle:
        writers = [bundle.add("one"), bundle.add("other")]
        for kilobytes in range(8192):
            writers[kilobytes % 2](noise.randbytes(1024))
    assert 2048 <= kilobytes < 2400
    assert not [*tmp_path.iterdir()]
