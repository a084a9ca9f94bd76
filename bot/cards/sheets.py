"""Character sheets, and what changed on one."""

from collections.abc import Iterable

from bot.cards.parts import dotted, lines, small
from bot.model.messages import Button, Note, Page, Urgency, button
from bot.model.records import Character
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
    calling = f"{rank} {escape(sheet.profession or '')}".strip()
    return dotted(bold(character.label), calling, "away" * character.away)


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
    hint = small("No numbers yet. Just roll and you will be asked, or use `/character set`.")
    return Page(lines(remark, heading(character), body or hint))


def _fields(character: Character) -> dict[str, object]:
    of = character.sheet
    return {
        "Name": character.name,
        "Profession": of.profession,
        **{stat.label: of.numbers.get(key) for key, stat in STATS.items()},
        "Skills": ", ".join(of.skills) or None,
        **{name: f"{value}%" for name, value in of.abilities.items()},
        "Special": ", ".join(of.specials) or None,
        "Away": "yes" if character.away else None,
    }


def changes(before: Character, after: Character) -> str:
    old, new = _fields(before), _fields(after)
    return ", ".join(
        _change(field, old.get(field), new.get(field))
        for field in old | new
        if old.get(field) != new.get(field)
    )


def _change(field: str, old: object, new: object) -> str:
    was = "" if old is None else f"{escape(str(old))} → "
    return f"{field} {was}{'cleared' if new is None else escape(str(new))}"


def confirm_rank(character: Character) -> Button:
    rank = character.sheet.rank
    return button(f"Confirm Rank {rank}", "rank", character.id, rank, primary=True)


def new_rank(character: Character, lead: str = "") -> Note:
    text = f"{bold(character.name)} claims Rank {character.sheet.rank}. That earns a new try at locks."
    return Note(lines(lead, text), (confirm_rank(character),), Urgency.ASK)
