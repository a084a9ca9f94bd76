"""A macro's name in place of its roll."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.dice import limits
from bot.dice.echo import Echo, echo
from bot.dice.errors import DiceError, point_at
from bot.dice.syntax.cursor import COMPARISON, fold
from bot.dice.syntax.macro_names import MacroNames
from bot.dice.syntax.pasted import COMMAND
from bot.dice.syntax.reading import checked, is_notation, parse
from bot.dice.syntax.words import ADVANTAGE
from bot.dice.tree import Chain, Expression

_START = re.compile(rf"(?:{COMMAND.pattern})?\s*(?:([0-9]+)\s*#)?\s*")
_JOIN = re.compile(rf"([-+*/&]|{COMPARISON}|\b(?:plus|minus|and)\b)[\s(]*")
_WORD_BEFORE = re.compile(rf"\s*(?:(?P<count>[0-9]+)|{ADVANTAGE.pattern})\s+")
_ENCLOSED = re.compile(r"\[[^\[\]]*\]|\{[^{},]*\}")
_SIGNS = {"plus": "+", "and": "+", "&": "+", "minus": "-"}


def expand(text: str, macros: Mapping[str, str]) -> tuple[str, str]:
    """`text` with a leading macro's name replaced by its roll, and that name, or "" if there is none."""
    if not macros or len(text) > limits.MAX_CHARACTERS:
        return text, ""
    names = MacroNames(macros)
    if (whole := names.at(text, 0)) and not text[whole[1] :].strip() and not is_notation(text):
        return macros[whole[0]], whole[0]
    start = next(_START.finditer(fold(text)))
    leading = names.at(text, start.end())
    if not leading or is_notation(text[start.end() :]):
        _refuse_word_before_name(text, names, macros)
        _refuse_later_names(text, start.end(), names, macros)
        return text, ""

    name, end = leading
    macro = parse(macros[name])
    if start[1] and macro.repeats != 1:
        raise DiceError(f"The repeats are given twice: {name} already rolls {macro.repeats} times.")
    repeats = f"{start[1]}#" if start[1] else ""
    following = fold(text[end:]).lstrip()
    body = _body(macro, bracketed=following.startswith(("*", "/")))
    # Without a space, a comparison would become the threshold of an explosion before it.
    joined = repeats + body + " " * bool(re.match(COMPARISON, following))
    try:
        _refuse_later_names(joined + text[end:], len(joined), names, macros)
        return _merged(macro, parse(joined + text[end:])), name
    except DiceError as error:
        raise error.offering(checked(_merged(macro, parse(fix)) for fix in error.fixes)) from None


def _body(macro: Expression, bracketed: bool) -> str:
    text = Echo().node(macro.body)
    return f"({text})" if bracketed and isinstance(macro.body, Chain) else text


def _merged(macro: Expression, typed: Expression) -> str:
    """What was typed, with the macro's repeats, label and test. A typed test replaces the macro's."""
    tree = replace(typed, target=typed.target or macro.target, repeats=max(typed.repeats, macro.repeats))
    label = f"{macro.label} {typed.label}".strip()
    return f"{echo(tree)} # {label}" if label else echo(tree)


def _refuse_word_before_name(text: str, names: MacroNames, macros: Mapping[str, str]) -> None:
    if (word := _WORD_BEFORE.match(fold(text))) and names.at(text, word.end()):
        rest = text[word.end() :]
        meant = f"{word['count']}#{rest}" if word["count"] else f"{rest} {word['word']}"
        raise DiceError(f"With a macro, write {meant}.").offering(checked([expand(meant, macros)[0]]))


def _refuse_later_names(text: str, start: int, names: MacroNames, macros: Mapping[str, str]) -> None:
    words = _ENCLOSED.sub(lambda found: "□" * len(found[0]), fold(text))
    label = words.find("#", start)
    for join in _JOIN.finditer(words, start, len(words) if label < 0 else label):
        if not (found := names.at(text, join.end())) or is_notation(text[join.end() :]):
            continue
        name, end = found
        sign = _SIGNS.get(join[1], join[1])
        body = _body(parse(macros[name]), bracketed=sign != "+")
        fix = f"{text[: join.start()]}{sign}{text[join.end(1) : join.end()]}{body}{text[end:]}"
        raise DiceError(
            f"A macro's name goes first, as in {name}+d4. For separate rolls, put a ; between them.",
            point_at(text, join.end()),
        ).offering(checked([fix]))
