"""Changing a sheet, and telling the GM of it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.cards import sheets as cards
from bot.cards.parts import lines
from bot.model import limits
from bot.model.events import Topic
from bot.model.messages import Note, Urgency
from bot.model.records import Character, Lock, Standing
from bot.model.refusals import Refusal, new_name, short_text, within
from bot.model.text import bold, fold, match
from bot.play import cast
from bot.play.turn import Turn
from bot.rules.rulebook import d20, prices
from bot.rules.sheet import STATS

_AT_LOCKS = ("rank", "reflexes", "picklock")
_LIST_TEXT = 600


def edited(
    character: Character,
    numbers: Mapping[str, int],
    *,
    profession: str | None = None,
    skills: str | None = None,
    specials: str | None = None,
) -> Character:
    for key, value in numbers.items():
        within(STATS[key].label, value, STATS[key].low, STATS[key].high)
    sheet = character.with_numbers(**numbers).sheet
    if profession is not None:
        profession = new_name("A profession", profession)
        sheet = replace(sheet, profession=match(profession, d20().professions) or profession)
    if skills is not None:
        sheet = replace(sheet, skills=_listed("skills", skills, d20().skills))
    if specials is not None:
        sheet = replace(sheet, specials=_listed("special abilities", specials, prices().flat))
    return replace(character, sheet=sheet)


def _listed(what: str, typed: str, known: Iterable[str]) -> tuple[str, ...]:
    typed = short_text(f"The list of {what}", typed, _LIST_TEXT)
    names = [new_name("Each name in the list", name) for name in re.split("[,;，、]", typed) if name.strip()]
    unique = {fold(name): match(name, known) or name for name in names if fold(name) != "none"}
    if len(unique) > limits.SKILLS:
        raise Refusal(f"A sheet holds {limits.SKILLS} {what} at most. Leave some out.")
    return tuple(unique.values())


def ranks_awaiting_gm(turn: Turn, characters: Iterable[Character]) -> list[Character]:
    """Those whose Rank would end a pre-roll, if the GM confirmed it."""
    unconfirmed = [c for c in characters if not c.rank_confirmed and c.sheet.is_thief]
    highest = max((c.sheet.rank for c in unconfirmed), default=0)
    lowest: dict[int, int] = {}  # by owner: the lowest Rank stored with a live pre-roll
    for standing in turn.table.all(Standing):
        roll, lock = standing.pre_roll, turn.table.get(Lock, standing.lock)
        if roll.rank < highest and roll.live(turn.day) and lock and not lock.mechanism.open:
            known = turn.table.get(Character, standing.character)
            for thief in [known] if known else [c for c in unconfirmed if lock.key_for(c) == standing.key]:
                lowest[thief.owner] = min(roll.rank, lowest.get(thief.owner, roll.rank))
    return [c for c in unconfirmed if c.sheet.rank > lowest.get(c.owner, c.sheet.rank)]


def revise(turn: Turn, before: Character, after: Character, how: str = "") -> Character:
    """Store a changed sheet. Every change is logged, and the GM is told of those that bear on a lock."""
    new_rank = after.sheet.numbers.get("rank") != before.sheet.numbers.get("rank")
    if new_rank:
        after = replace(after, rank_confirmed=turn.is_gm)
    elif after.sheet.is_thief and not before.sheet.is_thief and not turn.is_gm:
        after = replace(after, rank_confirmed=False)  # the GM vouched for it in another profession
    if not how:
        cast.admit(turn, before)
    turn.put(after)
    turn.event.topic, turn.event.character = Topic.SHEET, after.id
    changes = cards.changes(before, after)
    text = f"{turn.names(turn.who.user)} {how or 'changed'} {bold(before.label)}{changes and ': '}{changes}"
    if (new_rank or not before.sheet.is_thief) and ranks_awaiting_gm(turn, [after]):
        turn.tell(cards.new_rank(after, text))
    elif not turn.is_gm and _bears_on_locks(before, after):
        turn.tell(Note(lines(text, "That bears on picking locks.")))
    else:
        turn.tell(Note(text, urgency=Urgency.LOG))
    return after


def _bears_on_locks(before: Character, after: Character) -> bool:
    """Filling in a blank is not news. Changing what a Thief had, or becoming one, is."""
    old, new = before.sheet, after.sheet
    if old.is_thief != new.is_thief:
        return old.profession is not None
    had_score = "picklock" in old.numbers or {"rank", "reflexes"} <= old.numbers.keys()
    changed = [key for key in _AT_LOCKS if old.numbers.get(key) != new.numbers.get(key)]
    return new.is_thief and any(had_score or key in old.numbers for key in changed)


def confirm_rank(turn: Turn, character_id: int, rank: int) -> None:
    turn.as_gm()
    character = cast.by_id(turn, character_id)
    if character.sheet.rank != rank:
        raise Refusal(f"{bold(character.name)}'s Rank has changed since. `/gm panel` has what still waits.")
    if character.rank_confirmed:
        raise Refusal(f"{bold(character.name)}'s Rank {rank} is confirmed already.")
    turn.put(replace(character, rank_confirmed=True))
    turn.event.character = character.id
    turn.done(f"{bold(character.name)} is Rank {rank}, and may try locks afresh.")
