"""Which character is meant, and who may act for them."""

from itertools import count

from bot.model import limits
from bot.model.records import Character, Seat
from bot.model.refusals import Refusal, room_for, unknown
from bot.model.text import fold, match, tidy
from bot.play.turn import Turn


def own(turn: Turn, user: int) -> list[Character]:
    return [character for character in turn.table.all(Character) if character.owner == user]


def current(turn: Turn, user: int) -> Character | None:
    seat = turn.table.get(Seat, user)
    if seat is None:
        return None
    return turn.table.get(Character, seat.character) or max(own(turn, user), key=lambda c: c.id, default=None)


def party(turn: Turn) -> list[Character]:
    seated = (current(turn, seat.owner) for seat in turn.table.all(Seat))
    return sorted((c for c in seated if c and not c.away), key=lambda c: c.id)


def named_or_party(turn: Turn, typed: str | None) -> list[Character]:
    if characters := [named(turn, typed)] if typed else party(turn):
        return characters
    raise Refusal("The party is empty. Each player joins it with `/character new`, or with their first roll.")


def within_reach(turn: Turn) -> list[Character]:
    """Those whom this user may see and act for: players' characters first, then NPCs."""
    characters = turn.table.all(Character) if turn.is_gm else own(turn, turn.who.user)
    return sorted(characters, key=lambda c: (c.npc, c.name.casefold()))


def named(turn: Turn, typed: str) -> Character:
    reach = within_reach(turn)
    names = {c.name: c for c in reversed(reach)} | {c.label: c for c in reach}
    if found := match(typed, [*(c.label for c in reach), *names]):
        return names[found]
    what = "character" if turn.is_gm else "character of yours called"
    raise unknown(what, typed, names, "`/character list` shows them, and `/character new` makes one.")


def chosen(turn: Turn, typed: str | None) -> Character:
    """The named character, or the user's current one, who may be new and not yet stored."""
    return named(turn, typed) if typed else current(turn, turn.who.user) or _newcomer(turn)


def by_id(turn: Turn, id: int) -> Character:
    if not id:
        return chosen(turn, None)
    character = turn.table.get(Character, id)
    if character is None:
        raise Refusal("That character has been deleted.")
    if character.owner != turn.who.user and not turn.is_gm:
        raise Refusal("That is somebody else's roll. Use the slash command for one of your own.")
    return character


def name_of(turn: Turn, id: int) -> str:
    character = turn.table.get(Character, id)
    return character.label if character else "a deleted character" if id else ""


def rivals(turn: Turn, *, npc: bool) -> list[Character]:
    """Those whose names and number a new character must reckon with. A player must not learn of an NPC so."""
    return [character for character in turn.table.all(Character) if character.npc == npc]


def make_room(turn: Turn, *, npc: bool) -> None:
    remedy = "Remove one with `/character delete`."
    room_for("NPCs" if npc else "characters here", len(rivals(turn, npc=npc)), limits.CHARACTERS, remedy)
    if not npc:
        room_for("characters for each player", len(own(turn, turn.who.user)), limits.CHARACTERS_EACH, remedy)


def _newcomer(turn: Turn) -> Character:
    make_room(turn, npc=False)
    taken = {fold(character.name) for character in rivals(turn, npc=False)}
    base = tidy(turn.who.name).replace("·", "-").replace("[", "(").replace("]", ")") or "Player"
    names = (base if number == 1 else f"{base} {number}" for number in count(1))
    name = next(name for name in names if fold(name) not in taken)
    # A GM who has players, and forgot to name one, should not find themselves in every call.
    return Character(turn.who.id, turn.who.user, name, away=turn.is_gm and bool(party(turn)))


def admit(turn: Turn, character: Character) -> None:
    """Store a character made on first use. Undoing that use does not unmake them."""
    if turn.table.get(Character, character.id) is None:
        turn.keep(character)
        turn.keep(Seat(character.owner, character.id))
