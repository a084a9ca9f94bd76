"""A deletion happens whole, lets play go on, and leaves nothing on the disk."""

import sqlite3
from contextlib import asynccontextmanager
from itertools import count

import pytest

from bot import app
from bot.engine import requests
from bot.engine.records import Campaign, Person
from bot.engine.runner import Engine
from bot.engine.turn import World
from bot.engine.who import Who
from bot.features.campaigns.buttons import DeleteCampaign
from bot.features.privacy import ForgetMe
from bot.features.registry import FEATURES
from bot.features.rolls.play import RollDice
from bot.store import database, history, sweeper
from tests.hosting.host import until
from tests.hosting.ledger import Ledger

KEEP, TOWER, GM, RHU, ALDO = range(10**17, 10**17 + 5)
IDS = count(10**18, 100)
LABELS = ("diary", "bystander", "afterwards")


class Bot:
    def __init__(self, store):
        self.store = store
        self.ledger = Ledger(store.path)
        self.engine = Engine(store, World(), FEATURES)

    async def play(self, user, game, play):
        return await self.engine.play(Who(next(IDS), user, "Somebody", 1, game, game), game, play)

    async def start_campaign(self, game):
        campaign = Campaign("The Sunken Keep", 1, (GM,), (game,), founded=next(IDS))
        await self.play(GM, game, lambda turn: turn.changes.save(campaign))

    async def roll(self, user, game, label):
        await self.play(user, game, lambda turn: requests.submit(turn, RollDice(f"d20 {label}")))

    async def delete_campaign(self):
        await self.play(GM, KEEP, lambda turn: FEATURES.run(turn, DeleteCampaign(turn.game.campaign.founded)))

    async def forget_rhu(self):
        await self.play(RHU, RHU, lambda turn: FEATURES.run(turn, ForgetMe()))

    async def labels(self, game):
        """Those that a log or an export could show."""
        async with database.reading(self.store.path) as reader:
            events = await history.History(reader, FEATURES.codec).page(game, history.Selection("1"), 100)
        return {label for label in LABELS if label in str(events)}

    async def state(self):
        found = []
        for game in (KEEP, TOWER):
            async with self.store.hold(game) as records:
                people = {person.owner for person in records.all(Person)}
                found += [
                    people,
                    records.all(Campaign),
                    self.store.has_campaign(game),
                    await self.labels(game),
                ]
        return found

    def on_disk(self, text):
        return any(text.encode() in file.read_bytes() for file in self.store.path.parent.iterdir())

    def fail(self, when):
        self.ledger.change(f"CREATE TRIGGER fault BEFORE {when} BEGIN SELECT raise(ABORT, 'fault'); END")


@asynccontextmanager
async def running(folder):
    async with app.open_store(folder / "t.db") as store:
        await store.sweeper.idle()
        yield Bot(store)


async def fill(bot, games):
    for game in games:
        await bot.start_campaign(game)
        for _ in range(5):
            await bot.roll(ALDO, game, "bystander")
            await bot.roll(RHU, game, "diary")


@pytest.fixture(autouse=True)
def small_slices(monkeypatch):
    monkeypatch.setattr(sweeper, "SLICE", 2)
    monkeypatch.setattr(sweeper, "RETRY_SECONDS", 0.01)


@pytest.fixture
async def bot(tmp_path):
    async with running(tmp_path) as bot:
        yield bot


DELETIONS = pytest.mark.parametrize(
    ("delete", "left"),
    [(Bot.delete_campaign, set()), (Bot.forget_rhu, {"bystander"})],
    ids=["campaign", "user"],
)


@pytest.mark.parametrize(
    ("delete", "when"),
    [
        (Bot.delete_campaign, "DELETE ON channels"),
        (Bot.delete_campaign, "INSERT ON events"),
        (Bot.forget_rhu, f"DELETE ON records WHEN old.game_id = {TOWER}"),
    ],
)
async def test_a_deletion_that_fails_has_changed_nothing(bot, delete, when):
    await fill(bot, (KEEP, TOWER))
    before = await bot.state(), bot.ledger.events()
    bot.fail(when)
    with pytest.raises(sqlite3.IntegrityError):
        await delete(bot)
    assert (await bot.state(), bot.ledger.events()) == before


async def test_a_turn_that_raises_takes_its_deletion_back(bot):
    async def change_of_heart(turn):
        await turn.store.erase(turn.records)
        raise ValueError

    await fill(bot, [KEEP])
    before = await bot.state()
    with pytest.raises(ValueError):
        await bot.play(GM, KEEP, change_of_heart)
    await bot.roll(RHU, KEEP, "diary")
    assert await bot.state() == before


@DELETIONS
async def test_play_goes_on_while_a_deletion_is_stuck_and_a_restart_finishes_it(
    tmp_path, caplog, delete, left
):
    async with running(tmp_path) as bot:
        await fill(bot, [KEEP])
        bot.fail("DELETE ON events WHEN old.seq > 6")
        await delete(bot)
        await until(lambda: "paused" in caplog.text)
        await bot.roll(RHU, KEEP, "afterwards")
        assert "diary" in str(bot.ledger.events())
        assert await bot.labels(KEEP) == {*left, "afterwards"}
    bot.ledger.change("DROP TRIGGER fault")
    async with running(tmp_path) as bot:
        assert not bot.on_disk("diary")
        assert await bot.labels(KEEP) == {*left, "afterwards"}


@DELETIONS
async def test_erased_text_leaves_the_write_ahead_log_once_nobody_is_reading_it(bot, delete, left):
    await fill(bot, [KEEP])
    async with database.reading(bot.store.path) as export:
        await export.executescript("BEGIN; SELECT count(*) FROM events")
        await delete(bot)
        await until(lambda: not bot.ledger.rows("SELECT * FROM erasures"))
        await bot.roll(ALDO, KEEP, "afterwards")
        assert bot.on_disk("diary")
    await bot.store.sweeper.idle()
    assert {label for label in LABELS if bot.on_disk(label)} == {*left, "afterwards"}


async def test_an_event_that_is_given_a_deleted_ones_place_stays(bot):
    await fill(bot, [KEEP])
    await bot.forget_rhu()
    async with bot.store.hold(KEEP) as records:
        await bot.store.erase(records)
    await bot.store.sweeper.idle()
    await bot.roll(ALDO, KEEP, "afterwards")
    assert bot.ledger.rows("SELECT seq FROM events") == [(1,)]
    assert await bot.labels(KEEP) == {"afterwards"}
