"""From a tree back to notation, in one spelling that is safe to show as markdown."""

from bot.dice import limits
from bot.dice.tree import (
    DIVIDE_UP,
    Chain,
    Clamp,
    Condition,
    Count,
    Dice,
    Explode,
    Expression,
    Group,
    Keep,
    Modifier,
    Name,
    Negative,
    Node,
)

# A pair of asterisks would turn what lies between them italic.
_OPERATORS = {"+": "+", "-": "-", "*": "×", "/": "/", DIVIDE_UP: "/"}


def echo(expression: Expression) -> str:
    """The expression as it was understood, without its label. It parses to an equal tree."""
    text = Echo().expression(expression)
    return text if len(text) <= limits.MAX_CHARACTERS else _TightEcho().expression(expression)


class Echo:
    """Writes a tree. Subclasses change how parts of it are written."""

    space = " "
    after_pool = ""

    def expression(self, expression: Expression) -> str:
        text = self.node(expression.body)
        if target := expression.target:
            # Without its space, a comparison would become the threshold of an explosion before it.
            text += f" {target.comparison}{self.space}{self.node(target.value)}"
        return text if expression.repeats == 1 else f"{expression.repeats}#{text}"

    def node(self, node: Node) -> str:
        if isinstance(node, int):
            return str(node)
        if isinstance(node, Dice):
            count = "" if node.count == 1 else self.node(node.count)
            sides = node.sides if isinstance(node.sides, str) else self.node(node.sides)
            modifiers = _modifiers(node) if node.modifiers or node.counts else ""
            return f"{count}d{sides}{modifiers}{self.after_pool}"
        if isinstance(node, Chain):
            text = self.node(node.first)
            for step in node.steps:
                text += f"{self.space}{_OPERATORS[step.operator]}{self.space}{self.node(step.operand)}"
            return text
        if isinstance(node, Group):
            members = f",{self.space}".join([self.node(member) for member in node.members])
            modifiers = _modifiers(node)
            return f"{node.rounding}({members}){modifiers}{self.after_pool if modifiers else ''}"
        if isinstance(node, Name):
            return self.name(node.key)
        if isinstance(node, Negative):
            return f"-{self.node(node.operand)}"
        return self.node(node.operand) + "".join(map(self.tag, node.tags))

    def name(self, key: str) -> str:
        return f"{{{key}}}"

    def tag(self, tag: str) -> str:
        return f"[{tag}]"


class _TightEcho(Echo):
    """For an expression that spaces would push past the limit on characters."""

    space = ""


def _modifiers(node: Dice | Group) -> str:
    return "".join([*map(_modifier, node.modifiers), *map(_count, node.counts)])


def _modifier(modifier: Modifier) -> str:
    if isinstance(modifier, Keep):
        return f"{'d' if modifier.drop else 'k'}{'h' if modifier.highest else 'l'}{modifier.number}"
    if isinstance(modifier, Clamp):
        return f"{'mi' if modifier.floor else 'ma'}{modifier.number}"
    if isinstance(modifier, Explode):
        return ("!!" if modifier.compound else "!") + (_condition(modifier.when) if modifier.when else "")
    return ("ro" if modifier.once else "rr") + _condition(modifier.when)


def _condition(when: Condition) -> str:
    return f"{when.comparison}{when.number}".removeprefix("=")


def _count(count: Count) -> str:
    if count.points < 0:
        return f"f{count.when.number}"
    return f"{'t' if count.when.comparison == '>=' else 'tl'}{count.when.number}"
