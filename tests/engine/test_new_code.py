"""What a new feature gets from the engine without asking."""

import json
import re

import pytest
from mypy import api

from bot.engine import requests
from bot.engine.actions import Action
from bot.engine.buttons import Reveal
from bot.engine.features import Feature, Features
from bot.engine.records import NPC, Character
from bot.engine.rolls.mechanic import Outcome, View
from bot.features.checks.check import Check
from bot.features.registry import FEATURES
from bot.features.rolls.play import RollDice
from bot.features.screen import logs
from bot.model.facts import Facts
from bot.model.messages import Card, Note, Page
from tests.table import labels, text


def takes_over_stats(monkeypatch, play):
    """`/stats` now plays this turn instead."""
    monkeypatch.setattr(logs, "stats", lambda turn, *_: play(turn))


async def test_one_turn_makes_many_characters_cards_and_notes_and_is_undone_as_one(table, monkeypatch):
    def ambush(turn):
        for n in (1, 2, 3):
            turn.changes.save(Character(turn.changes.new_id(Character), NPC, f"Goblin {n}"))
            turn.output.post(Card(f"Goblin {n} leaps out"))
            turn.output.tell(Note(f"Goblin {n} is afraid"))
        turn.output.reply(Page("Done"))

    takes_over_stats(monkeypatch, ambush)
    await table.gm.types("stats")
    assert table.latest.split("\n\n") == [f"Goblin {n} leaps out" for n in (1, 2, 3)]
    assert [table.gm.note.count(f"Goblin {n} is afraid") for n in (1, 2, 3)] == [1, 1, 1]
    assert await table.gm.is_offered("fall", "character") == [f"Goblin {n} [NPC]" for n in (1, 2, 3)]
    assert "leaps out" in (await table.gm.types("gm log", character="Goblin 3")).text

    await table.gm.types("gm undo")
    assert not await table.gm.is_offered("fall", "character")
    assert not any("Goblin" in text(card) for card in table.public())
    await table.gm.is_refused("nothing to undo", "gm undo")


async def test_one_turn_plays_many_rolls_each_with_its_own_card_and_button(table, monkeypatch):
    async def volley(turn):
        for dice in ("d6", "d8"):
            await requests.submit(turn, RollDice(dice))

    takes_over_stats(monkeypatch, volley)
    table.rolls("d6:2 d8:7 d8:1")
    await table.rhu.types("stats")
    first, second = table.public()[1:]
    assert (text(first), text(second)) == ("Rhu\nd6 (2) = 2", "Rhu\nd8 (7) = 7")
    assert "d8 (1)" in (await table.rhu.taps(second, "Roll again")).text


@pytest.mark.parametrize(
    ("has_public_view", "shown"),
    [(False, "Rhu makes a secret roll\nOnly the GM knows"), (True, "Rhu · luck check\nHolds")],
)
async def test_a_careless_mechanic_does_not_show_the_gms_number(table, monkeypatch, has_public_view, shown):
    def play(request, roll):
        view = View(Card(f"Holds against {request.score}"), Facts((), {"score": request.score}, "Holds"))
        return Outcome(view, view if has_public_view else None)

    monkeypatch.setattr(Check, "play", play)
    await table.rhu.types("character new", name="Rhu")
    await table.gm.types("call check", what="luck", score=77)
    await table.rhu.taps(table.card, "Roll")
    assert table.latest.endswith(shown)
    assert "Holds against 77" in table.gm.note
    export = json.loads((await (await table.rhu.types("campaign export")).files())["campaign.json"])
    assert all(
        "against" not in entry["text"] and not entry.get("facts", {}).get("numbers")
        for entry in export["log"]
    )


async def test_a_note_with_many_buttons_is_delivered(table, monkeypatch):
    def wordy(turn):
        turn.output.tell(Note("Choose", tuple(Reveal(n).button(str(n)) for n in range(6))))
        turn.output.reply(Page("Done"))

    takes_over_stats(monkeypatch, wordy)
    await table.gm.types("stats")
    assert labels(table.gm.dms[-1]) == list("012345")
    assert "6" not in labels((await table.gm.types("gm inbox")).message)


async def test_a_card_that_discord_would_reject_is_refused_before_the_commit(table, monkeypatch, caplog):
    def crowded(turn):
        turn.changes.save(Character(turn.changes.new_id(Character), NPC, "Goblin"))
        turn.output.post(Card("Choose", rows=(tuple(Reveal(n).button(str(n)) for n in range(6)),)))

    takes_over_stats(monkeypatch, crowded)
    await table.gm.is_refused("Nothing was changed", "stats")
    assert not await table.gm.is_offered("fall", "character")
    assert "A command failed" in caplog.text
    caplog.clear()


def test_two_kinds_cannot_share_a_tag():
    with pytest.raises(ValueError, match="a tag of its own"):
        Features(Feature(requests=(Check,)), Feature(requests=(Check,)))


def test_a_missing_check_or_a_wrong_argument_fails_mypy(tmp_path):
    (module := tmp_path / "careless.py").write_text(
        "from bot.engine.actions import Action\n"
        "from bot.engine.buttons import Reveal\n"
        "from bot.engine.features import on\n"
        "from bot.features.screen import rulings\n"
        "class Unchecked(Action, frozen=True, tag='unchecked'): ...\n"
        "Unchecked().button('Go')\n"
        "Reveal('latest')\n"
        "on(Reveal, rulings.overrule)\n"
    )
    report, _, _ = api.run([str(module), "--no-error-summary"])
    errors = re.findall(r"careless\.py:(\d+): error", report)
    assert errors == ["6", "7", "8"], report


def test_every_button_that_has_a_verb_has_a_handler():
    def family(kind):
        return [kind, *(member for child in kind.__subclasses__() for member in family(child))]

    verbs = {action.__struct_config__.tag for action in family(Action)} - {None}
    assert verbs == FEATURES.handlers.keys()


async def test_a_roll_that_no_feature_lists_is_never_stored(table, monkeypatch, caplog):
    class Unlisted(Check, frozen=True, tag="Unlisted"):
        pass

    takes_over_stats(monkeypatch, lambda turn: requests.submit(turn, Unlisted("luck", score=9)))
    await table.rhu.is_refused("Nothing was changed", "stats")
    assert "A command failed" in caplog.text
    caplog.clear()
