"""A bar chart that can be read on a phone."""

import io
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 800, 440
LEFT, TOP, RIGHT, BOTTOM = 104, 64, WIDTH - 24, HEIGHT - 56
PAPER, INK, GRID = "#23252b", "#e6e8ee", "#3d414b"
BAR, FADED, MARK = "#6ea8fe", "#5a6070", "#ffc857"


class Bar(NamedTuple):
    label: str
    height: float
    lit: bool = True


def _step(top: float) -> float:
    """A round gap between grid lines, giving five or fewer."""
    magnitude = 10.0 ** math.floor(math.log10(top / 5))
    return next(magnitude * factor for factor in (1, 2, 5, 10) if top / (magnitude * factor) <= 5)


def bars(
    title: str, data: Sequence[Bar], tick: Callable[[float], str], expected: float | None = None
) -> io.BytesIO:
    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(26)
    draw.text((LEFT, 16), title, INK, font)

    highest = max(expected or 0, *(bar.height for bar in data))
    step = _step(highest)
    lines = math.ceil(highest / step - 1e-9)

    def y(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * value / (lines * step)

    for line in range(lines + 1):
        draw.line((LEFT, y(line * step), RIGHT, y(line * step)), GRID, 2)
        draw.text((LEFT - 10, y(line * step)), tick(line * step), INK, font, anchor="rm")

    slot = (RIGHT - LEFT) / len(data)
    widest = max(draw.textlength(bar.label, font) for bar in data)
    every = math.ceil((widest + 18) / slot)
    for index, bar in enumerate(data):
        left, middle = LEFT + index * slot, LEFT + (index + 0.5) * slot
        if bar.height:
            box = (left + slot * 0.1, min(y(bar.height), BOTTOM - 1), left + slot * 0.9, BOTTOM)
            draw.rectangle(box, BAR if bar.lit else FADED)
        if index % every == 0 and widest / 2 <= middle <= WIDTH - widest / 2:
            draw.text((middle, BOTTOM + 12), bar.label, INK, font, anchor="ma")
    if expected is not None:
        draw.line((LEFT, y(expected), RIGHT, y(expected)), MARK, 4)

    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png
