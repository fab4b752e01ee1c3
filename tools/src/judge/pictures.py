"""How two linear pictures differ."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

from common.picture_files import Picture

BLOCKS = 6  # along each side
DARK_FLOOR = 0.02  # of the picture's mean; nothing is divided by less, so that noise in black corners does not count
FULL_COLOR_DIFFERENCE = 0.1
PANEL_WIDTH = 512


@dataclass(frozen=True)
class Difference:
    """Ratios to the reference."""

    mean: float
    channel_means: list[float]
    worst_block: float  # of any channel


def compare(picture: Picture, reference: Picture) -> Difference:
    means, reference_means = (p.mean(axis=(0, 1), dtype=float) for p in (picture, reference))
    blocks = _excess(_grid(picture), _grid(reference)).ravel()
    return Difference(
        1 + float(_excess(means.mean(), reference_means.mean())),
        (1 + _excess(means, reference_means)).tolist(),
        1 + float(blocks[np.abs(blocks).argmax()]),
    )


def save_side_by_side(path: Path, picture: Picture, reference: Picture) -> None:
    """The picture, the reference, and where the picture is brighter (red) or darker (blue)."""
    excess = _excess(picture, reference).mean(axis=2) / FULL_COLOR_DIFFERENCE
    heat = np.dstack([np.maximum(excess, 0) ** 2, np.zeros_like(excess), np.minimum(excess, 0) ** 2])
    zoom = max(1, PANEL_WIDTH // picture.shape[1])
    save_png(path, np.hstack([picture, reference, heat]).repeat(zoom, axis=0).repeat(zoom, axis=1))


def save_png(path: Path, picture: Picture) -> None:
    bitmap = mi.Bitmap(picture.astype(np.float32))
    bitmap.convert(mi.Bitmap.PixelFormat.RGB, mi.Struct.Type.UInt8, srgb_gamma=True).write(str(path))


def _grid(picture: Picture) -> Any:
    """The mean colour of each block."""
    strips = np.array_split(picture, BLOCKS)
    return np.array([[block.mean(axis=(0, 1)) for block in np.array_split(strip, BLOCKS, axis=1)] for strip in strips])


def _excess(value: Any, reference: Any) -> Any:
    return (value - reference) / np.maximum(reference, DARK_FLOOR * reference.mean() + 1e-30)
