"""Running turns: one at a time for each table, and all or nothing."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.dice import Source, SystemDice
from bot.play.turn import Turn, Who
from bot.store.store import Store

Action = Callable[[Turn], Awaitable[None] | None]


@dataclass(frozen=True)
class World:
    """Chance and time. Secret dice have their own source, so a test can vary them and nothing else."""

    dice: Source = field(default_factory=SystemDice)
    gm_dice: Source = field(default_factory=SystemDice)
    clock: Callable[[], float] = time.time


@dataclass(frozen=True)
class Game:
    store: Store
    world: World

    async def play(self, who: Who, table_id: int, action: Action, deadline: float | None = None) -> Turn:
        """Return the turn once it is durable. If this raises, nothing has changed."""
        async with self.store.hold(table_id, deadline) as table:
            turn = Turn(who, table, self.store, self.world.dice, self.world.gm_dice, self.world.clock())
            try:
                if unfinished := action(turn):
                    await unfinished
                commit = turn.finish()
            except BaseException:
                turn.roll_back()
                raise
            if commit:
                await self.store.commit(table, commit, deadline)
        return turn
