"""`/roll` and `/odds`."""

from dataclasses import replace

from bot import dice
from bot.cards import rolls as cards
from bot.cards.parts import dice_error, lines, small
from bot.model import limits
from bot.model.events import Event
from bot.model.jobs import OddsJob
from bot.model.messages import Note, Page, Tone
from bot.model.records import Character, Recent
from bot.model.refusals import Refusal, short_text, unknown
from bot.model.requests import Audience, Holder, Roll, Ticket
from bot.model.text import bold, clip, escape, nearest, tidy
from bot.play import cast, macros
from bot.play.noting import with_rulings
from bot.play.roller import Lacking, question
from bot.play.turn import Answer, Turn
from bot.rules.sheet import STATS

RECENT, LONGEST_SUGGESTION = 9, 100


def numbers_of(character: Character | None) -> dict[str, int]:
    """What `{name}` can stand for."""
    if character is None:
        return {}
    abilities = {name.lower().replace(" ", "_"): value for name, value in character.sheet.abilities.items()}
    return {"armour": 0, **character.sheet.numbers, **abilities}


def _remember(turn: Turn, typed: str) -> None:
    recent = turn.table.get(Recent, turn.who.user) or Recent(turn.who.user)
    if typed not in recent.dice and len(typed) <= LONGEST_SUGGESTION:
        turn.keep(replace(recent, dice=(typed, *recent.dice[: RECENT - 1])))


def _rolled(turn: Turn, request: Roll, character: Character | None) -> tuple[dice.Result, str]:
    macro = macros.called(turn, request.dice)
    source = turn.dice if request.to is Audience.table else turn.gm_dice
    try:
        result = dice.roll(
            macro.dice if macro else request.dice, source, sheet=numbers_of(character), times=request.times
        )
    except dice.MissingNumbers as error:
        for name in error.names:
            if name not in STATS:
                remedy = "Use one such as `{reflexes}` or `{rank}`, or an ability that is on your sheet."
                raise unknown("sheet number", name, [*STATS, *numbers_of(character)], remedy) from None
        raise Lacking(cast.chosen(turn, None), [question(name) for name in error.names]) from None
    except dice.DiceError as error:
        near = nearest(request.dice, (macro.name for macro in macros.own(turn)))
        raise Refusal(lines(dice_error(error), near and f"Did you mean your macro {bold(near)}?")) from None
    if not macro:
        _remember(turn, request.dice.strip())
    labels = (
        tidy(request.label),
        macro.name if macro else "",
        short_text("A label", result.label, limits.LABEL),
    )
    label = " · ".join(dict.fromkeys(filter(None, labels)))
    return result, short_text("The labels together", label, limits.LABEL + limits.NAME + 3)


def roll(turn: Turn, request: Roll, source: Event | None) -> None:
    if request.to in (Audience.gm, Audience.blind) and not turn.gms:
        raise Refusal(
            "There is no GM here to send it to, so nothing was rolled. Use `to:me`, or `/campaign start`."
        )
    character = cast.current(turn, turn.who.user)
    result, label = _rolled(turn, request, character)
    name = character.name if character else turn.who.name
    card = cards.dice(name, label, result)
    rows = ((turn.offer("Roll again", Ticket(request, holder=Holder.AUTHOR)),),)
    event = turn.event
    if request.to is not Audience.me:
        event.character, event.undoable = character.id if character else 0, True

    if request.to is Audience.table:
        turn.announce(replace(card, rows=rows))
        if source and source.card:
            turn.edit(source.id, source.channel, replace(source.card, rows=()))
        return
    if request.to is Audience.me:
        event.aside = Page(lines(card.text, small("For you alone.")), Tone.SECRET)
    else:
        blind = request.to is Audience.blind
        turn.tell(with_rulings(turn, Note(card.text), f"{name}'s {'blind' if blind else 'secret'} roll", ()))
        unseen = f"{bold(name)} · {escape(clip(label or result.expression, limits.LABEL))}"
        said = small("Rolled blind: only the GM has the result." if blind else "For you and the GM.")
        event.aside = Page(lines(unseen if blind else card.text, said), Tone.SECRET)
    turn.reply(replace(event.aside, rows=rows))


def odds(turn: Turn, typed: str, share: bool) -> None:
    macro = macros.called(turn, typed)
    text = macro.dice if macro else typed
    macros.must_parse(text)
    turn.answer = Answer(OddsJob(text, numbers_of(cast.current(turn, turn.who.user))), share=share)
