"""Plain dice, and the lines that stand in for a roll that the table may not see."""

from collections.abc import Sequence

from bot.cards.parts import lines, tone
from bot.dice import Result
from bot.model.messages import Button, Card, Tone, button, in_rows
from bot.model.records import Call
from bot.model.text import bold, clip, escape

ROLL_TEXT = 3900  # leaves room in a message for what the log, a reveal or an undo adds
CALL_TEXT = 3900


def dice(name: str, label: str, result: Result) -> Card:
    heading = f"{bold(name)}{label and ' · '}{escape(label)}"
    verdicts = set(result.verdicts)
    colour = tone(verdicts.pop()) if len(verdicts) == 1 else Tone.PLAIN
    # Enough for a hundred dice or so. More would fill a phone's screen, so the list is shortened.
    room = min(450 + 60 * len(result.totals) + len(result.expression), ROLL_TEXT - len(heading))
    return Card(f"{heading}\n{result.text(room)}", colour)


def blind(name: str, deed: str) -> Card:
    return Card(f"{bold(name)} {deed}\n**Only the GM knows**", Tone.SECRET)


def call(of: Call, parts: Sequence[tuple[str, Card | None]]) -> Card:
    """One line for each character who has yet to roll, and the result of each who has."""
    share = (CALL_TEXT - len(of.heading)) // max(1, len(parts))
    results = [clip(card.text, share) if card else f"{bold(name)} · to roll" for name, card in parts]
    buttons = [] if all(card for _, card in parts) else [button("Roll", "answer", of.id, primary=True)]
    for name, card in parts:
        if card and card.rows and isinstance(row := card.rows[0], tuple):
            fitting = row if len(parts) <= 12 else row[-1:]  # a message holds 25 buttons
            buttons += [Button(f"{name}: {b.label}", b.action) for b in fitting]
    gap = "\n\n" if any("\n" in result for result in results) else "\n"
    return Card(
        lines(of.heading, gap.join(results)), Tone.PENDING if buttons else Tone.PLAIN, in_rows(buttons)
    )
