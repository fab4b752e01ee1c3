"""How noisy a renderer's pictures are, and whether they show what the reference shows."""

from typing import NamedTuple

import numpy as np

from common.picture_files import Picture

DARK_FLOOR = 0.1  # of the picture's mean, added to a divisor so that noise in black corners does not count
FIREFLY_SHARE = 0.001

BLOCKS_DOWN = 6
MEAN_LIMIT = 0.015
BLOCK_LIMIT = 0.04
CHANCE_SIGMAS = 6  # about 4 true ones where neighbouring pixels share their samples, as with splats


class Pair:
    """Two pictures that differ by their seeds alone."""

    def __init__(self, first: Picture, second: Picture) -> None:
        self.mean: Picture = np.mean([first, second], axis=0)
        self.variance: Picture = np.var([first, second], axis=0, ddof=1)  # of either picture


class Agreement(NamedTuple):
    agrees: bool
    mean: float  # the worst channel's, relative to the reference
    worst_block: float


def relative_variances(pair: Pair, brightness: Picture) -> tuple[float, float]:
    """With the worst pixels capped, and without. `brightness` must not share samples with the pair."""
    floor = DARK_FLOOR * brightness.mean()
    pixels = (pair.variance / (brightness.astype(float) ** 2 + floor**2)).mean(axis=2)
    return float(np.minimum(pixels, np.quantile(pixels, 1 - FIREFLY_SHARE)).mean()), float(pixels.mean())


def agreement(pair: Pair, reference: Pair) -> Agreement:
    excess, variance = pair.mean - reference.mean, (pair.variance + reference.variance) / 2
    height, width, _ = excess.shape
    side = max(1, min(width, height) // BLOCKS_DOWN)

    whole = [picture.mean(axis=(0, 1), dtype=float) for picture in (excess, variance, reference.mean)]
    blocks = [_block_means(picture, side) for picture in (excess, variance, reference.mean)]
    blocks[2] = blocks[2] + DARK_FLOOR * reference.mean.mean()
    mean_agrees, mean = _within(MEAN_LIMIT, width * height, *whole)
    blocks_agree, worst_block = _within(BLOCK_LIMIT, side**2, *blocks)
    return Agreement(mean_agrees and blocks_agree, mean, worst_block)


def _block_means(picture: Picture, side: int) -> Picture:
    rows, columns = picture.shape[0] // side, picture.shape[1] // side
    blocks = picture[: rows * side, : columns * side].reshape(rows, side, columns, side, 3)
    return np.asarray(blocks.mean(axis=(1, 3)), np.float32)


def _within(limit: float, pixels: int, excess: Picture, variance: Picture, value: Picture) -> tuple[bool, float]:
    """Whether every excess is within the limit plus what chance explains, and the worst one."""
    allowed = limit * value + CHANCE_SIGMAS * np.sqrt(variance / pixels)
    relative = (excess / value).ravel()
    return bool((np.abs(excess) <= allowed).all()), float(relative[np.abs(relative).argmax()])
