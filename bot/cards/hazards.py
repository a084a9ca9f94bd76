"""Falls and poison."""

from bot.cards import parts
from bot.cards.parts import dotted, lines, tone
from bot.dice import Result
from bot.model.messages import Button, Card, Note, Tone, Urgency, button
from bot.model.records import Wound
from bot.model.text import bold
from bot.rules.falls import Fallen
from bot.rules.poison import Poisoned
from bot.rules.rulebook import d20

POISON_RULINGS = ("Resists", "Succumbs")


def _left(hp: int | None) -> str:
    return "" if hp is None else f"{hp} left" if hp >= 0 else f"now {hp}"


def fall(name: str, fallen: Fallen, hp: int | None) -> Card:
    row = f"over {d20().falls.rows[-1][0]} m" if fallen.row is None else f"{fallen.row} m"
    heading = f"{bold(name)} falls {fallen.metres:g} m" + (
        f" (the {row} row)" * (fallen.row != fallen.metres)
    )
    if not any(fallen.roll.faces):
        return Card(dotted(heading, "**Unhurt**"), Tone.GOOD)
    landing = ""
    if fallen.landing:
        result = "Lands gently" if fallen.landing.success else "Lands hard"
        landing = dotted(parts.d20_line(fallen.landing, f"Climb {fallen.landing.score}"), result)
    less = f" - {fallen.armour} AF" * bool(fallen.armour) + f" - {fallen.cushion} (landing)" * bool(
        fallen.cushion
    )
    damage = dotted(f"{parts.dice(fallen.roll)}{less} = **{fallen.damage} HP** lost", _left(hp))
    return Card(lines(heading, landing, damage), tone(not fallen.damage))


def poisoned(name: str, dose: Poisoned) -> Card:
    verdict = "Dies" if dose.dies else POISON_RULINGS[not dose.resisted]
    after = "" if dose.dies else "but takes damage" if dose.resisted else "and takes damage"
    text = lines(
        dotted(bold(name), f"{dose.potency.capitalize()}{', fatal' * dose.fatal} poison"),
        f"{parts.dice(dose.roll)} = {dose.roll.total} against Strength {dose.strength}",
        f"**{verdict}** {after}".strip(),
    )
    return Card(text, tone(dose.resisted))


def poison_round(name: str, round: int, rounds: int, damage: Result, hp: int | None, *, named: bool) -> Card:
    heading = f"{bold(name)} · poison, round" if named else "Round"
    lost = f"{heading} {round} of {rounds}: {parts.dice(damage)} = **{damage.total} HP** lost"
    return Card(dotted(lost, _left(hp)), Tone.BAD)


def apply(wound: Wound) -> Button:
    return button(f"Apply {wound.hp} HP", "wound", wound.character, wound.hp, 1)


def wound(name: str, of: Wound) -> Note:
    buttons = (apply(of), button("Forget it", "wound", of.character, of.hp, 0))
    return Note(
        f"{bold(name)} has **{of.hp} HP** of secret damage, not yet on the sheet.", buttons, Urgency.ASK
    )
