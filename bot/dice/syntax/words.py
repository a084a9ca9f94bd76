"""Finds notation among a person's words: the dice, bonuses and rules that a label may not hide."""

import re

from bot.dice.syntax.cursor import COMPARISON, DIE_LETTER, fold

LETTER = r"[^\W\d_]"
WORD_START = r"(?<![^\W_])"
WORD_END = rf"(?![^\W_]|[-'’]{LETTER})"
ORDINAL = r"[0-9]+(?:st|nd|rd|th)\b"

_EMOJI = re.compile(r"<a?:\w+:[0-9]+>|(?<!\S):\w+:")
# The second start finds "fire2d6" and passes "C3D4".
DICE = re.compile(
    rf"(?:{WORD_START}[0-9]*|(?<={LETTER}{LETTER})[0-9]+)(?:{DIE_LETTER}(?:[0-9]+|%|f\b)|d(?=[({{]))"
)
BEGINS_A_ROLL = re.compile(rf"[-+(\s]*+(?:{DICE.pattern}|\{{|(?!{ORDINAL})[0-9]++(?!\s+{LETTER}))")
# Between digits, - and / are a range or a fraction ("1/2 on a save"), not arithmetic.
BONUS = re.compile(
    rf"(?:[+*]|(?<![0-9])[-/]|{COMPARISON})[\s(]*+(?!{ORDINAL})(?:\.?\d|[¼½¾{{]|d[0-9%]|df\b)|\{{"
)
ADVANTAGE = re.compile(
    rf"(?<!{LETTER})(?<!{LETTER}[-'’])(?P<lead>(?:with|at|w/)\s*(?:an?\s+)?)?"
    rf"(?P<word>(?:dis-?)?adv(?:[ae]n?t[ae]?ged?(?!\s+of\b)|\.)?|disad|dis){WORD_END}"
)
_DENIED = re.compile(r"\b(?:no|not|without|w/o)\s+$")
_OWNED = re.compile(r"\b(?:the|my|your|his|her|its|our|their)\s+$")

_NUMBER_WORDS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS, 1)}
_NUMBER = rf"(?:[0-9]+|{'|'.join(NUMBERS)})"
_HIGH, _LOW = "high(?:est|er)?|best|top|largest", "low(?:est|er)?|worst|bottom|smallest"
# "drop the high guard" is no rule, so a bare "high" or "best" needs a number or the end of the phrase.
_END = rf"(?:(?:highest|lowest|(?:{_HIGH}|{_LOW})(?=\s*(?:$|[,.;)]|{_NUMBER}\b|di[ec]|roll))))"
_OF_DICE = r"(?:\s+(?:dice|die|rolls?))?"
_CHOICE = rf"(?:the\s+)?(?:{_NUMBER}\s+)?{_END}(?:\s*{_NUMBER}(?!\s+times))?{_OF_DICE}"
_REROLL = r"re-?roll(?:ing)?\s*(?:(?:all|any|on)\s+)?"
_OURS = "k[hl]?|[dp][hl]|min?|max?|tl?|f|i?e|ir|r[or]?"
_THEIRS = "c[sf]|d[sf]|sf|ms|km|ra|rk|xo|g[bw]"
_THRESHOLD = rf"{COMPARISON}?[0-9]+"


def _phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"{WORD_START}(?:{pattern}){WORD_END}")


