"""How two linear pictures differ."""

from dataclasses import dataclass
from pathlib import Path

import mitsuba as mi
import numpy as np

from common.picture_files import Picture

BLOCK = 4
DARK_FLOOR = 0.1  # of the picture's mean, added to a divisor so that noise in black corners does not count
FULL_COLOR_DIFFERENCE = 0.1
PANEL_WIDTH = 512


@dataclass(frozen=True)
class Difference:
    """Relative to the reference."""

    channel_means: list[float]
    worst_block: float


def compare(picture: Picture, reference: Picture) -> Difference:
    means, reference_means = (p.mean(axis=(0, 1), dtype=float) for p in (picture, reference))
    blocks = _relative(block_means(picture), block_means(reference)).ravel()
    channel_means = (means - reference_means) / np.maximum(reference_means, 1e-30)
    return Difference(channel_means.tolist(), float(blocks[np.abs(blocks).argmax()]))


def save_side_by_side(path: Path, picture: Picture, reference: Picture) -> None:
    """The picture, the reference, and where the picture is brighter (red) or darker (blue)."""
    excess = _relative(picture, reference).mean(axis=2) / FULL_COLOR_DIFFERENCE
    heat = np.dstack([np.maximum(excess, 0) ** 2, np.zeros_like(excess), np.minimum(excess, 0) ** 2])
    zoom = max(1, PANEL_WIDTH // picture.shape[1])
    save_png(path, np.hstack([picture, reference, heat]).repeat(zoom, axis=0).repeat(zoom, axis=1))


def save_png(path: Path, picture: Picture) -> None:
    bitmap = mi.Bitmap(picture.astype(np.float32))
    bitmap.convert(mi.Bitmap.PixelFormat.RGB, mi.Struct.Type.UInt8, srgb_gamma=True).write(str(path))


def block_means(picture: Picture, side: int = BLOCK) -> Picture:
    rows, columns = picture.shape[0] // side, picture.shape[1] // side
    blocks = picture[: rows * side, : columns * side].reshape(rows, side, columns, side, 3)
    return np.asarray(blocks.mean(axis=(1, 3)), np.float32)


def _relative(picture: Picture, reference: Picture) -> Picture:
    return np.asarray((picture - reference) / (reference + DARK_FLOOR * reference.mean() + 1e-30), np.float32)
