"""Turns that overlap, which simcord cannot stage."""

import asyncio
from itertools import count

import pytest

from bot.model.records import ONLY, Calendar
from bot.model.refusals import Refusal
from bot.model.requests import Roll
from bot.play import rolling
from bot.play.game import Game, World
from bot.play.turn import Who
from bot.store import store as stores
from bot.store.store import Repeated, Store


@pytest.fixture
async def game(tmp_path):
    async with Store.open(tmp_path / "t.db") as store:
        yield Game(store, World())


def who(id):
    return Who(id, user=7, name="Rhu", guild=1, channel=5, home=5)


async def next_day(turn):
    day = turn.day
    await asyncio.sleep(0)
    turn.put(Calendar(day + 1))


async def day_of(game, table):
    async with game.store.hold(table) as held:
        return (held.get(Calendar, ONLY) or Calendar()).day


async def test_one_tables_turns_do_not_interleave_even_when_it_falls_out_of_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(stores, "CACHED_RECORDS", 8)
    async with Store.open(tmp_path / "t.db") as store:
        game, ids = Game(store, World()), count(1)
        await asyncio.gather(
            *(game.play(who(next(ids)), table, next_day) for _ in range(50) for table in (1, 2, 3))
        )
        assert [await day_of(game, table) for table in (1, 2, 3)] == [51] * 3


async def test_an_interaction_commits_once(game):
    await game.play(who(1), 5, next_day)
    with pytest.raises(Repeated):
        await game.play(who(1), 5, next_day)
    assert await day_of(game, 5) == 2


async def test_a_refusal_takes_back_what_the_turn_had_changed(game):
    def change_of_heart(turn):
        turn.put(Calendar(9))
        raise Refusal("no")

    with pytest.raises(Refusal):
        await game.play(who(1), 5, change_of_heart)
    assert await day_of(game, 5) == 1


async def test_taps_at_the_same_instant_act_once(game):
    await game.play(who(1), 5, lambda turn: rolling.command(turn, Roll("d20")))
    taps = (game.play(who(id), 5, lambda turn: rolling.tap(turn, 1, 0)) for id in range(2, 12))
    results = await asyncio.gather(*taps, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 9
