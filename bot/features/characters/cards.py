from collections.abc import Sequence

from bot.engine.records import Character
from bot.engine.sheet_cards import heading
from bot.features.characters.buttons import DeleteCharacter
from bot.model.messages import Page, Tone
from bot.model.phrases import dotted, lines, questions_gone, some
from bot.model.text import bold, escape, nearest
from bot.rules.rulebook import d20

NOW_CURRENT = "Now your current character."
NONE_YET = "No characters yet. `/character new` makes one."


def made(character: Character) -> str:
    return (
        "Made an NPC, whom only a GM can see." if character.npc else "Made, and now your current character."
    )


def npc_or_own(name: str) -> str:
    return f"Who is {bold(name)}? Nothing has been made yet."


def slips(character: Character) -> str:
    """Any profession or skill is allowed, but one that misses a rule's by a letter is probably a slip."""
    sheet, rules = character.sheet, d20()
    typed = [
        (sheet.profession or "", list(rules.professions)),
        *((s, list(rules.skills)) for s in sheet.skills),
    ]
    near = [(name, meant) for name, known in typed if name not in known and (meant := nearest(name, known))]
    return lines(
        *(f"⚠️ {bold(name)} has no rules of its own. Did you mean {bold(meant)}?" for name, meant in near[:3])
    )


def dropped(names: Sequence[str]) -> str:
    return f"⚠️ That list took the old one's place, so these are gone: **{some(names, 30)}**." if names else ""


def entry(character: Character, player: str, *, in_party: bool) -> str:
    return dotted(heading(character), escape(player), "in the party" * in_party)


def confirm_deletion(character: Character) -> Page:
    button = DeleteCharacter(character.id).button("Delete")
    return Page(f"Delete {heading(character)}? A GM can undo it.", Tone.BAD, ((button,),))


def deleted_by(user: str, character: Character, questions: int) -> str:
    return lines(f"{user} deleted {heading(character)}", questions_gone(questions))


def deleted(character: Character) -> Page:
    return Page(f"{bold(character.name)} is deleted.")
