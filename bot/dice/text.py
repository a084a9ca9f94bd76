"""From a result to text that fits."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.dice.echo import Echo
from bot.dice.outcome import Note, Outcome, Pool, Throw
from bot.dice.tree import Expression, worth

_MARKUP = re.compile(r"[\\*_~`|\[\]<>#]|:(?=//)|^[-+]|(?<=\d)[.)](?= )")
_MENTION = re.compile(r"@(?=everyone|here)")
_NARROWEST_DIE = len("1, ")
_D20 = range(1, 21)
_NEEDS = {"<": "under", "<=": "at most", "=": "exactly", ">=": "at least", ">": "over"}


def escape_markdown(text: str) -> str:
    """A person's own words on one line, with no power to format, link or mention.

    discord.py's function of this name misses some links, headings and lists.
    """
    return _MENTION.sub("@\N{ZERO WIDTH SPACE}", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def printable(text: str) -> str:
    """A person's own words on one line, with no power over a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


@dataclass(frozen=True, slots=True)
class Style:
    bold: str
    dropped: str
    """A format for a die that does not count."""
    escape: Callable[[str], str]


MARKDOWN = Style("**", "~~%s~~", escape_markdown)
PLAIN = Style("", "%s dropped", printable)


@dataclass(slots=True)
class Template:
    """An expression's text, with a `%s` for each note that rolling it makes."""

    body: str
    test: str = ""


def make_template(tree: Expression) -> Template:
    gaps = _WithGaps()
    if not (target := tree.target):
        return Template(gaps.node(tree.body))
    return Template(gaps.node(tree.body), f" (needs {_NEEDS[target.comparison]} {gaps.node(target.value)})")


def write(tree: Expression, template: Template, outcomes: Sequence[Outcome], style: Style, limit: int) -> str:
    """A line for each outcome. To fit `limit`, first the lists of dice give way, then the expression."""
    most = limit // _NARROWEST_DIE
    return (
        _lines(template, outcomes, style, most, limit)
        or _with_fewer_dice(template, outcomes, style, most, limit)
        or _totals(tree, outcomes, style, limit)
    )


def _lines(template: Template, outcomes: Sequence[Outcome], style: Style, most: int, limit: int) -> str:
    """The text with at most `most` dice in each list, or "" as soon as it outgrows `limit`."""
    bold = style.bold
    text = ""
    for outcome in outcomes:
        if text:
            text += "\n"
        if outcome.number:
            text += _number(outcome)
        text += f"{_fill(template.body, outcome.notes, style, most)} = {bold}{outcome.total}{bold}"
        if target := outcome.target:
            text += f" against {target.total}{_fill(template.test, target.notes, style, most)}"
            text += _verdict(outcome)
        if "d20" in template.body:
            text += _natural(outcome.notes)
        if len(text) > limit:
            return ""
    return text


def _number(outcome: Outcome) -> str:
    # Discord would renumber a list written "3. ", which spoils a sorted one.
    return f"#{outcome.number}: " if outcome.number else ""


def _natural(notes: list[Note]) -> str:
    """The mark for a 1 or 20 on the only d20 that counts."""
    faces: list[int] = []
    for note in notes:
        if isinstance(note, Throw):
            if note.faces == _D20:
                faces += note.values
        elif isinstance(note, Pool) and note.faces == _D20:
            for die in note.dice:
                if die.kept:
                    faces.append(die.natural)
    return f" · Natural {faces[0]}" if len(faces) == 1 and faces[0] in (1, 20) else ""


def _fill(gaps: str, notes: list[Note], style: Style, most: int) -> str:
    texts = []
    for note in notes:
        if isinstance(note, Throw):
            size, listed = len(note.values), str(note.values[:most])[1:-1]
        elif isinstance(note, Pool):
            size, listed = len(note.dice), _list_dice(note, style, most)
        else:
            texts.append(style.escape(note) if isinstance(note, str) else str(note.number))
            continue
        if not listed:
            texts.append("")
        elif size > most:
            texts.append(f" ({listed}, … {size - most} more)")
        else:
            texts.append(f" ({listed})")
    return gaps % tuple(texts)


def _list_dice(pool: Pool, style: Style, most: int) -> str:
    texts = []
    for die in pool.dice[:most]:
        text = f"{die.natural}"
        if die.added:
            text = "!+".join(map(str, (die.natural, *die.added)))
        elif die.exploded:
            text += "!"
        if die.value != die.natural:
            text += f"→{die.value}"
        if not die.kept:
            text = style.dropped % text
        elif pool.counts:
            points = worth(die.value, pool.counts)
            text += "✓" * points + "✗" * -points
        texts.append(text)
    return ", ".join(texts)


def _with_fewer_dice(
    template: Template, outcomes: Sequence[Outcome], style: Style, too_many: int, limit: int
) -> str:
    best, fits = _lines(template, outcomes, style, 0, limit), 0
    # Finding the very longest list that fits is not worth the extra passes.
    while best and too_many - fits > 1 + fits // 8:
        middle = (fits + too_many) // 2
        if text := _lines(template, outcomes, style, middle, limit):
            best, fits = text, middle
        else:
            too_many = middle
    return best


def _totals(tree: Expression, outcomes: Sequence[Outcome], style: Style, limit: int) -> str:
    """The totals, after as much of the expression as there is room for."""
    totals = "\n".join(
        [f"{_number(each)}{style.bold}{each.total}{style.bold}{_verdict(each)}" for each in outcomes]
    )
    marks = {None: "", True: "✓", False: "✗"}
    if len(totals) > limit:
        totals = "\n".join([f"{_number(each)}{each.total}{marks[each.verdict]}" for each in outcomes])
    if len(totals) > limit:
        totals = "\n".join([f"{each.total}{marks[each.verdict]}" for each in outcomes])
    if len(totals) > limit:
        raise ValueError(f"The totals alone need {len(totals)} characters.")

    heading = _Untagged().expression(tree)
    gap = " = " if len(outcomes) == 1 and not tree.target else "\n"
    room = limit - len(totals) - len(gap)
    if len(heading) > room:
        heading = heading[: room - 1] + "…" if room > 1 else ""
    return heading + gap + totals if heading else totals


def _verdict(outcome: Outcome) -> str:
    if outcome.verdict is None:
        return ""
    return " · Success" if outcome.verdict else " · Failure"


class _WithGaps(Echo):
    after_pool = "%s"

    def name(self, key: str) -> str:
        return f"{{{key}: %s}}"

    def tag(self, tag: str) -> str:
        return " [%s]"


class _Untagged(Echo):
    """Leaves out people's own words, which could not be cut short without breaking their escapes."""

    def tag(self, tag: str) -> str:
        return ""
