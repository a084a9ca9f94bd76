from collections.abc import Mapping, Sequence

from bot.engine.actions import menu
from bot.engine.rolls.mechanic import RollRequest
from bot.features.calls.buttons import AllowFallback
from bot.model.messages import Page, Tone
from bot.model.phrases import lines, some
from bot.model.text import bold, escape

ROLL_FOR_WHOM = "Roll for whom?"
FALLBACK_BUTTONS = 3  # the rest go in a menu


def heading(request: RollRequest) -> str:
    return f"The GM calls for: {bold('a secret roll' if request.secret else request.title)}"


def fallback_heading(request: RollRequest) -> str:
    return f"The GM allows a fallback: {bold(request.title)}"


def called(request: RollRequest, names: Sequence[str], left_out: Mapping[str, str], *, for_all: bool) -> str:
    typed = ", ".join(
        f"{'DF' if name == 'difficulty' else name.replace('_', ' ')} {value}"
        for name, value in request.typed_numbers().items()
    )
    return lines(
        f"{escape(request.title)}{typed and f' ({typed})'}: asked {some(names)}.",
        *(f"Not asked: {reason}" for reason in list(left_out.values())[:5]),
        "" if for_all else "⚠️ The card is posted here, where not every player may be able to see it.",
    )


def fallbacks(name: str, event: int, requests: Sequence[RollRequest]) -> Page:
    options = [(request.title, AllowFallback(event, index)) for index, request in enumerate(requests)]
    buttons = tuple(action.button(label) for label, action in options[:FALLBACK_BUTTONS])
    rows = (buttons, menu("Or an ability", options[FALLBACK_BUTTONS:]))
    return Page(f"Which roll may {bold(name)} fall back on?", Tone.PENDING, rows)


def fallback_allowed(name: str, request: RollRequest) -> Page:
    return Page(f"{bold(name)} may fall back on {request.title}.", Tone.SECRET)
