"""Colour PFM images."""

import sys
from array import array
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Pfm:
    width: int
    height: int
    values: "array[float]"  # RGB, bottom row first


def read_pfm(path: Path) -> Pfm:
    _, size, scale, data = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    values = array("f", data)
    if (float(scale) < 0) != (sys.byteorder == "little"):
        values.byteswap()
    return Pfm(width, height, values)


def write_pfm(path: Path, image: Pfm) -> None:
    scale = -1.0 if sys.byteorder == "little" else 1.0
    path.write_bytes(f"PF\n{image.width} {image.height}\n{scale}\n".encode() + image.values.tobytes())
