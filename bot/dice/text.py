"""From a result to text that fits."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.dice.echo import Echo
from bot.dice.outcome import Outcome
from bot.dice.pool import Die, Pool
from bot.dice.tree import Count, Expression, worth

_MARKUP = re.compile(r"[\\*_~`|\[\]<>#:-]|(?<=[0-9])[.)](?= )|^\+")
_NARROWEST_DIE = len("1, ")


def escape_markdown(text: str) -> str:
    """A person's own words on one line, with no power to format, link or mention."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).replace("@", "@\N{ZERO WIDTH SPACE}")


def printable(text: str) -> str:
    """A person's own words on one line, with no power over a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


class Style(NamedTuple):
    bold: str
    dropped: str
    """A format for a die that does not count."""
    escape: Callable[[str], str]


MARKDOWN = Style("**", "~~{}~~", escape_markdown)
PLAIN = Style("", "{} dropped", printable)


class Writer(Echo):
    """Writes an expression with its dice, one line for each outcome."""

    def __init__(
        self, expression: Expression, outcomes: Sequence[Outcome], numbers: Mapping[str, int], style: Style
    ) -> None:
        self.tree = expression
        self.outcomes = outcomes
        self.numbers = numbers
        self.style = style
        self.pools: Iterator[Pool]
        self.most_dice = 0

    def fit(self, limit: int) -> str:
        """As much as `limit` characters can hold: first the lists of dice give way, then the expression."""
        most = limit // _NARROWEST_DIE
        return self.lines(most, limit) or self._with_fewer_dice(most, limit) or self._totals(limit)

    def lines(self, most_dice: int, limit: int) -> str | None:
        """The text with at most `most_dice` in each list, or None as soon as it outgrows `limit`."""
        self.most_dice = most_dice
        lines = []
        length = -1
        for outcome in self.outcomes:
            lines.append(self._line(outcome))
            length += len(lines[-1]) + 1
            if length > limit:
                return None
        return "\n".join(lines)

    def _with_fewer_dice(self, most: int, limit: int) -> str | None:
        if not (best := self.lines(0, limit)):
            return None
        longest = max(len(pool.modified or pool.first) for each in self.outcomes for pool in each.pools)
        fits, too_many = 0, min(longest, most)
        # Finding the very longest list that fits is not worth the extra passes.
        while too_many - fits > 1 + fits // 8:
            middle = (fits + too_many) // 2
            if text := self.lines(middle, limit):
                best, fits = text, middle
            else:
                too_many = middle
        return best

    def _totals(self, limit: int) -> str:
        bold = self.style.bold
        totals = "\n".join([f"{bold}{each.total}{bold}{_verdict(each)}" for each in self.outcomes])
        if len(totals) <= limit:
            return self._heading(limit - len(totals)) + totals
        marks = {None: "", True: "✓", False: "✗"}
        totals = "\n".join([f"{each.total}{marks[each.verdict]}" for each in self.outcomes])
        if len(totals) > limit:
            raise ValueError(f"The totals alone need {len(totals)} characters.")
        return totals

    def _heading(self, room: int) -> str:
        """As much of the expression as there is room for, once, above the totals."""
        whole = _Untagged().expression(self.tree)
        end = " = " if len(self.outcomes) == 1 and not self.tree.target else "\n"
        room -= len(end)
        if room < len("d…"):
            return ""
        return (whole if len(whole) <= room else whole[: room - 1] + "…") + end

    def _line(self, outcome: Outcome) -> str:
        self.pools = iter(outcome.pools)
        bold = self.style.bold
        line = f"{self.node(self.tree.body)} = {bold}{outcome.total}{bold}"
        if target := self.tree.target:
            working = self.node(target.value)
            if working != str(outcome.target):
                working += f" = {outcome.target}"
            line += f" {target.comparison} {working}{_verdict(outcome)}"
        return line

    def pool(self) -> str:
        _, first, modified, counts = next(self.pools)
        most = self.most_dice
        if not most or not first:
            return ""
        if modified is None:
            shown = list(map(str, first[:most]))
        else:
            shown = [self._die(die, counts) for die in modified[:most]]
        if hidden := len(modified or first) - len(shown):
            shown.append(f"… {hidden} more")
        return f" ({', '.join(shown)})"

    def _die(self, die: Die, counts: tuple[Count, ...]) -> str:
        text = str(die.natural)
        if die.added:
            text = "!+".join(map(str, (die.natural, *die.added)))
        elif die.exploded:
            text += "!"
        if die.value != die.natural:
            text += f"→{die.value}"
        if not die.kept:
            return self.style.dropped.format(text)
        if counts:
            points = worth(die.value, counts)
            text += "✓" * points + "✗" * -points
        return text

    def name(self, key: str) -> str:
        return f"{{{key}: {self.numbers[key]}}}"

    def tag(self, tag: str) -> str:
        return f" [{self.style.escape(tag)}]"


class _Untagged(Echo):
    """Leaves out people's own words, which could not be cut short without breaking their escapes."""

    def tag(self, tag: str) -> str:
        return ""


def _verdict(outcome: Outcome) -> str:
    if outcome.verdict is None:
        return ""
    return " · Success" if outcome.verdict else " · Failure"
