"""Twin games for each secret, and proof that the twin-game test can fail."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.engine import log
from bot.engine.rolls.mechanic import View
from bot.features.locks import picking
from bot.features.locks.records import Lock
from bot.model.messages import Tone
from bot.store.history import Selection
from tests.dice.scripted import Seeded
from tests.table import labels
from tests.twins import assert_twins

SEEN_AND_STANDING = Selection("undoable AND has_card AND NOT struck")


async def missing_a_lock(table, secret):
    difficulty, complex, pre_roll = secret
    await table.ready_thief(difficulty=difficulty, complex=complex, dark=True)
    if complex:
        await table.gm.types("lock add", name="hidden safe")
    table.rolls("d20:11,20," + ",".join(["14"] * 10), gm=f"d20:{pre_roll}")
    card = await table.tamlin.types("picklock")
    await table.tamlin.taps(card, "Try again")
    await table.tamlin.taps(card, "Keep trying")
    await table.tamlin.types("character set", rank=4)
    await table.tamlin.types("picklock", lock="hidden safe")
    await table.tamlin.types("picklock", lock="hidden saef")


async def using_an_ability(table, secret):
    multiplier, success, failure = secret
    await table.rhu.types("character ability", name="Silence", value=15)
    if multiplier > 1:
        await table.gm.types("gm circumstance", multiplier=multiplier, note="rain")
    table.rolls(gm=f"d100:{success},{failure}")
    await table.rhu.types("ability", name="Silence")
    await table.rhu.types("ability", name="Silence")


LOCKS = (missing_a_lock, (15, False, 3), (40, True, 20))
ABILITIES = (using_an_ability, (1, 99, 60), (5, 25, 2))


@pytest.mark.parametrize("game", [LOCKS, ABILITIES])
async def test_the_main_secrets(game):
    await assert_twins(*game, reports=True)


async def test_a_planted_leak_in_a_colour_is_caught(monkeypatch):
    real = picking.Pick.play

    def leaky(request, roll):
        outcome = real(request, roll)
        card, facts = outcome.public
        hopeless = "cannot" in outcome.full.card.text
        return replace(outcome, public=View(replace(card, tone=Tone.BAD), facts)) if hopeless else outcome

    monkeypatch.setattr(picking.Pick, "play", leaky)
    with pytest.raises(AssertionError, match="tell the games apart"):
        await assert_twins(*LOCKS)


async def test_a_planted_leak_in_the_suggestions_is_caught(monkeypatch):
    real, games = picking.matching, []
    monkeypatch.setattr(
        picking.lookup, "places", SimpleNamespace(rooms=lambda turn: games.append(turn.game) or ())
    )
    monkeypatch.setattr(
        picking, "matching", lambda typing, _: real(typing, [o.name for o in games[-1].all(Lock)])
    )
    with pytest.raises(AssertionError, match="tell the games apart"):
        await assert_twins(*LOCKS)


async def test_a_planted_leak_in_the_log_is_caught(monkeypatch):
    monkeypatch.setattr(log, "public_part", lambda event, reader: (log.whole(event), None))
    with pytest.raises(AssertionError, match="tell the games apart"):
        await assert_twins(*ABILITIES)


@pytest.mark.parametrize(
    ("command", "one", "another"),
    [
        ("sneak", ({"perception": 2}, "d10:1,1"), ({}, "d10:10,10")),
        ("disguise", ({"hurried": 5, "perception": 9}, "d10:9,9"), ({"observer_familiar": 1}, "d10:1,2")),
        ("pilfer", ({"perception": 2}, "d10:1,1"), ({"perception": 9}, "d10:9,9 d20:2")),
        ("sense", ({"kind": "danger"}, ""), ({"kind": "thoughts"}, "d20:20")),
        ("notice", ({}, "d20:1"), ({}, "d20:20")),
        ("notice", ({"group": True}, "d20:1"), ({"group": True}, "d20:20")),
        (
            "check",
            ({"what": "Stealth", "difficulty": 2, "secret": True}, ""),
            ({"what": "Perception", "secret": True}, "d20:20"),
        ),
        (
            "poison",
            ({"potency": "weak", "secret": True}, "d6:1,1"),
            ({"potency": "strong", "fatal": True, "secret": True}, "d6:6,6,6,6"),
        ),
        ("roll", ({"dice": "d20", "to": "blind"}, "d20:1"), ({"dice": "d20", "to": "blind"}, "d20:20")),
    ],
)
async def test_blind_and_secret_rolls(command, one, another):
    async def play(table, secret):
        options, dice = secret
        await table.tamlin.types(
            "character set",
            profession="Mystic",
            rank=4,
            psychic_talent=17,
            stealth=14,
            perception=8,
            strength=9,
            hp=9,
        )
        table.rolls(gm=dice)
        assert (await table.tamlin.types(command, **options)).private
        assert all(message.interaction_metadata is None for message in table.public()[1:])
        if "Next round" in labels(table.gm.dms[-1]):
            table.rolls(gm="d6:4")
            await table.gm.taps(table.gm.dms[-1], "Next round")
        table.gm_dice.assert_used_up()

    await assert_twins(play, one, another)


@pytest.mark.parametrize("to", ["gm", "me"])
async def test_another_players_private_roll(to):
    async def play(table, secret):
        outsider = table.join("Wren")
        table.rolls(gm=f"d20:{secret}")
        await outsider.types("roll", dice="d20", label=f"omen {secret}", to=to)
        await table.gm.types("gm circumstance", multiplier=secret)

    await assert_twins(play, 1, 2, reports=True)


@pytest.mark.parametrize("open_blind", [False, True])
async def test_a_calls_hidden_numbers(open_blind):
    async def play(table, number):
        await table.gm.types("campaign settings", open_blind=open_blind)
        await table.tamlin.types("character set", profession="Knight", strength=10, stealth=20)
        for command, options, dice in [
            ("check", {"what": "Strength", "difficulty": 11 + number}, "d20:4"),
            ("disguise", {"perception": number, "hurried": number}, "d10:1,1"),
            ("pilfer", {"perception": number}, "d10:1,1"),
            ("ability", {"name": "Track", "modifier": number}, "d20:2"),
        ]:
            blind = command in ("disguise", "pilfer") and not open_blind
            table.rolls(**{"gm" if blind else "script": dice})
            await table.gm.types(f"call {command}", **options)
            if (tapped := await table.tamlin.taps(table.card, "Roll")).result.modal:
                await table.tamlin.fills(tapped)
        table.dice.assert_used_up()

    await assert_twins(play, 1, 5)


class Steered(Seeded):
    """Secret dice that differ from game to game, but give the verdict that the test has chosen."""

    lucky = True

    def draw(self, sides, count):
        ranges = {20: ((1, 6), (19, 20)), 100: ((90, 100), (1, 49))}
        low, high = ranges[sides][not self.lucky] if sides in ranges else (1, sides)
        return [self.random.randint(low, high) for _ in range(count)]


async def a_step(table, plot, secrets):
    """`plot` chooses what happens, alike in both games. `secrets` chooses what only the GM may know."""
    gm, player = table.gm, plot.choice([table.tamlin, table.rhu])
    name, lock = player.member.name, plot.choice(["gate", "vault", "chest"])
    table.gm_dice.lucky = plot.random() < 0.5

    async def tap_something():
        if cards := [message for message in table.public() if labels(message)]:
            card = plot.choice(cards[-3:])
            await player.taps(card, plot.choice(labels(card)))

    async def answer_something():
        page = await gm.taps(await gm.types("gm panel"), "Refresh")
        if answer := next((label for label in page.labels if label.startswith("Answer")), None):
            page = await gm.taps(page, answer)
            wanted = (f"×{secrets.randint(1, 5)}", "Fine (20)", "Show and use it", "Confirm")
            if label := next((b for b in page.labels if b.split(" · ")[-1].startswith(wanted)), None):
                await gm.taps(page, label)

    async def slip():
        """The GM leaves out `character`, and then answers the question with an NPC, nobody or nothing."""
        command, options = secrets.choice(
            [
                ("check", {"what": f"spot {secrets.random()}", "score": secrets.randint(1, 19)}),
                ("fall", {"metres": float(secrets.randint(2, 9)), "armour": secrets.randint(0, 5)}),
                ("poison", {"potency": "weak", "strength": secrets.randint(1, 19)}),
                ("picklock", {"lock": secrets.choice(["vault", "chest"])}),
                ("character set", {"perception": secrets.randint(1, 19)}),
                ("character set", {"character": "Rhu", "looks": secrets.randint(1, 19)}),
                ("character new", {"name": f"Assassin {secrets.random()}"}),
            ]
        )
        asked = await gm.types(command, **options)
        safe = [label for label in asked.labels if "NPC" in label or label.startswith("Nobody")]
        if safe and command != "picklock" and secrets.random() < 0.7:
            await gm.taps(asked, secrets.choice(safe))

    async def undo_something():
        """Anything that the table saw, however many secret actions have come after it."""
        public = await table.store.history.page(table.channel.id, SEEN_AND_STANDING, 3)
        if public:
            target = plot.choice(public).id
            while not (await table.store.history.event(table.channel.id, target)).struck:
                if "Undo the older one" in (page := await gm.types("gm undo")).labels:
                    await gm.taps(page, "Undo the older one")

    moves = [
        lambda: player.types("picklock", lock=lock, tools=plot.choice(["picks", "improvised"])),
        lambda: player.types("ability", name="Silence"),
        lambda: player.types(plot.choice(["sneak", "pilfer", "disguise", "notice"])),
        lambda: player.types("roll", dice="2d20", to=plot.choice(["table", "blind"])),
        lambda: player.types("poison", potency="normal"),
        lambda: gm.types("lock edit", name=lock, show=True, difficulty=secrets.randint(20, 60)),
        lambda: gm.types("lock reset", name=lock),
        lambda: gm.types("call sneak", perception=secrets.randint(0, 20)),
        lambda: gm.types("call ability", name="Silence"),
        lambda: gm.types("call check", what=secrets.choice(["Looks", "Strength"]), secret=True),
        lambda: gm.types("call poison", potency="weak", strength=secrets.randint(12, 30)),
        lambda: gm.types("gm time", days=4),
        lambda: gm.types("gm undo", character=f"{name} [player]"),
        lambda: gm.types("campaign settings", hold=plot.random() < 0.5),
        *[tap_something, answer_something] * 3,
        undo_something,
    ]
    await plot.choice(moves)()
    hidden = [
        lambda: gm.types(
            "gm circumstance", multiplier=secrets.randint(1, 5), ability=secrets.choice(["Silence", "Heal"])
        ),
        lambda: gm.types("lock add", name=f"secret {secrets.random()}"),
        lambda: gm.types("character new", name=secrets.choice(["Guard", "Spy", "Cook"]), npc=True),
        lambda: gm.types("check", what="luck", score=5, character="Guard"),
        lambda: gm.types("roll", dice="d20", to="me"),
        *[slip] * 3,
    ]
    if secrets.random() < 0.5:
        await secrets.choice(hidden)()


@pytest.mark.parametrize("seed", range(3))
async def test_a_generated_evening(seed):
    async def play(table, secret):
        plot, secrets = random.Random(seed), random.Random(secret)
        table.gm_dice.random.seed(secret)
        for lock in ("gate", "vault", "chest"):
            await table.gm.types(
                "lock add", name=lock, difficulty=secrets.randint(20, 60), show=lock == "gate"
            )
        await table.gm.types("character new", name="Rhu", npc=True)  # as a player is about to be called
        for player in (table.tamlin, table.rhu):
            await player.types(
                "character set",
                profession="Thief",
                rank=3,
                reflexes=11,
                stealth=15,
                perception=9,
                strength=10,
                hp=900,
            )
            await player.types("character ability", name="Silence", value=10)
        for _ in range(60):
            await a_step(table, plot, secrets)

    await assert_twins(play, 1, 2, dice=lambda: Seeded(seed), gm_dice=lambda: Steered(0), reports=True)
