"""`/check`, `/sense` and `/notice`."""

from bot.features.checks.check import Check, suggest_skill, suggest_what
from bot.features.checks.senses import Notice, Sense, Sensed
from cogs.common import Difficulty, Number, a_character
from cogs.roll_commands import Call, roll_command

GROUP = "The party's best rolls for everyone"


@roll_command(
    "Test a characteristic or a skill on d20",
    Call("GM: ask for a check"),
    what=("A characteristic or a skill", suggest_what),
    difficulty="The Difficulty Factor (DF); a score that reaches it needs no roll",
    score="Roll against this number, not the sheet",
    skill=("A skill that adds Rank, if the character has it", suggest_skill),
    force_roll="Roll even if the score reaches the DF",
)
def check(
    what: str,
    difficulty: Difficulty | None = None,
    score: Number | None = None,
    skill: str | None = None,
    force_roll: bool = False,
    secret: bool = False,
) -> Check:
    return Check(what, difficulty, score, skill, force_roll, secret=secret)


@roll_command(
    "Sense danger or thoughts; only the GM sees the result",
    Call(
        "GM: ask for a premonition or ESP",
        without=("group",),
        required=("character",),
        options={"character": a_character("Who has Supernatural Senses")},
    ),
    kind="Danger (premonition) or thoughts (ESP)",
    group=GROUP,
)
def sense(kind: Sensed, group: bool = False) -> Sense:
    return Sense(kind, group=group)


@roll_command(
    "Try to spot something; only the GM sees the result",
    Call(
        "GM: ask for a roll to notice something",
        without=("group",),
        options={"character": a_character("Whom to ask; the party's best if left out")},
    ),
    group=GROUP,
)
def notice(group: bool = False) -> Notice:
    return Notice(group=group)
