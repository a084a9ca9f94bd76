"""Odds in words, for Discord and the terminal alike."""

from fractions import Fraction

from bot.dice import Odds


def percent(chance: Fraction) -> str:
    """Never rounds what is merely likely up to a certainty, nor what is rare down to nothing."""
    if 0 < chance < Fraction(1, 10_000):
        return "under 0.01%"
    if 0 < 1 - chance < Fraction(1, 10_000):
        return "over 99.99%"
    return f"{_trimmed(100 * chance)}%"


def _trimmed(number: Fraction) -> str:
    whole, hundredths = divmod(abs(round(number * 100)), 100)
    return f"{'-' * (round(number * 100) < 0)}{whole:,}.{hundredths:02}".rstrip("0").rstrip(".")


def summary(odds: Odds) -> list[str]:
    facts = [] if odds.chance is None else [f"Passes {percent(odds.chance)} of the time"]
    facts.append(f"Mean {_trimmed(odds.mean)} · from {odds.low:,} to {odds.high:,}")
    if odds.cut:
        facts.append(
            f"Explosions are followed {odds.depth} deep; the tail cut off has a chance of {percent(odds.cut)}"
        )
    return facts
