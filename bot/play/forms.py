"""The one form that asks for what a roll lacks, saves it, and rolls."""

from dataclasses import replace

from msgspec import structs

from bot.model.messages import button
from bot.model.records import Character
from bot.model.refusals import Refusal, whole_number, within
from bot.model.requests import Ability, Request
from bot.play import cast, rolling, sheets
from bot.play.turn import Turn
from bot.rules.advancement import HIGHEST_VALUE
from bot.rules.sheet import STATS


async def submit(turn: Turn, event: int) -> None:
    form = await turn.recall(event)
    if form.user != turn.who.user:
        raise Refusal("That form is somebody else's.")
    (ticket,) = form.tickets
    before = cast.by_id(turn, ticket.character)
    try:
        after, request = _filled_in(
            before, ticket.request, {k: v for k, v in turn.who.typed.items() if v.strip()}
        )
    except Refusal as refusal:
        raise Refusal(str(refusal), (button("Fill in again", "go", event, 0, primary=True),)) from None
    if after != before:
        sheets.revise(turn, before, after)
        turn.split()
    await turn.spend(str(event), "That form has been sent already.")
    rolling.perform(turn, replace(ticket, request=request))


def _filled_in(character: Character, request: Request, typed: dict[str, str]) -> tuple[Character, Request]:
    numbers = {key: whole_number(STATS[key].label, text) for key, text in typed.items() if key in STATS}
    character = sheets.edited(character, numbers, profession=typed.get("profession"))
    if isinstance(request, Ability) and not numbers:
        if "ability" not in typed:
            modifier = (
                whole_number("The modifier", typed["modifier"]) if "modifier" in typed else request.modifier
            )
            return character, structs.replace(request, modifier=modifier, untrained=True).checked()
        if whole_number("The modifier", typed.get("modifier", "0")):
            raise Refusal(f"Give {request.name}'s value, or a modifier for trying without it, but not both.")
        value = whole_number(request.name, typed["ability"])
        within(request.name, value, 0, HIGHEST_VALUE)
        character = character.with_ability(request.name, value)
    return character, request
