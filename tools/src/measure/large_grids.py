"""A file of each format of dense grids, with any number of samples in slices of 200x200."""

import random
import struct
from collections.abc import Callable

from measure.large_files import Pieces

SIDE = 200


def _depth(count: int) -> int:
    return count // SIDE**2


def _slices(count: int, written: Callable[[list[int]], str | bytes]) -> Pieces:
    """One slice of random values over and over."""
    piece = written(random.Random(1).choices(range(1, 1000), k=SIDE**2))
    return (piece for _ in range(_depth(count)))


def _binary(count: int, code: str) -> Pieces:
    return _slices(count, lambda values: struct.pack(f"<{len(values)}{code}", *values))


def _text(count: int, form: str) -> Pieces:
    return _slices(count, lambda values: (form * 5 + "\n") * (len(values) // 5) % tuple(values))


def mitsuba(count: int) -> Pieces:
    yield b"VOL\3" + struct.pack("<5i6f", 1, SIDE, SIDE, _depth(count), 1, 0, 0, 0, 1, 1, 1)
    yield from _binary(count, "f")


def mrc(count: int) -> Pieces:
    yield struct.pack("<4i48x3i948x", SIDE, SIDE, _depth(count), 2, 1, 2, 3)
    yield from _binary(count, "f")


def nrrd(count: int) -> Pieces:
    yield f"NRRD0004\ntype: short\ndimension: 3\nsizes: {SIDE} {SIDE} {_depth(count)}\n"
    yield "endian: little\nencoding: raw\n\n"
    yield from _binary(count, "h")


def nifti(count: int) -> Pieces:
    yield struct.pack("<i36x4h22xh272x8s", 348, 3, SIDE, SIDE, _depth(count), 4, b"n+1")
    yield from _binary(count, "h")


def cube(count: int) -> Pieces:
    yield f"a\nb\n0 0 0 0\n{_depth(count)} 1 0 0\n{SIDE} 0 1 0\n{SIDE} 0 0 1\n"
    yield from _text(count, "%13.5E")


def chgcar(count: int) -> Pieces:
    yield f"a\n1\n9 0 0\n0 9 0\n0 0 9\nH\n1\nDirect\n0 0 0\n\n{SIDE} {SIDE} {_depth(count)}\n"
    yield from _text(count, "%18.10E")
