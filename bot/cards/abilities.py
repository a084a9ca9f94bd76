"""Percentile abilities and circumstances."""

from bot.cards.parts import dotted, lines, signed, small, tone
from bot.model.messages import Card, Note, Tone, Urgency, button
from bot.model.records import Circumstance, Waiting
from bot.model.text import bold, escape
from bot.rules.abilities import MULTIPLIERS, AttributeTest, Percentile

RULINGS = ("Success", "Falls short")


def _verdict(success: bool) -> str:
    return f"**{RULINGS[not success]}**"


def _tries(name: str, ability: str, how: str, attempt: int) -> str:
    return dotted(f"{bold(name)} tries {ability} ({how})", f"try {attempt}" if attempt > 1 else "")


def used(name: str, ability: str, value: int, attempt: int, success: bool, die: int | None) -> Card:
    """Takes the verdict and not the roll, so it has no total or multiplier to let slip."""
    shown = "" if die is None else f"d100 {die}"
    return Card(dotted(_tries(name, ability, f"{value}%", attempt), shown, _verdict(success)), tone(success))


def working(name: str, ability: str, attempt: int, roll: Percentile, why: str) -> str:
    bonus = f"{roll.multiplier * roll.value} ({roll.value} ×{roll.multiplier}{why and ', '}{why})"
    return lines(
        dotted(
            f"{bold(name)} **{'succeeds' if roll.success else 'falls short'}** at {ability}",
            f"try {attempt}" if attempt > 1 else "",
        ),
        f"d100 {roll.die} + {bonus} = **{roll.total}**",
        "At ×1 it would have fallen short." if roll.needed_help else "",
    )


def tested(name: str, ability: str, attempt: int, test: AttributeTest, *, numbers: bool) -> Card:
    working = f"d{test.sides} {test.die}"
    if numbers:
        extras = f" {signed(test.modifier)}" * bool(test.modifier) + " + 1 (Focus)" * test.focus
        working += f"{extras}{extras and f' = {test.total}'}, needing {test.target}"
    text = lines(_tries(name, ability, "Attribute Test", attempt), dotted(working, _verdict(test.success)))
    return Card(text, tone(test.success))


def tested_working(full: Card) -> str:
    return lines(full.text, small("They lack the ability, so no circumstance helps."))


def held(name: str, ability: str, value: int) -> Card:
    return Card(lines(_tries(name, ability, f"{value}%", 1), "**Waiting for the GM**"), Tone.PENDING)


def question(name: str, waiting: Waiting, value: int, in_force: int) -> Note:
    return Note(
        lines(_tries(name, waiting.about, f"{value}%", 1), f"Tap its multiplier; ×{in_force} is in force."),
        tuple(button(f"×{k}", "hold", waiting.id, k, primary=k == in_force) for k in MULTIPLIERS),
        Urgency.ASK,
    )


def scope(circumstance: Circumstance, character: str) -> str:
    whom = escape(character) or "everyone"
    what = f"{whom}'s {circumstance.ability}" if circumstance.ability else whom
    return f"{what}, next roll only" if circumstance.once else what


def circumstance(of: Circumstance, character: str) -> str:
    return f"**×{of.multiplier}** for {scope(of, character)}" + (f" ({escape(of.note)})" if of.note else "")
