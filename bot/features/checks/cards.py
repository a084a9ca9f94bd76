from collections.abc import Sequence

from bot.engine.rolls.mechanic import Outcome, View
from bot.model import phrases
from bot.model.facts import Facts, one_die
from bot.model.messages import Card
from bot.model.phrases import VERDICTS, dotted, lines, small, some, tone
from bot.model.text import bold, escape
from bot.rules.checks import Checked
from bot.rules.sheet import Score


def outcome(name: str, title: str, score: Score | int, checked: Checked, remark: str) -> Outcome:
    """A bare number for `score` is one that was typed, and not taken from the sheet."""
    verdict, dice = VERDICTS[not checked.success], one_die("check", 20, checked.die)

    def view(difficulty: int | None, working: str, numbers: dict[str, int | float]) -> View:
        heading = dotted(bold(name), escape(title), f"DF {difficulty}" if difficulty else "")
        card = Card(
            lines(heading, working, f"**{verdict}**", remark and small(remark)), tone(checked.success)
        )
        return View(card, Facts(dice, numbers | ({"DF": difficulty} if difficulty else {}), verdict))

    if isinstance(score, Score):
        working = phrases.d20_line(checked, phrases.score(score))
        full, masked = (view(df, working, dict(score.parts)) for df in (checked.difficulty, None))
    else:
        full = view(checked.difficulty, phrases.d20_line(checked, str(score)), {"score": score})
        masked = view(None, f"d20 {checked.die}" if checked.die else "No roll needed", {})
    return Outcome(full, full, masked, f"{name}'s {title}", VERDICTS)


def check_remark(lacked_skill: str | None, own_command: str | None) -> str:
    lack = lacked_skill and f"No {escape(lacked_skill)} skill on the sheet, so no Rank is added."
    command = own_command and f"A plain d20 check: `/{own_command}` plays the full rule."
    return " ".join(filter(None, (lack, command)))


def group_remark(without_score: Sequence[str]) -> str:
    return "The party's best rolls for all." + f" No score yet: {some(without_score)}." * bool(without_score)