# Each rule in words, and its notation. {n} is the number in it, {end} is h or l, {last} is its
# last word, and {text} is all of it.
_RULES: list[tuple[re.Pattern[str], tuple[str, ...]]] = [
    (_phrase(rf"(?:drop(?:ping)?|discard|remove|ignore|minus|without|no)[-\s]*{_CHOICE}"), ("d{end}{n}",)),
    (_phrase(rf"(?:keep(?:ing)?|tak(?:e|ing)|use|pick)[-\s]*{_CHOICE}"), ("k{end}{n}",)),
    (_phrase(rf"(?:{_HIGH}|{_LOW})\s*{_NUMBER}|(?:highest|lowest|^best|^worst)(?=\W*$)"), ("k{end}{n}",)),
    (_phrase(rf"keep\s*(?:[0-9]+|{_NUMBER}(?=\W*$))"), ("kh{n}",)),
    (_phrase(rf"drop\s*(?:[0-9]+|{_NUMBER}(?=\W*$))"), ("dl{n}",)),
    (_phrase(rf"{_REROLL}(?:1|one)'?s?\s*(?:and|or|[&,/])\s*(?:2|two)'?s?"), ("ro<=2", "rr<=2")),
    (_phrase(rf"{_REROLL}(?:[0-9]+|one|two)'?s?\s+once"), ("ro{n}",)),
    (_phrase(rf"{_REROLL}(?:[0-9]+|one|two)'?s?"), ("ro{n}", "rr{n}")),
    (_phrase(r"explod(?:e|es|ing)\s+(?:on\s+)?[0-9]+'?s?"), ("!{n}",)),
    (_phrase(rf"(?:^explodes?|exploding){_OF_DICE}(?=\s*(?:$|[,.;)]))|^i?e(?=\s*$|\s+\D)"), ("!",)),
    (_phrase(r"min(?:imum)?\s+[0-9]+"), ("mi{n}",)),
    (_phrase(r"max(?:imum)?\s+[0-9]+"), ("ma{n}",)),
    (_phrase(rf"(?:plus|add|bonus(?: of)?)\s*[0-9]+|plus\s+{_NUMBER}|^and\s+[0-9]+(?=\W*$)"), ("+{n}",)),
    (_phrase(rf"(?:minus|subtract|less)\s*{_NUMBER}"), ("-{n}",)),
    (_phrase(rf"^plus\s+(?:my\s+)?{LETTER}+(?=\W*$)"), ("+{{{last}}}",)),
    (_phrase(rf"^minus\s+(?:my\s+)?{LETTER}+(?=\W*$)"), ("-{{{last}}}",)),
    (_phrase(rf"(?:times|multiplied\s+by)\s*{_NUMBER}"), ("*{n}",)),
    (_phrase(rf"divided?\s+by\s*{_NUMBER}"), ("/{n}",)),
    (_phrase(r"doubled|^double(?=\W*$)"), ("*2",)),
    (_phrase(r"halved(?!\s+(?:on|if))|^half(?: damage)?(?=\W*$)"), ("/2",)),
    (_phrase(rf"{_NUMBER}\s+times|repeat\s*{_NUMBER}"), ("{n}#",)),
    (_phrase(r"(?:^|roll(?:ed)? )twice(?=\W*$)"), ("2#",)),
    (_phrase(r"x\s*[0-9]+|[0-9]+x"), ("*{n}", "{n}#")),
    (_phrase(r"(?:k[hl]|d[hl]|^k|^p[hl])(?=\s*$|\s+[^\d\s]|[^\w\s])"), ("{text}1",)),
    (_phrase(r"(?:k[hl]|d[hl])\s*[0-9]+|^(?:k|p[hl]|i?e|ir|r[or]?|tl?|mi|ma)\s+[0-9]+"), ("{text}",)),
    (_phrase(r"^r[or]?(?=\W*$)"), ("{text}1",)),
    (_phrase(rf"(?:(?:{_OURS}){_THRESHOLD}|k[hl]|d[hl])++!*"), ("{text}",)),
    # Other bots' modifiers, which have no notation here.
    (_phrase(rf"(?:{_OURS}|{_THEIRS}){_THRESHOLD}(?:[a-z!]{{1,3}}+(?:{_THRESHOLD})?)*+"), ()),
    (_phrase(r"^(?:b[0-9]+|s[ad]?|c[sf]|xo?|u[ol]?)(?=\W*$)"), ()),
]
_FIRST_NUMBER = re.compile(rf"[0-9]+|\b(?:{'|'.join(NUMBERS)})")
_LOW_END = re.compile(_LOW)


def searchable(typed: str) -> str:
    """`typed`, folded, with the names of emoji covered. Every character keeps its place."""
    return _EMOJI.sub(lambda emoji: "□" * len(emoji[0]), fold(typed))


def advantages(words: str) -> list[re.Match[str]]:
    """Each word that asks for advantage or disadvantage. "no adv" and "take advantage of" do not."""
    return [
        found
        for found in ADVANTAGE.finditer(words)
        if not _DENIED.search(words, 0, found.start())
        and not (found["word"] == "advantage" and _OWNED.search(words, 0, found.start()))
    ]


def find_rule(words: str) -> tuple[re.Match[str], list[str]] | None:
    """The first rule that is written in `words`, and the notation for each thing it could mean."""
    rules = [(found, forms) for pattern, forms in _RULES if (found := pattern.search(words))]
    if not rules:
        return None
    found, forms = min(rules, key=lambda rule: rule[0].start())
    number = digits[0] if (digits := _FIRST_NUMBER.search(found[0])) else "1"
    parts = {
        "n": NUMBERS.get(number, number),
        "end": "l" if _LOW_END.search(found[0]) else "h",
        "last": found[0].split()[-1],
        "text": "".join(found[0].split()),
    }
    return found, [form.format_map(parts) for form in forms]


def only_words(words: str) -> bool:
    return not (DICE.search(words) or BONUS.search(words) or advantages(words) or find_rule(words))


def is_label(text: str) -> bool:
    """Whether `text`, up to any #, is free of dice, bonuses and rules."""
    return only_words(searchable(text.partition("#")[0]))
