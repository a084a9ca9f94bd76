"""A character's sheet, as its player and the GM see it."""

from collections.abc import Iterable

from bot.engine.records import Character
from bot.model.messages import Page
from bot.model.phrases import dotted, lines, small
from bot.model.text import bold, escape
from bot.rules.sheet import STATS

_GROUPS = (
    ("strength", "reflexes"),
    ("intelligence", "psychic_talent"),
    ("looks", "stealth", "perception"),
    ("hp", "armour"),
    ("picklock", "xp", "focus"),
)


def heading(character: Character) -> str:
    sheet = character.sheet
    rank = f"Rank {sheet.rank}" if "rank" in sheet.numbers else ""
    profession = f"{rank} {escape(sheet.profession or '')}".strip()
    return dotted(bold(character.label), profession, "away" * character.away)


def _list(title: str, items: Iterable[str]) -> str:
    listed = ", ".join(items)
    return listed and f"**{title}:** {listed}"


def sheet(character: Character, remark: str = "") -> Page:
    of = character.sheet
    body = lines(
        *(
            dotted(*(f"{STATS[key].label} **{of.numbers[key]}**" for key in group if key in of.numbers))
            for group in _GROUPS
        ),
        "Can cast spells" * of.profession_rules.casts,
        _list("Skills", map(escape, of.all_skills)),
        _list("Abilities", (f"{name}\u00a0{value}%" for name, value in sorted(of.abilities.items()))),
        _list("Special", map(escape, of.specials)),
    )
    hint = "No numbers yet. Just roll and you will be asked, or use `/character set`."
    if character.npc:
        hint = f"No numbers yet. Add `character:`{escape(character.name)} to a roll, or to `/character set`."
    return Page(lines(remark, heading(character), body or small(hint)))
