"""Phrases that several cards share."""

from collections.abc import Sequence

from bot.dice import DiceError, Result
from bot.model.messages import Tone
from bot.model.text import count, escape
from bot.rules.checks import Checked
from bot.rules.sheet import Score

VERDICTS = ("Success", "Failure")


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def small(text: str) -> str:
    return f"*{text}*"


def some(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(escape, names[:most])) + more


def tone(success: bool | None) -> Tone:
    return Tone.PENDING if success is None else Tone.GOOD if success else Tone.BAD


def signed(value: int) -> str:
    return f"{'-' if value < 0 else '+'} {abs(value)}"


def dice(result: Result) -> str:
    return f"{result.expression} ({', '.join(str(face) for _, face in result.faces)})"


def score(of: Score) -> str:
    """`Reflexes 15`, or `20 (Reflexes 15 + Rank 5)`."""
    (label, value), *rest = of.parts
    first = f"{label} {value}".strip()
    if not rest:
        return first
    return f"{of.total} ({first} {' '.join(_term(label, value) for label, value in rest)})"


def _term(label: str, value: int) -> str:
    return f"- {-value} {label}" if value < 0 else f"+ {label} {value}"


def natural(die: int, would_pass: bool) -> str:
    """Explains a verdict that the arithmetic alone would not give."""
    if die == 1 and not would_pass:
        return " (a 1 always passes)"
    return " (a 20 always fails)" if die == 20 and would_pass else ""


def d20_line(checked: Checked, against: str) -> str:
    if checked.die is None:
        return f"No roll needed with {against}"
    return f"d20 {checked.die} against {against}{natural(checked.die, checked.die <= checked.score)}"


def dice_error(error: DiceError) -> str:
    return lines(escape(str(error)), error.pointer and f"```\n{error.pointer}\n```")


def questions_gone(number: int) -> str:
    return f"With that went what waited for you, such as secret damage: {count(number, 'question')}." * bool(
        number
    )
