"""Locks: the table's cards, and the GM's notes and lists."""

from collections.abc import Sequence

from bot.cards.parts import dotted, lines, natural, small
from bot.model.messages import Button, Card, Note, Tone, Urgency, button
from bot.model.records import Lock, Waiting
from bot.model.text import bold, count, escape
from bot.rules.locks import Hindrance, PreRoll, Seen, Tools, Verdict
from bot.rules.rulebook import d20

RULINGS = ("Opens", "Stays shut")


def the(name: str) -> str:
    articled = name.lower().startswith(("the ", "a ", "an "))
    return escape(name if articled else f"the {name}")


def _conditions(penalties: Sequence[tuple[str, int]]) -> str:
    return "".join(f" + {amount} ({cause})" for cause, amount in penalties)


def _added(lock: Lock) -> str:
    return ", ".join(f"{cause} +{amount}" for cause, amount in lock.mechanism.penalties)


def shown(lock: Lock, pick: Button) -> Card:
    conditions = _added(lock)
    text = lines(f"🔒 A lock: {bold(lock.name)}", conditions and f"Added to the Thief's die: {conditions}")
    return Card(text, rows=((pick,),))


def conditions_changed(lock: Lock) -> Card:
    return Card(f"At {the(lock.name)}, added to the Thief's die: {_added(lock) or 'nothing'}")


def attempt(
    thief: str,
    lock: str,
    seen: Seen,
    spent: int,
    tools: Tools,
    hindered: Hindrance | None,
    again: tuple[Button, ...],
) -> Card:
    """`spent` counts this attempt's rounds and the earlier ones."""
    heading = f"{bold(thief)} works at {the(lock)}"
    against = f"{seen.score}{' (improvised tools)' if tools is Tools.improvised else ''}"
    misses = ""
    if seen.dice:
        *earlier, die = seen.dice
        passes = die + sum(amount for _, amount in seen.penalties) <= seen.score
        working = f"d20 {die}{_conditions(seen.penalties)} against {against}{natural(die, passes)}"
        misses = small(f"Missed with {', '.join(map(str, earlier))}; then") if earlier else ""
    elif seen.verdict is Verdict.OPENS:
        working = f"No roll needed with Picklock {against}"
    else:
        working = f"Cannot be done while {hindered}" if seen.verdict is Verdict.HINDERED else "Too complex"
    verdict, tone = {
        Verdict.OPENS: ("**Opens**", Tone.GOOD),
        Verdict.NOT_YET: ("**Not yet**", Tone.PENDING),
        Verdict.HINDERED: ("**Fails**", Tone.BAD),
        Verdict.TOO_COMPLEX: ("**These tools won't do**", Tone.BAD),
        Verdict.BEYOND: (f"**Beyond {escape(thief)} for now**", Tone.BAD),
    }[seen.verdict]
    advice = "Try in a week, or with a new Rank." if seen.verdict is Verdict.BEYOND else ""
    return Card(lines(heading, misses, working, f"{verdict} · round {spent}", advice), tone, (again,))


def barred(thief: str, lock: str, verdict: Verdict, days_left: int = 0) -> str:
    return {
        Verdict.ALREADY_OPEN: f"No need: {the(lock)} is already open.",
        Verdict.NOT_A_THIEF: f"Only a Thief can pick a lock, and {bold(thief)} is not one. "
        "If the sheet is wrong, use `/character set profession:Thief`.",
        Verdict.NO_TOOLS: "A lock cannot be picked with no tools at all. "
        "With a hairpin or a nail, use `tools:improvised`.",
        Verdict.WAITING: f"For now, {the(lock)} is beyond {bold(thief)}. "
        f"Try again in {count(days_left, 'game day')}, or with a new Rank that the GM has confirmed.",
    }[verdict]


def pre_roll(thief: str, lock: Lock, roll: PreRoll, *, flipped: bool, lift: Button) -> Note:
    twenty = natural(20, roll.score >= 20) if roll.die == 20 else ""
    can = "can" if roll.capable else "cannot"
    status = f"Told; waits until day {roll.lapses}" if roll.told else "" if roll.capable else "Not told yet"
    text = lines(
        f"{bold(thief)} **{can}** open {the(lock.name)}",
        f"Pre-roll {roll.die} against Picklock {roll.score}{twenty}",
        dotted(f"DF {lock.mechanism.difficulty}", status),
        "The score has changed, and the answer with it." if flipped else "",
    )
    return Note(text, (lift,) if roll.told else ())


def asked(thief: str, lock: str) -> Card:
    return Card(f"{bold(thief)} turns to {the(lock)}\n**Waiting for the GM**", Tone.PENDING)


def question(thief: str, waiting: Waiting, prepared: Lock | None) -> Note:
    if prepared:
        detail = f"You have prepared {bold(prepared.name)}: {describe(prepared)}."
        choices = [button("Show and use it", "uselock", waiting.id, prepared.id, primary=True)]
    else:
        detail = "You have not prepared it. How hard is it?"
        average, fine = d20().difficulty["average_lock"], d20().difficulty["fine_lock"]
        choices = [
            button(f"Average ({average})", "newlock", waiting.id, average, primary=True),
            button(f"Fine ({fine})", "newlock", waiting.id, fine),
        ]
    choices.append(button("Another DF", "askdf", waiting.id))
    choices += [button("An existing lock", "whichlock", waiting.id), button("No lock", "nolock", waiting.id)]
    return Note(
        lines(f"{bold(thief)} wants to pick {the(waiting.about)}.", detail), tuple(choices), Urgency.ASK
    )


def describe(lock: Lock) -> str:
    mechanism = lock.mechanism
    flags = {
        "dark": mechanism.dark,
        "noisy": mechanism.noisy,
        "complex": mechanism.complex,
        "roll forced": mechanism.force_roll,
        "open": mechanism.open,
        "not shown": not lock.shown,
    }
    return ", ".join([f"DF {mechanism.difficulty}", *(flag for flag, on in flags.items() if on)])


def summary(lock: Lock, pre_rolls: Sequence[tuple[str, PreRoll]], most: int) -> str:
    thieves = [
        f"↳ {escape(thief)} {'can' if roll.capable else 'cannot'} ({roll.die} against {roll.score})"
        + (f", waits until day {roll.lapses}" if roll.told else "")
        for thief, roll in pre_rolls[:most]
    ]
    more = f"↳ and {len(pre_rolls) - most} more" if len(pre_rolls) > most else ""
    return lines(
        f"{'🔓' if lock.mechanism.open else '🔒'} {bold(lock.name)} · {describe(lock)}", *thieves, more
    )
