"""Whether a table's dice look fair."""

from collections import Counter
from statistics import NormalDist

from bot.model.jobs import Report, StatsJob, Upload
from bot.model.messages import Page, Tone
from bot.model.phrases import lines, small
from bot.model.text import count
from bot.reports import chart
from bot.store import database, history

ENOUGH_FOR_EACH_FACE = 5  # below this, the chi-squared test means little
UNUSUAL = 0.01


def chance_of_worse(counts: list[int]) -> float:
    """How often fair dice are at least this uneven: chi-squared, by the Wilson-Hilferty approximation."""
    expected, freedom = sum(counts) / len(counts), len(counts) - 1
    statistic = sum((seen - expected) ** 2 for seen in counts) / expected
    spread = 2 / (9 * freedom)
    return 1 - NormalDist(1 - spread, spread**0.5).cdf((statistic / freedom) ** (1 / 3))


def _verdict(counts: list[int]) -> tuple[str, Tone]:
    needed = ENOUGH_FOR_EACH_FACE * len(counts)
    if sum(counts) < needed:
        return f"**Too few to tell.** It takes {needed} rolls; until then, lumps are normal.", Tone.PENDING
    chance = chance_of_worse(counts)
    if chance >= UNUSUAL:
        return (
            f"**Not rigged, by the look of it.** Fair dice are this uneven {chance:.0%} of the time.",
            Tone.GOOD,
        )
    return "**Unusual.** Fair dice are this uneven less than once in 100. See if it lasts.", Tone.BAD


async def report(job: StatsJob) -> Report:
    seen: Counter[tuple[int, int]] = Counter()
    async with database.reading(job.database) as reader:
        async for faces in history.faces(reader, job.game, job.rooms):
            seen.update(zip(faces[::2], faces[1::2], strict=True))
    by_die: Counter[int] = Counter()
    for (sides, _), number in seen.items():
        by_die[sides] += number
    sides = job.sides or max(by_die, key=by_die.__getitem__, default=20)
    if not by_die[sides]:
        return Report(Page(f"The table has seen no d{sides} rolled yet. Secret dice are not counted."))

    counts = [seen[sides, face] for face in range(1, sides + 1)]
    total, expected = by_die[sides], by_die[sides] / sides
    mean = sum(face * number for face, number in enumerate(counts, 1)) / total
    verdict, tone = _verdict(counts)
    others = ", ".join(f"d{other}" for other in sorted(by_die) if other != sides)
    text = lines(
        verdict,
        f"{count(total, 'roll')} of d{sides} · average {mean:.2f}, expected {(sides + 1) / 2:g}",
        small("Only dice that the table saw." + f" Also rolled: {others}." * bool(others)),
    )
    bars = [chart.Bar(str(face), number) for face, number in enumerate(counts, 1)]
    png = chart.bars(
        f"Faces of d{sides}; the line is a fair share", bars, lambda value: f"{value:,g}", expected
    )
    alt = (
        f"Bar chart of {count(total, 'roll')} of d{sides}. Each face came up "
        f"{min(counts):,} to {max(counts):,} times, against {expected:,.1f} expected."
    )
    return Report(Page(text, tone), (Upload("stats.png", png, alt),))
