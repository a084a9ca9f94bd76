"""`/character`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.cards import sheets as cards
from bot.cards.parts import dotted, lines, paged, small
from bot.model.events import Topic
from bot.model.messages import Note, Page, Tone, Urgency, button
from bot.model.records import NPC, Character, Circumstance, Record, Seat, Tries, Waiting, Wound
from bot.model.refusals import Refusal, ability_named, new_name, one_of, within
from bot.model.text import bold, escape, fold, nearest
from bot.play import cast, sheets
from bot.play.turn import Turn
from bot.rules.advancement import HIGHEST_VALUE
from bot.rules.rulebook import d20
from bot.rules.sheet import STATS

CLEARABLE = {stat.label: key for key, stat in STATS.items()} | {"Profession": "profession"}


@dataclass(frozen=True)
class Edit:
    numbers: Mapping[str, int]
    name: str | None = None
    profession: str | None = None
    skills: str | None = None
    specials: str | None = None
    away: bool | None = None
    clear: str | None = None


def _free_name(turn: Turn, typed: str, *, npc: bool, keeping: int = 0) -> str:
    name = new_name("A name", typed)
    if fold(name).endswith("[npc]"):
        raise Refusal("A name cannot end in [NPC]. The GM makes an NPC with `npc:True`.")
    if any(fold(other.name) == fold(name) and other.id != keeping for other in cast.rivals(turn, npc=npc)):
        raise Refusal(f"There is already a character called {bold(name)} here. Choose another name.")
    return name


def _hints(turn: Turn, character: Character) -> str:
    """Any profession or skill is allowed, but one that misses a rule's by a letter is probably a slip."""
    sheet = character.sheet
    typed = [
        (sheet.profession or "", list(d20().professions)),
        *((s, list(d20().skills)) for s in sheet.skills),
    ]
    slips = [(name, near) for name, known in typed if name not in known and (near := nearest(name, known))]
    return lines(
        *(f"⚠️ {bold(name)} has no rules of its own. Did you mean {bold(near)}?" for name, near in slips[:3]),
        small("At locks, the new Rank counts once the GM confirms it.")
        * bool(sheets.ranks_awaiting_gm(turn, [character])),
    )


def new(turn: Turn, name: str, profession: str | None, numbers: Mapping[str, int], npc: bool) -> None:
    if npc:
        turn.as_gm()
    cast.make_room(turn, npc=npc)
    blank = Character(turn.who.id, NPC if npc else turn.who.user, _free_name(turn, name, npc=npc))
    character = sheets.revise(turn, blank, sheets.edited(blank, numbers, profession=profession), "made")
    if not npc:
        turn.put(Seat(character.owner, character.id))
    made = "Made an NPC, whom only a GM can see." if npc else "Made, and now your current character."
    turn.reply(cards.sheet(character, lines(made, _hints(turn, character))))


def set_fields(turn: Turn, edit: Edit, character: str | None) -> None:
    if edit == Edit({}):
        raise Refusal("Say what to change, as in `/character set reflexes:15 rank:5`.")
    before = cast.chosen(turn, character)
    after = sheets.edited(
        before, edit.numbers, profession=edit.profession, skills=edit.skills, specials=edit.specials
    )
    if edit.name is not None:
        after = replace(after, name=_free_name(turn, edit.name, npc=before.npc, keeping=before.id))
    if edit.away is not None:
        after = replace(after, away=edit.away)
    if edit.clear is not None:
        label = one_of("field", edit.clear, CLEARABLE)
        key = CLEARABLE[label]
        if key in edit.numbers or (key == "profession" and edit.profession):
            raise Refusal(f"{label} cannot be both set and cleared. Choose one.")
        kept = {k: value for k, value in after.sheet.numbers.items() if k != key}
        calling = None if key == "profession" else after.sheet.profession
        after = replace(after, sheet=replace(after.sheet, numbers=kept, profession=calling))
    if turn.is_gm and "rank" in edit.numbers:
        after = replace(after, rank_confirmed=True)
    _save(turn, before, after)


def set_ability(turn: Turn, name: str, value: int | None, character: str | None, remove: bool) -> None:
    ability = ability_named(name)
    if (value is None) != remove:
        raise Refusal(f"Give either a `value` for {ability}, or `remove:True`.")
    within(ability, value, 0, HIGHEST_VALUE)
    before = cast.chosen(turn, character)
    _save(turn, before, before.with_ability(ability, value))


def _save(turn: Turn, before: Character, after: Character) -> None:
    changed = after != before
    if changed:
        after = sheets.revise(turn, before, after)
    said = "Saved." if changed else "The sheet says that already."
    turn.reply(cards.sheet(after, lines(said, _hints(turn, after))))


def show(turn: Turn, character: str | None) -> None:
    turn.reply(cards.sheet(cast.chosen(turn, character)))


def use(turn: Turn, name: str) -> None:
    character = cast.named(turn, name)
    if character.owner != turn.who.user:
        raise Refusal(f"{bold(character.label)} is not your own. To roll for them, use `character`.")
    turn.keep(Seat(character.owner, character.id))
    if sheets.ranks_awaiting_gm(turn, [character]):
        turn.tell(cards.new_rank(character))
    turn.reply(cards.sheet(character, "Now your current character."))


def listing(turn: Turn, page: int = 0) -> None:
    seated = {character.id for character in cast.party(turn)}
    shown, place, buttons = paged(cast.within_reach(turn), page, 12, "characters")
    entries = [
        dotted(
            cards.heading(c),
            escape(turn.table.name_of(c.owner)) * (turn.is_gm and not c.npc),
            "in the party" * (c.id in seated),
        )
        for c in shown
    ]
    turn.redraw(
        Page(lines(*entries, place) or "No characters yet. `/character new` makes one.", rows=(buttons,))
    )


def ask_to_delete(turn: Turn, name: str) -> None:
    character = cast.named(turn, name)
    text = f"Delete {cards.heading(character)}? A GM can undo it."
    turn.reply(Page(text, Tone.BAD, ((button("Delete", "delchar", character.id),),)))


def belongings(turn: Turn, character: Character) -> list[Record]:
    """The records that mean nothing without a character. A pre-roll is the player's, so not one of them."""
    table = turn.table
    attached: list[Circumstance | Tries | Wound] = [
        *table.all(Circumstance),
        *table.all(Tries),
        *table.all(Wound),
    ]
    return [
        character,
        *(record for record in attached if record.character == character.id),
        *(waiting for waiting in table.all(Waiting) if waiting.ticket.character == character.id),
    ]


def delete(turn: Turn, id: int) -> None:
    character = cast.by_id(turn, id)
    turn.drop(*belongings(turn, character))
    turn.event.topic, turn.event.character = Topic.SHEET, id
    turn.tell(Note(f"{turn.names(turn.who.user)} deleted {bold(character.label)}", urgency=Urgency.LOG))
    turn.redraw(Page(f"{bold(character.name)} is deleted."))
