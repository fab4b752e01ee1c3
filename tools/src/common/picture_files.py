"""Linear pictures as arrays, top row first, and their PFM files."""

from array import array
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from common.pfm import Pfm, read_pfm, write_pfm

Picture = NDArray[np.float32]


def load_picture(path: Path) -> Picture:
    image = read_pfm(path)
    return np.array(image.values, np.float32).reshape(image.height, image.width, 3)[::-1]


def save_picture(path: Path, picture: Picture) -> None:
    write_pfm(path, Pfm(picture.shape[1], picture.shape[0], array("f", picture[::-1].tobytes())))
