"""The help pages, with their tables drawn from the data that the rules use."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cache
from importlib.resources import files
from string import Template

import msgspec.toml

from bot.model.messages import Menu, Page, button
from bot.rules.rulebook import d20, prices
from bot.rules.sheet import STATS


@dataclass(frozen=True)
class Topic:
    title: str
    text: str
    rule: bool = False


def _table(rows: Iterable[tuple[object, ...]]) -> str:
    """Discord has no tables, and a narrow code block is what survives a phone."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    body = "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    return f"```\n{body}\n```"


def _figures() -> dict[str, object]:
    rules, cost = d20(), prices()
    falls = [(f"{metres} m", damage) for metres, damage in rules.falls.rows]
    gifts = {name: [*p.skills, *["can cast spells"] * p.casts] for name, p in rules.professions.items()}
    return {
        **rules.difficulty,
        **asdict(rules.locks),
        "landing": rules.falls.landing_armour,
        "purchase": cost.purchase,
        "professions": "\n".join(f"- {name}: {', '.join(has)}" for name, has in gifts.items() if has),
        "skills": "\n".join(f"- {skill} uses {STATS[key].label}" for skill, key in rules.skills.items()),
        "falls": _table([("Up to", "HP"), *falls, ("Higher", rules.falls.beyond)]),
        "poisons": _table(
            [("", "Roll", "By round")]
            + [(name.title(), row.strength_roll, " ".join(row.rounds)) for name, row in rules.poisons.items()]
        ),
        "per_percent": _table(sorted(cost.per_percent.items())),
        "flat": _table(cost.flat.items()),
    }


@cache
def topics() -> list[Topic]:
    written = msgspec.toml.decode(
        files("data").joinpath("help.toml").read_bytes(), type=dict[str, list[Topic]]
    )
    figures = _figures()
    return [replace(topic, text=Template(topic.text).substitute(figures)) for topic in written["topics"]]


def page(index: int) -> Page:
    numbered = list(enumerate(topics()))
    topic = topics()[min(index, len(numbered) - 1)]
    guides = tuple(button(t.title, "help", i, primary=i == index) for i, t in numbered[1:] if not t.rule)
    rules = Menu("Look up a rule", "help", tuple((t.title, i) for i, t in numbered if t.rule))
    return Page(f"**{topic.title}**\n{topic.text}" if index else topic.text, rows=(guides, rules))
