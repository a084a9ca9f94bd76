"""`/fall` and `/poison`."""

from collections.abc import Sequence
from typing import Self

from bot.engine.buttons import offer
from bot.engine.rolls.mechanic import Outcome, Roll, RollRequest, Step
from bot.engine.turn import Turn
from bot.features.hazards import cards, damage
from bot.model.messages import Button, Urgency
from bot.model.refusals import Refusal, within
from bot.model.requests import Holder, Ticket
from bot.model.text import bold
from bot.rules import falls, poison
from bot.rules.poison import Potency


class Fall(RollRequest, frozen=True, tag="Fall"):
    needs_gm = False
    metres: float
    armour: int | None = None
    landing: bool | None = None

    def checked(self) -> Self:
        within("The height in metres", self.metres, 0, 100_000)
        within("Armour", self.armour, 0, 99)
        return self

    @property
    def title(self) -> str:
        return f"Fall of {self.metres:g} m"

    def play(self, roll: Roll) -> Outcome:
        climbs = "Climb" in roll.sheet.all_skills
        if self.landing and not climbs and not roll.ticket.call:
            raise Refusal(
                f"The landing roll needs the Climb skill, which {bold(roll.name)} lacks. "
                "Leave out `landing`, or add it with `/character set skills:`."
            )
        climb = roll.score("reflexes", "Climb") if climbs and self.landing is not False else None
        armour = roll.sheet.numbers.get("armour", 0) if self.armour is None else self.armour
        fallen = falls.fall(roll.dice, self.metres, armour, climb.total if climb else None)
        hp = damage.hurt(roll.turn, roll.character, fallen.damage)
        full, masked = (
            cards.fall(roll.name, fallen, climb, hp, armour=a) for a in (True, self.armour is None)
        )
        return Outcome(full, full, masked, f"{roll.name}'s fall")


class Poison(RollRequest, frozen=True, tag="Poison"):
    needs_gm = False
    potency: Potency
    fatal: bool = False
    strength: int | None = None

    def checked(self) -> Self:
        within("Strength", self.strength, 0, 99)
        return self

    def play(self, roll: Roll) -> Outcome:
        strength = roll.score("strength").total if self.strength is None else self.strength
        dose = poison.resist(roll.dice, self.potency, strength, fatal=self.fatal)
        full = cards.poisoned(roll.name, dose, strength=True, fatal=True)
        masked = cards.poisoned(roll.name, dose, strength=self.strength is None, fatal=False)
        subject, rulings = f"{roll.name} against poison", cards.POISON_RULINGS
        if dose.dies:
            return Outcome(full, full, masked, subject, rulings, ruled=self, news=Urgency.TELL)
        return Outcome(full, full, masked, subject, rulings, steps=(self._first_round,))

    @property
    def _first_round(self) -> Step:
        return PoisonRound(self.potency, 1, secret=self.secret).step

    def overruled(self, turn: Turn, character: int, *, success: bool) -> Sequence[Button]:
        """One who does not die after all takes the damage. The button goes if the ruling is undone."""
        ticket = Ticket(self._first_round.request, character, Holder.GM)
        return [offer(turn, self._first_round.label, ticket, primary=True)] if success else []


class PoisonRound(RollRequest, frozen=True, tag="PoisonRound"):
    needs_gm = False
    internal_numbers = ("round",)
    potency: Potency
    round: int

    @property
    def step(self) -> Step:
        return Step("Next round", self, primary=True, keeps_text=True)

    def play(self, roll: Roll) -> Outcome:
        rolled, rounds = poison.damage(roll.dice, self.potency, self.round), len(self.potency.rounds)
        hp = wound = None
        if self.secret and not roll.character.npc:
            wound = damage.hurt_in_secret(roll.turn, roll.character, rolled.total)
        else:
            hp = damage.hurt(roll.turn, roll.character, rolled.total)
        named = not roll.ticket.above
        view = cards.poison_round(roll.name, self.round, rounds, rolled, hp, named=named, pending=bool(wound))
        later = PoisonRound(self.potency, self.round + 1, secret=self.secret)
        return Outcome(
            view, view, view, f"{roll.name}'s poison damage",
            news=Urgency.ASK if wound else None,
            gm_buttons=(cards.apply(wound),) if wound else (),
            steps=(later.step,) if self.round < rounds else (),
        )  # fmt: skip
