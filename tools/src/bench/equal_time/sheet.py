"""Pictures in rows and columns, with labels, as one JPEG."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont  # type: ignore[import-not-found, unused-ignore]

from bench.geometry import Values
from common.errors import ToolError
from common.picture_files import Picture

GAP = 4
LINE_HEIGHT = 24
LETTERS_ACROSS = 19  # a picture's width, in heights of the font
LARGEST_FONT = 16
QUALITY = 92


class Panel(NamedTuple):
    picture: Picture | None
    caption: str


def save_sheet(path: Path, titles: list[str], rows: list[list[Panel]]) -> None:
    shapes = [[panel.picture.shape for panel in row if panel.picture is not None] for row in rows]
    if not any(shapes):
        raise ToolError(f"there is no picture for {path}")
    width = max(shape[1] for row in shapes for shape in row)
    heights = [max((shape[0] for shape in row), default=0) for row in shapes]
    lefts = range(0, len(titles) * (width + GAP), width + GAP)
    sheet = Image.new("RGB", (lefts[-1] + width, LINE_HEIGHT * (len(rows) + 1) + sum(heights)), "white")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(min(LARGEST_FONT, width / LETTERS_ACROSS))

    def add_line(texts: list[str], top: int) -> None:
        for left, text in zip(lefts, texts, strict=True):
            draw.text((left + width / 2, top + LINE_HEIGHT / 2), text, "black", font, anchor="mm")

    add_line(titles, 0)
    top = LINE_HEIGHT
    for row, height in zip(rows, heights, strict=True):
        for left, panel in zip(lefts, row, strict=True):
            if panel.picture is not None:
                sheet.paste(Image.fromarray(_srgb(panel.picture)), (left + (width - panel.picture.shape[1]) // 2, top))
        add_line([panel.caption for panel in row], top + height)
        top += height + LINE_HEIGHT
    sheet.save(path, quality=QUALITY, subsampling=0)  # colour at full resolution, or it would hide noise


def _srgb(picture: Picture) -> Values:
    linear = np.clip(picture, 0, 1)
    encoded = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.asarray(np.round(255 * encoded), np.uint8)
