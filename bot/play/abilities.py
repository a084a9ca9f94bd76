"""Using a percentile ability, or trying without it."""

from dataclasses import replace

from msgspec import structs

from bot.cards import abilities as cards
from bot.model.messages import Button, Note, Question, button
from bot.model.records import Tries
from bot.model.refusals import Refusal
from bot.model.requests import Ability
from bot.model.text import bold, escape
from bot.play import circumstances
from bot.play.roller import Lacking, Outcome, Roller, missing
from bot.rules import abilities


def use(roller: Roller, request: Ability) -> Outcome:
    turn, name = roller.turn, request.name
    value = roller.sheet.abilities.get(name) if request.value is None else request.value
    # A call's modifier is the GM's, and is there for whichever characters turn out to need it.
    typed_for_test = (request.modifier is not None or request.focus) and not roller.ticket.call
    if value is None:
        if not (request.untrained or typed_for_test):
            raise Lacking(roller.character, _value_or_test(request))
        return _attribute_test(roller, request)
    if typed_for_test:
        raise Refusal(
            f"{bold(roller.name)} has {name}, so this is a d100 roll. `modifier` and `focus` are only "
            "for the Attribute Test: leave them out."
        )

    covering = circumstances.covering(turn, roller.character, name)
    in_force = circumstances.in_force(covering)
    if turn.options.hold and request.multiplier is None:
        waiting = roller.wait_for_gm(structs.replace(request, value=value), name)
        return Outcome(
            cards.held(roller.name, name, value), cards.question(roller.name, waiting, value, in_force)
        )

    shown = turn.options.show_percentile
    roll = abilities.use(roller.dice if shown else turn.gm_dice, value, request.multiplier or in_force)
    turn.drop(*(circumstance for circumstance in covering if circumstance.once))
    why = ""
    if covering and request.multiplier is None:
        first = covering[0]
        why = escape(first.note) or f"set for {cards.scope(first, roller.name if first.character else '')}"
    attempt = _count_try(roller, name)
    return Outcome(
        cards.used(roller.name, name, value, attempt, roll.success, roll.die if shown else None),
        Note(cards.working(roller.name, name, attempt, roll, why), _fallback(roller, roll.success)),
        subject=f"{roller.name}'s {name}",
        rulings=cards.RULINGS,
    )


def _value_or_test(request: Ability) -> list[Question]:
    questions = [
        Question("ability", f"{request.name} %", "Leave empty if you lack it: Attribute Test", required=False)
    ]
    if request.modifier is None:
        questions.append(Question("modifier", "Or, without it: Attribute Test modifier", "0", required=False))
    return questions


def _attribute_test(roller: Roller, request: Ability) -> Outcome:
    options = roller.turn.options
    if request.focus:
        if not options.allow_focus:
            raise Refusal(
                "This table does not allow Focus. Leave it out, or ask the GM: `/campaign settings`."
            )
        if questions := missing(roller.sheet, ["focus"]):
            raise Lacking(roller.character, questions)
        if not roller.sheet.numbers["focus"]:
            raise Refusal(f"{bold(roller.name)}'s Focus Pool is empty. Roll without `focus`.")
        roller.turn.put(roller.character.with_numbers(focus=0))
    test = abilities.attribute_test(
        roller.dice, options.test_die, options.test_target, request.modifier or 0, focus=request.focus
    )
    attempt = _count_try(roller, request.name)
    card = cards.tested(roller.name, request.name, attempt, test, numbers=True)
    return Outcome(
        card,
        Note(cards.tested_working(card), _fallback(roller, test.success)),
        cards.tested(roller.name, request.name, attempt, test, numbers=False),
        subject=f"{roller.name}'s {request.name}",
        rulings=cards.RULINGS,
    )


def _count_try(roller: Roller, ability: str) -> int:
    tries = roller.turn.table.get(Tries, roller.character.id) or Tries(roller.character.id, {})
    attempt = tries.counts.get(ability, 0) + 1
    roller.turn.put(replace(tries, counts=tries.counts | {ability: attempt}))
    return attempt


def _fallback(roller: Roller, success: bool) -> tuple[Button, ...]:
    return (
        ()
        if success or roller.character.npc
        else (button("Allow a fallback", "fallback", roller.turn.event.id),)
    )
