"""The one form that asks for what a roll lacks, saves it, and rolls."""

from msgspec.structs import replace

from bot.engine import lookup, sheets, taps
from bot.engine.buttons import SubmitForm, offer
from bot.engine.requests import begin_prompt, perform
from bot.engine.rolls.mechanic import roll_in
from bot.engine.turn import Turn
from bot.model.messages import Page, Tone
from bot.model.phrases import lines, small
from bot.model.refusals import Refusal, whole_number
from bot.model.requests import Ticket
from bot.rules.sheet import STATS


async def submit(turn: Turn, tap: SubmitForm) -> None:
    form = await taps.recall(turn, tap.event)
    if form.user != turn.who.user:
        raise Refusal("That form is somebody else's.")
    (ticket,) = form.tickets
    await taps.spend(turn, form, tap, "That form has been sent already.")
    before = lookup.acting(turn, ticket)
    answers = {key: text for key, text in turn.who.answers.items() if text.strip()}
    try:
        numbers = {key: whole_number(STATS[key].label, text) for key, text in answers.items() if key in STATS}
        after = sheets.edited(before, numbers, answers.get("profession"))
        after, request = roll_in(ticket).filled_in(after, answers)
    except Refusal as refusal:
        _offer_again(turn, replace(ticket, answers=answers), refusal)
        return
    if after != before:
        with turn.separate_action():  # undoing the roll leaves the numbers
            # An ability's value is in the note of the roll that follows.
            sheets.revise(turn, before, after, tell=None if numbers or "profession" in answers else False)
    try:
        await perform(turn, replace(ticket, request=request, answers={}))
    except Refusal as refusal:
        if after == before:
            _offer_again(turn, replace(ticket, answers=answers), refusal)
        else:
            saved = small("What you typed is saved on the sheet.")
            turn.output.reply(Page(lines(str(refusal), saved), Tone.BAD))


def _offer_again(turn: Turn, ticket: Ticket, refusal: Refusal) -> None:
    begin_prompt(turn)
    again = offer(turn, "Fill in again", ticket, primary=True)
    turn.output.reply(Page(str(refusal), Tone.BAD, ((again,),)))
