"""Gaining XP and spending it."""

from dataclasses import replace

from bot.cards.parts import some
from bot.model.messages import Card, Page, Tone
from bot.model.records import Character
from bot.model.refusals import Refusal, ability_named, within
from bot.model.text import bold
from bot.play import cast, sheets
from bot.play.turn import Turn
from bot.rules import advancement
from bot.rules.rulebook import prices
from bot.rules.sheet import STATS


def xp_of(character: Character) -> int:
    return character.sheet.numbers.get("xp", 0)


def give_xp(turn: Turn, amount: int, character: str | None) -> None:
    turn.as_gm()
    within("The XP", amount, 1, 1_000_000)
    gainers = cast.named_or_party(turn, character)
    for gainer in gainers:
        within(f"{bold(gainer.name)}'s XP", xp_of(gainer) + amount, 0, STATS["xp"].high)
        turn.put(gainer.with_numbers(xp=xp_of(gainer) + amount))
    alone = len(gainers) == 1
    turn.event.character = gainers[0].id if alone else 0
    text = f"**{amount:,} XP** {'' if alone else 'each '}for {some([gainer.name for gainer in gainers])}."
    if not gainers[0].npc:
        turn.post_for_all(Card(f"{text} Spend it with `/learn`.", Tone.GOOD))
    turn.done(text)


def learn(turn: Turn, name: str, percent: int | None, character: str | None) -> None:
    learner = cast.chosen(turn, character)
    ability = ability_named(name, flat_too=True)
    quote = _flat if ability in prices().flat else _percentile
    after, cost, bought = quote(learner, ability, percent)
    held = xp_of(learner)
    if cost > held:
        raise Refusal(
            f"{bought} costs {cost:,} XP, and {bold(learner.name)} has {held:,}: **{cost - held:,} short**. "
            "The GM gives XP with `/gm xp`."
        )
    sheets.revise(turn, learner, after.with_numbers(xp=held - cost), "spent XP for")
    turn.reply(
        Page(f"{bold(learner.name)} learns **{bought}** for {cost:,} XP · {held - cost:,} left", Tone.GOOD)
    )


def _flat(learner: Character, ability: str, percent: int | None) -> tuple[Character, int, str]:
    sheet = learner.sheet
    if percent is not None:
        raise Refusal(f"{ability} has no levels: it costs {prices().flat[ability]} XP. Leave out `percent`.")
    if ability in sheet.specials:
        raise Refusal(f"{bold(learner.name)} has {ability} already, and it has no levels.")
    after = replace(learner, sheet=replace(sheet, specials=(*sheet.specials, ability)))
    return after, prices().flat[ability], ability


def _percentile(learner: Character, ability: str, percent: int | None) -> tuple[Character, int, str]:
    have, want = learner.sheet.abilities.get(ability), percent or 0
    within("`percent`", want, 0, advancement.HIGHEST_VALUE)
    if have is not None and want <= have:
        raise Refusal(
            f"{bold(learner.name)} has {ability} at {have}%. In `percent`, give a higher value to reach."
        )
    return (
        learner.with_ability(ability, want),
        advancement.price(ability, have, want),
        f"{ability} at {want}%",
    )
