"""Mixed load from several tables, and the audit that nothing of it was lost."""

import asyncio
import random
from contextlib import asynccontextmanager
from itertools import count

from bot.features.locks.records import PreRolls
from bot.model.messages import Urgency
from tests.hosting.host import until
from tests.hosting.table import Table, refused

TABLES = 6


class Crowd:
    def __init__(self, host):
        self.host = host
        self.tables = [Table(host.discord, number) for number in range(TABLES)]
        self.rolls = []  # every one that was sent, answered or not
        self.answered = 0
        self.pre_rolls = {}
        self._locks = {}
        self._numbers = count()

    async def sit_down(self):
        await asyncio.gather(*(table.start_campaign() for table in self.tables))

    @asynccontextmanager
    async def playing(self):
        players = [asyncio.create_task(self._play(table)) for table in self.tables]
        try:
            yield
        finally:
            for player in players:
                player.cancel()
            for ending in await asyncio.gather(*players, return_exceptions=True):
                # A send fails when the bot has just gone.
                if not isinstance(ending, asyncio.CancelledError | ConnectionError | KeyError):
                    raise ending

    async def progress(self, rolls):
        goal = self.answered + rolls
        await until(lambda: self.answered >= goal, pause=0.001)

    async def _play(self, table):
        while True:
            name = f"n{next(self._numbers)}x"
            if table not in self._locks:
                if refused(await table.add_lock(name)):  # held back, since a kill cut off the last answer
                    continue
                self._locks[table] = name
            command, options = random.choice(
                [
                    ("roll", {"dice": "4d6kh3", "label": name}),
                    ("roll", {"dice": "d100", "label": name, "to": "blind"}),
                    ("ability", {"name": "Silence"}),
                    ("picklock", {"lock": self._locks[table]}),
                ]
            )
            self.rolls.append(roll := await table.send(table.player, command, **options))
            await roll.answered
            self.answered += 1
            if command == "picklock" and refused(roll):  # it is open, or beyond the Thief
                del self._locks[table]

    def seen(self):
        return [roll for roll in self.rolls if roll.message and not refused(roll)]

    def check_pre_rolls(self):
        """Each one that was stored before is still there, with the same die."""
        stored = {kept.key: kept.pre_roll.die for kept in self.host.ledger.records(PreRolls)}
        assert self.pre_rolls.items() <= stored.items()
        self.pre_rolls = stored

    def audit(self):
        """Hold what Discord received against the database, both ways. Returns a summary."""
        ledger, discord = self.host.ledger, self.host.discord
        events = ledger.events()
        assert ledger.sound()
        assert not any(" ERROR " in process.output for process in self.host.processes)
        for roll in self.seen():
            assert roll.id in events, "a roll that was seen is not stored"
            assert roll.message.text == (events[roll.id].card or events[roll.id].aside).marked_text

        notes = 0
        for table in self.tables:
            own = [event for event in events.values() if event.channel == table.channel]
            shown = {message.id: message.text for message in discord.messages(table.channel)}
            for event in own:
                message = shown.get(event.message, "")
                opened_since = event.by_gm and "It is open." in message
                assert not event.card or event.card.text in message or opened_since, "a card is missing"
            told = [e.note.text for e in own if e.note and e.note.urgency > Urgency.LOG]
            inbox = "\n".join(message.text for message in discord.messages(table.gm_dm))
            expected = "\n".join(told)  # one note's text can be part of another's
            assert all(inbox.count(t) == expected.count(t) for t in set(told)), "each note must arrive once"
            notes += len(told)

        self.check_pre_rolls()
        told_of = {event.note.ruled.lock for event in events.values() if event.note and event.note.ruled}
        assert told_of == {kept.lock for kept in ledger.records(PreRolls)}
        unanswered = sum(roll.id in events and not roll.message for roll in self.rolls)
        return (
            f"{len(self.seen()):,} rolls seen, {unanswered:,} more stored but cut off from their answer, "
            f"{notes:,} notes, {len(self.pre_rolls):,} pre-rolls"
        )
