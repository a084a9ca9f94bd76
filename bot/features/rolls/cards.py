from bot.dice import Result
from bot.engine.rolls.mechanic import View
from bot.features.rolls.records import Macro
from bot.model import limits
from bot.model.facts import Facts, throws
from bot.model.messages import Card, Page, Tone
from bot.model.phrases import VERDICTS, lines, tone
from bot.model.text import bold, clip, escape

ROLL_TEXT = 1600  # leaves room in a message for what the log, a note or a reveal adds
NO_MACROS = "You have no macros here. `/macro save` makes one."


def dice(name: str, label: str, typed: str, result: Result, sheet_numbers: dict[str, int | float]) -> View:
    heading = f"{bold(name)}{label and ' · '}{escape(label)}"
    totals, verdicts = result.totals, result.verdicts
    colour = tone(verdicts[0]) if len(set(verdicts)) == 1 else Tone.PLAIN
    # Enough for a hundred dice or so. More would fill a phone's screen, so the list is shortened.
    room = min(450 + 60 * len(totals) + 2 * len(typed), ROLL_TEXT - len(heading))
    try:
        body = result.text(room)
    except ValueError:  # too little even for the totals
        body = result.text()
    sums = {"total": totals[0]} if len(totals) == 1 else {f"total {n}": t for n, t in enumerate(totals, 1)}
    verdict = ", ".join([VERDICTS[not passed] for passed in verdicts])
    return View(
        Card(f"{heading}\n{body}", colour),
        Facts(throws("roll", result), sheet_numbers | sums, verdict),
    )


def receipt(name: str, label: str, result: Result) -> str:
    return f"{bold(name)} · {escape(clip(label or result.expression, limits.LABEL))}"


def macro(of: Macro, length: int = 1000) -> str:
    return f"{bold(of.name)} · {escape(clip(of.dice, length))}"


def macro_saved(new: Macro, earlier: Macro | None) -> Page:
    replaced = f"It replaces {escape(clip(earlier.dice, 500))}" if earlier else ""
    return Page(lines(f"Saved {macro(new)}", replaced, "Roll it by name with `/roll`."), Tone.GOOD)


def macro_deleted(of: Macro) -> Page:
    return Page(f"Deleted {macro(of)}")
