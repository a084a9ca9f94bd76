"""A database of each released format opens whole. A sample is never edited once its format is released."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.model.records import Campaign
from bot.play import reading, undo
from bot.play.game import Game, World
from bot.play.turn import Who
from bot.store import database, history
from bot.store.store import Store
from bot.store.table import KINDS, from_json, to_json

SAMPLES = Path(__file__).parent / "samples"
FORMATS = range(1, len(database.migrations()) + 1)


def rows(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def holds(value, stored):
    """Whether nothing that was stored is missing from `value`, which may have gained fields."""
    if isinstance(stored, dict):
        return all(key in value and holds(value[key], inner) for key, inner in stored.items())
    if isinstance(stored, list):
        return len(value) == len(stored) and all(map(holds, value, stored))
    return value == stored


@pytest.fixture(params=FORMATS)
def sample(request, tmp_path):
    path = tmp_path / "sample.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((SAMPLES / f"format-{request.param}.sql").read_text(encoding="utf-8"))
    return path


async def test_every_row_is_read_with_nothing_left_out(sample):
    counts = (
        "SELECT (SELECT count(*) FROM records), (SELECT count(*) FROM events), (SELECT count(*) FROM outbox)"
    )
    before = rows(sample, counts)
    async with Store.open(sample) as store:
        assert all(
            [await store.outbox.pending(recipient, 99) for recipient in await store.outbox.recipients()]
        )
    assert rows(sample, counts) == before
    assert all(before[0])
    for kind, key, body in rows(sample, "SELECT kind, key, body FROM records"):
        record = from_json(kind, body)
        assert record.key == key
        assert holds(json.loads(to_json(record)), json.loads(body))
    for (body,) in rows(sample, "SELECT body FROM events"):
        assert holds(json.loads(to_json(history.decode(body, 0, 0))), json.loads(body))


async def test_its_campaign_can_be_played_on(sample):
    ((table, body),) = rows(sample, "SELECT table_id, body FROM records WHERE kind = 'Campaign'")
    campaign: Campaign = from_json("Campaign", body)
    ((undoable,),) = rows(sample, "SELECT count(*) FROM events WHERE undoable AND NOT struck")
    async with Store.open(sample) as store:
        game = Game(store, World())
        for id, action in enumerate([reading.inbox, *[undo.undo] * undoable], 1):
            turn = await game.play(
                Who(id, campaign.gms[0], "Gwen", campaign.guild, table, table), table, action
            )
            assert turn.answer.shows.text.startswith(("**Your inbox", "**Undone"))


def test_the_newest_sample_has_every_kind_of_record():
    sample = (SAMPLES / f"format-{FORMATS[-1]}.sql").read_text(encoding="utf-8")
    assert [kind for kind in KINDS if f"'{kind}'" not in sample] == []
