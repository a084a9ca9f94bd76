"""Checks, senses and noticing."""

from msgspec import structs

from bot.cards import checks as cards
from bot.cards.parts import VERDICTS, some
from bot.model.records import Character
from bot.model.refusals import Refusal, unknown
from bot.model.requests import Check, Notice, Sense, Sensed
from bot.model.text import bold, escape, match
from bot.play import cast
from bot.play.roller import Lacking, Outcome, Roller, Unclear, missing
from bot.play.turn import Turn
from bot.rules import checks
from bot.rules.rulebook import d20
from bot.rules.sheet import CHARACTERISTICS, Score, Sheet

SENSES = "Supernatural Senses"
OWN_COMMANDS = {SENSES: "sense", "Picklock": "picklock", "Disguise": "disguise", "Pilfer": "pilfer"}


def no_such_check(request: Check, skills: tuple[str, ...] = ()) -> Refusal:
    known = [*(stat.label for stat in CHARACTERISTICS.values()), *d20().skills, *skills]
    remedy = "For another skill, name its characteristic too, as in `what:Strength skill:Swim`."
    return unknown("characteristic or skill", request.what, known, remedy)


def check(roller: Roller, request: Check) -> Outcome:
    remark = ""
    if request.score is not None:
        score = Score((("", request.score),))
    elif request.characteristic:
        skill = request.skill or (request.what if request.what in d20().skills else None)
        skill = skill and (match(skill, roller.sheet.all_skills) or skill)
        score = roller.score(request.characteristic, skill)
        if skill and skill not in roller.sheet.all_skills:
            remark = f"No {escape(skill)} skill on the sheet, so no Rank is added."
        if command := OWN_COMMANDS.get(request.what):
            if remark and request.what in (SENSES, "Picklock"):
                raise Refusal(f"{bold(roller.name)} does not have {request.what}, so cannot try it.")
            remark = f"{remark} A plain d20 check: `/{command}` plays the full rule.".strip()
    elif listed := match(request.what, roller.sheet.all_skills):
        choices = [
            (stat.label, structs.replace(request, what=stat.label, skill=listed))
            for stat in CHARACTERISTICS.values()
        ]
        raise Unclear(f"Which characteristic does {bold(listed)} use here?", choices)
    else:
        raise no_such_check(request, roller.sheet.skills)
    return _checked(roller, request.title, score, request.difficulty, remark, forced=request.force_roll)


def sense(roller: Roller, request: Sense) -> Outcome:
    if SENSES not in roller.sheet.all_skills:
        if not roller.sheet.profession:
            raise Lacking(roller.character, missing(roller.sheet, ("profession", "psychic_talent", "rank")))
        raise Refusal(
            f"{bold(roller.name)} does not have {SENSES}. A Mystic does; anyone else who has them "
            "can list them with `/character set skills:`."
        )
    title = "Premonition" if request.kind is Sensed.danger else "ESP"
    score = roller.score("psychic_talent", SENSES)
    return _checked(roller, title, score, d20().difficulty[request.kind], _group_remark(roller.turn, request))


def notice(roller: Roller, request: Notice) -> Outcome:
    score = roller.score("perception")
    return _checked(roller, "Notice", score, d20().difficulty["notice"], _group_remark(roller.turn, request))


def _checked(
    roller: Roller, title: str, score: Score, difficulty: int | None, remark: str, *, forced: bool = False
) -> Outcome:
    result = checks.check(roller.dice, score.total, difficulty, forced=forced)
    card, masked = (
        cards.check(roller.name, title, score, result, remark, numbers=shown) for shown in (True, False)
    )
    return Outcome(card, masked=masked, subject=f"{roller.name}'s {title}", rulings=VERDICTS)


def _needs(sheet: Sheet, request: Sense | Notice) -> tuple[str, ...]:
    return ("perception",) if isinstance(request, Notice) else sheet.needs("psychic_talent", SENSES)


def _candidates(turn: Turn, request: Sense | Notice) -> list[Character]:
    return [c for c in cast.party(turn) if isinstance(request, Notice) or SENSES in c.sheet.all_skills]


def best_of_party(turn: Turn, request: Sense | Notice) -> Character:
    candidates = _candidates(turn, request)
    if not turn.is_gm:
        own = cast.chosen(turn, None)
        counts = not own.away and (isinstance(request, Notice) or own in candidates)
        if counts and (questions := missing(own.sheet, _needs(own.sheet, request))):
            raise Lacking(own, questions)
    ready = [c for c in candidates if not missing(c.sheet, _needs(c.sheet, request))]
    if not ready:
        what = "a Perception" if isinstance(request, Notice) else f"{SENSES}, Psychic Talent and Rank"
        raise Refusal(f"Nobody in the party has {what} on their sheet. Add that with `/character set`.")
    return max(ready, key=lambda c: c.sheet.score(_needs(c.sheet, request)).total)


def _group_remark(turn: Turn, request: Sense | Notice) -> str:
    if not request.group:
        return ""
    unknowns = [c.name for c in _candidates(turn, request) if missing(c.sheet, _needs(c.sheet, request))]
    return "The party's best rolls for all." + (f" No score yet: {some(unknowns)}." if unknowns else "")
