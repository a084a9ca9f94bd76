"""Falls and poison, and the damage that they do."""

from dataclasses import replace

from bot.cards import hazards as cards
from bot.cards import notes
from bot.cards.parts import lines
from bot.model.messages import Card, Note, Urgency
from bot.model.records import Character, Wound
from bot.model.refusals import Refusal
from bot.model.requests import Fall, Holder, Poison, PoisonRound, Ticket
from bot.model.text import bold
from bot.play import cast
from bot.play.roller import Outcome, Roller
from bot.play.turn import Turn
from bot.rules import falls
from bot.rules import poison as poisons


def _hurt(turn: Turn, character: Character, damage: int) -> int | None:
    """The HP left, if the sheet tracks them."""
    if (hp := character.sheet.numbers.get("hp")) is None:
        return None
    turn.put(character.with_numbers(hp=hp - damage))
    return hp - damage


def fall(roller: Roller, request: Fall) -> Outcome:
    climbs = "Climb" in roller.sheet.all_skills
    if request.landing and not climbs and not roller.ticket.call:
        raise Refusal(
            f"The landing roll needs the Climb skill, which {bold(roller.name)} lacks. "
            "Leave out `landing`, or add it with `/character set skills:`."
        )
    climb = roller.score("reflexes", "Climb").total if climbs and request.landing is not False else None
    armour = roller.sheet.numbers.get("armour", 0) if request.armour is None else request.armour
    fallen = falls.fall(roller.dice, request.metres, armour, climb)
    hp = _hurt(roller.turn, roller.character, fallen.damage)
    return Outcome(cards.fall(roller.name, fallen, hp), subject=f"{roller.name}'s fall")


def poison(roller: Roller, request: Poison) -> Outcome:
    strength = roller.score("strength").total if request.strength is None else request.strength
    dose = poisons.resist(roller.dice, request.potency, strength, fatal=request.fatal)
    card = cards.poisoned(roller.name, dose)
    first_round, note = PoisonRound(request.potency, 1, secret=request.secret), None
    if dose.dies:
        ticket = Ticket(first_round, roller.character.id, Holder.GM)
        note = Note(card.text, reprieve=roller.turn.offer("Next round", ticket, primary=True))
    else:
        card = _with_next_round(roller, card, first_round)
    return Outcome(card, note, subject=f"{roller.name} against poison", rulings=cards.POISON_RULINGS)


def poison_round(roller: Roller, request: PoisonRound) -> Outcome:
    turn, character = roller.turn, roller.character
    damage = poisons.damage(roller.dice, request.potency, request.round)
    note, hp = None, None
    if not request.secret or character.npc:
        hp = _hurt(turn, character, damage.total)
    elif "hp" in roller.sheet.numbers:
        earlier = turn.table.get(Wound, character.id)
        wound = Wound(character.id, damage.total + (earlier.hp if earlier else 0))
        turn.put(wound)
        note = Note("Not on the sheet until you apply it.", (cards.apply(wound),), Urgency.ASK)
    rounds = len(request.potency.rounds)
    card = cards.poison_round(roller.name, request.round, rounds, damage, hp, named=not roller.ticket.above)
    if request.round < rounds:
        card = _with_next_round(
            roller, card, PoisonRound(request.potency, request.round + 1, secret=request.secret)
        )
    return Outcome(card, note, subject=f"{roller.name}'s poison damage")


def _with_next_round(roller: Roller, card: Card, request: PoisonRound) -> Card:
    above = lines(roller.ticket.above, card.text)
    return replace(card, rows=((roller.offer("Next round", request, above=above, primary=True),),))


def settle_wound(turn: Turn, character_id: int, hp: int, apply: int) -> None:
    turn.as_gm()
    character = cast.by_id(turn, character_id)
    wound = turn.table.get(Wound, character_id)
    if wound is None:
        raise Refusal("That damage has been dealt with already.")
    if wound.hp != hp:
        turn.reply(
            notes.page(cards.wound(character.name, wound), "The amount has changed since that button.")
        )
        return
    turn.drop(wound)
    turn.event.character = character_id
    left = _hurt(turn, character, hp) if apply else None
    result = "is forgotten" if left is None else f"is on the sheet: {left} HP left"
    turn.done(f"{bold(character.name)}'s {hp} HP of secret damage {result}.")
