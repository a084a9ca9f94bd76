"""Checks, senses, noticing and stealth."""

from bot.cards import parts
from bot.cards.parts import VERDICTS, dotted, lines, small, tone
from bot.model.messages import Card
from bot.model.text import bold, escape
from bot.rules.checks import Checked
from bot.rules.sheet import Score
from bot.rules.stealth import Pilfered, Sneaked, Theft

SNEAK_RULINGS = ("Gets past", "Spotted")
THEFT_RULINGS = tuple(outcome.value for outcome in Theft)


def check(name: str, title: str, score: Score, checked: Checked, remark: str, *, numbers: bool) -> Card:
    difficulty = f"DF {checked.difficulty}" if numbers and checked.difficulty else ""
    working = parts.d20_line(checked, parts.score(score))
    if not numbers and not score.parts[0][0]:  # a score with no name was typed, not taken from the sheet
        working = f"d20 {checked.die}" if checked.die else "No roll needed"
    text = lines(
        dotted(bold(name), escape(title), difficulty),
        working,
        f"**{VERDICTS[not checked.success]}**",
        remark and small(remark),
    )
    return Card(text, tone(checked.success))


def _stealth_line(score: Score, roll: Sneaked, numbers: bool) -> str:
    rolled = f"{parts.dice(roll.roll)} = {roll.roll.total}"
    if not numbers:
        return rolled
    against = (("Perception", -(roll.perception or 0)), ("familiar observer", -roll.familiarity))
    return f"{rolled} against {parts.score(Score(score.parts + tuple(p for p in against if p[1])))}"


def _beats(roll: Sneaked, numbers: bool) -> str:
    if not numbers:
        return "**The GM will judge**"
    return f"**Beats Perception {roll.beats} or less**" if roll.beats >= 0 else "**Beats no watcher**"


def sneak(name: str, title: str, score: Score, roll: Sneaked, *, numbers: bool) -> Card:
    verdict = _beats(roll, numbers) if roll.success is None else f"**{SNEAK_RULINGS[not roll.success]}**"
    return Card(
        lines(dotted(bold(name), title), _stealth_line(score, roll, numbers), verdict), tone(roll.success)
    )


def pilfer(name: str, score: Score, theft: Pilfered, *, numbers: bool) -> Card:
    outcome, victim = theft.outcome, ""
    if theft.victim and numbers:
        victim = f"Victim: {parts.d20_line(theft.victim, f'Perception {theft.victim.score}')}"
    elif theft.victim and theft.victim.die:
        victim = f"Victim: d20 {theft.victim.die}"
    elif theft.victim_die:
        who = {1: "any victim notices", 20: "only Perception 20 or more notices"}.get(
            theft.victim_die, f"Perception {theft.victim_die} or more notices"
        )
        victim = f"If it missed: victim's d20 {theft.victim_die}, so {who}"
    verdict = f"**{outcome.value}**" if outcome else _beats(theft.attempt, numbers)
    text = lines(dotted(bold(name), "Pilfer"), _stealth_line(score, theft.attempt, numbers), verdict, victim)
    return Card(text, tone(theft.attempt.success))
