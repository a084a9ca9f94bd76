from bot.dice import Result
from bot.engine.rolls.mechanic import View
from bot.features.hazards.buttons import SettleWound
from bot.features.hazards.records import Wound
from bot.model import phrases
from bot.model.facts import Facts, one_die, throws
from bot.model.messages import Button, Card, Note, Tone, Urgency
from bot.model.phrases import dotted, lines, tone
from bot.model.text import bold
from bot.rules.falls import Fallen
from bot.rules.poison import Poisoned
from bot.rules.rulebook import d20
from bot.rules.sheet import Score

POISON_RULINGS = ("Resists", "Succumbs")
AMOUNT_CHANGED = "The amount has changed since that button."


def _left(hp: int | None) -> str:
    return "" if hp is None else f"{hp} left" if hp >= 0 else f"now {hp}"


def _harm(damage: int, hp: int | None) -> dict[str, int | float]:
    return {"damage": damage} | ({} if hp is None else {"HP": hp})


def fall(name: str, fallen: Fallen, climb: Score | None, hp: int | None, *, armour: bool) -> View:
    """Without `armour`, the damage dice go too, since the difference would give it away."""
    row = f"over {d20().falls.rows[-1][0]} m" if fallen.row is None else f"{fallen.row} m"
    heading = f"{bold(name)} falls {fallen.metres:g} m" + f" (the {row} row)" * (fallen.row != fallen.metres)
    if not any(fallen.roll.faces):
        return View(
            Card(dotted(heading, "**Unhurt**"), Tone.GOOD), Facts((), {"metres": fallen.metres}, "Unhurt")
        )
    dice = one_die("landing", 20, fallen.landing.die if fallen.landing else None)
    numbers = {"metres": fallen.metres} | _harm(fallen.damage, hp) | dict(climb.parts if climb else ())
    landing = working = ""
    if fallen.landing:
        result = "Lands gently" if fallen.landing.success else "Lands hard"
        landing = dotted(phrases.d20_line(fallen.landing, f"Climb {fallen.landing.score}"), result)
    if armour:
        less = f" - {fallen.armour} AF" * bool(fallen.armour)
        less += f" - {fallen.cushion} (landing)" * bool(fallen.cushion)
        working = f"{phrases.dice(fallen.roll)}{less} = "
        dice += throws("damage", fallen.roll)
        numbers["Armour Factor"] = fallen.armour
    text = lines(heading, landing, dotted(f"{working}**{fallen.damage} HP** lost", _left(hp)))
    return View(
        Card(text, tone(not fallen.damage)), Facts(dice, numbers, "Hurt" if fallen.damage else "Unhurt")
    )


def poisoned(name: str, dose: Poisoned, *, strength: bool, fatal: bool) -> View:
    """`strength` and `fatal` say whether to show those."""
    verdict = "Dies" if dose.dies else POISON_RULINGS[not dose.resisted]
    after = "" if dose.dies else "but takes damage" if dose.resisted else "and takes damage"
    text = lines(
        dotted(bold(name), f"{dose.potency.capitalize()}{', fatal' * (dose.fatal and fatal)} poison"),
        f"{phrases.dice(dose.roll)} = {dose.roll.total}" + f" against Strength {dose.strength}" * strength,
        f"**{verdict}** {after}".strip(),
    )
    facts = Facts(throws("resistance", dose.roll), {"Strength": dose.strength} if strength else {}, verdict)
    return View(Card(text, tone(dose.resisted)), facts)


def poison_round(
    name: str, round: int, rounds: int, damage: Result, hp: int | None, *, named: bool, pending: bool
) -> View:
    heading = f"{bold(name)} · poison, round" if named else "Round"
    lost = f"{heading} {round} of {rounds}: {phrases.dice(damage)} = **{damage.total} HP** lost"
    text = lines(dotted(lost, _left(hp)), "Not on the sheet until you apply it." * pending)
    return View(
        Card(text, Tone.BAD),
        Facts(throws("damage", damage), {"round": round} | _harm(damage.total, hp), "Hurt"),
    )


def apply(wound: Wound) -> Button:
    return SettleWound(wound.character, wound.hp, apply=True).button(f"Apply {wound.hp} HP")


def wound(name: str, of: Wound) -> Note:
    buttons = (apply(of), SettleWound(of.character, of.hp, apply=False).button("Forget it"))
    return Note(
        f"{bold(name)} has **{of.hp} HP** of secret damage, not yet on the sheet.", buttons, Urgency.ASK
    )


def wound_settled(name: str, hp: int, left: int | None) -> str:
    result = "is forgotten" if left is None else f"is on the sheet: {left} HP left"
    return f"{bold(name)}'s {hp} HP of secret damage {result}."
