"""Turns that overlap, which simcord cannot stage."""

import asyncio
from itertools import count

import pytest

from bot import app
from bot.engine import requests
from bot.engine.buttons import PlayTicket
from bot.engine.records import Calendar
from bot.engine.runner import Engine
from bot.engine.turn import World
from bot.engine.who import Who
from bot.features.registry import FEATURES
from bot.features.rolls.play import RollDice
from bot.model.records import ONLY
from bot.model.refusals import Refusal
from bot.store import store as stores
from bot.store.store import Repeated


@pytest.fixture
async def engine(tmp_path):
    async with app.open_store(tmp_path / "t.db") as store:
        yield Engine(store, World(), FEATURES)


def who(id):
    return Who(id, user=7, name="Rhu", guild=1, channel=5, home=5)


async def next_day(turn):
    day = turn.game.day
    await asyncio.sleep(0)
    turn.changes.save(Calendar(day + 1))


async def day_of(engine, game):
    async with engine.store.hold(game) as held:
        return (held.get(Calendar, ONLY) or Calendar()).day


async def test_one_games_turns_do_not_interleave_even_when_it_falls_out_of_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(stores, "CACHED_RECORDS", 8)
    async with app.open_store(tmp_path / "t.db") as store:
        engine, ids = Engine(store, World(), FEATURES), count(1)
        await asyncio.gather(
            *(engine.play(who(next(ids)), game, next_day) for _ in range(50) for game in (1, 2, 3))
        )
        assert [await day_of(engine, game) for game in (1, 2, 3)] == [51] * 3


async def test_an_interaction_commits_once(engine):
    await engine.play(who(1), 5, next_day)
    with pytest.raises(Repeated):
        await engine.play(who(1), 5, next_day)
    assert await day_of(engine, 5) == 2


async def test_a_refusal_takes_back_what_the_turn_had_changed(engine):
    def change_of_heart(turn):
        turn.changes.save(Calendar(9))
        raise Refusal("no")

    with pytest.raises(Refusal):
        await engine.play(who(1), 5, change_of_heart)
    assert await day_of(engine, 5) == 1


async def test_taps_at_the_same_instant_act_once(engine):
    await engine.play(who(1), 5, lambda turn: requests.submit(turn, RollDice("d20")))
    taps = (engine.play(who(id), 5, lambda turn: FEATURES.run(turn, PlayTicket(1, 0))) for id in range(2, 12))
    results = await asyncio.gather(*taps, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 9
