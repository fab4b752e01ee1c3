"""A million atoms of water from a DCD file as balls and sticks, and the surface of 100,000 atoms of a protein.

Bonds are timed as what ball-and-stick adds to the loading of spheres, which includes joining the molecules and making
the sticks. The surface is timed likewise.
"""

import argparse
import math
import random
import struct
from array import array
from itertools import product
from pathlib import Path
from statistics import median

from common.table import print_table
from measure.bench import Bench, image_size, positive_integer

MOLECULES_ALONG_EDGE, SPACING = 70, 3.104  # of water, in ångströms
EDGE = MOLECULES_ALONG_EDGE * SPACING


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--protein", type=Path, metavar="PDB", help="a file with a cell, which is repeated")
    parser.add_argument("--frames", type=positive_integer, default=4, metavar="N", help="to time; default 4")
    parser.add_argument("--size", type=image_size, default="1920x1080", metavar="WxH", help="default 1920x1080")
    parser.add_argument("--spp", type=positive_integer, default=16, metavar="N", help="default 16")


def water_coordinates() -> list["array[float]"]:
    """Molecules on a lattice, each turned at random, and cut by the cell's faces."""
    draw = random.Random(1).random
    axes = [array("f") for _ in range(3)]
    for place in product(range(MOLECULES_ALONG_EDGE), repeat=3):
        height, turn = 2 * draw() - 1, math.tau * draw()
        level = math.sqrt(1 - height**2)
        ahead, aside = (level * math.cos(turn), level * math.sin(turn), height), (-math.sin(turn), math.cos(turn), 0)
        for values, index, forward, sideways in zip(axes, place, ahead, aside, strict=True):
            oxygen = index * SPACING + 0.3 * draw()
            between = oxygen + 0.586 * forward
            values.extend((oxygen, (between + 0.757 * sideways) % EDGE, (between - 0.757 * sideways) % EDGE))
    return axes


def write_water(path: Path, frames: int) -> Path:
    """The axes change places from frame to frame. A GRO file beside it names the atoms, and states no bonds."""
    axes = water_coordinates()
    with path.with_suffix(".gro").open("w") as names:
        names.write(f"water\n{len(axes[0])}\n")
        for i, (x, y, z) in enumerate(zip(*axes, strict=True)):
            atom = f"{(i // 3 + 1) % 100000:5}SOL  {('OW', 'HW1', 'HW2')[i % 3]:>5}{(i + 1) % 100000:5}"
            names.write(f"{atom}{x / 10:8.3f}{y / 10:8.3f}{z / 10:8.3f}\n")
        names.write(f"{EDGE / 10:10.5f}" * 3 + "\n")
    header = struct.pack("<4s9if10i", b"CORD", frames, 0, 1, *[0] * 6, 1, 1, *[0] * 8, 24)
    records = [header, struct.pack("<i80s", 1, b"water"), struct.pack("<i", len(axes[0]))]
    planes = [values.tobytes() for values in axes]
    for frame in range(frames):
        records += [struct.pack("<6d", EDGE, 90, EDGE, 90, 90, EDGE), *(planes[(frame + i) % 3] for i in range(3))]
    with path.open("wb") as file:
        for record in records:
            file.writelines((size := struct.pack("<i", len(record)), record, size))
    return path


def seconds_added_by(bench: Bench, style: str, file: Path, *flags: object) -> float:
    def load_seconds(name: str) -> float:
        return bench.warm_up(file, *flags, "--orbit", "30,25", "--style", name).seconds("load")

    return median(load_seconds(style) - load_seconds("spheres") for _ in range(bench.runs))


def measure(bench: Bench, options: argparse.Namespace) -> None:
    water = write_water(bench.raykiln.folder / "water.dcd", options.frames)
    rows = [["Bonds and sticks of water, s", f"{seconds_added_by(bench, 'ball-and-stick', water):.2f}"]]
    flags = ("--style", "ball-and-stick", "--frames", "all", "--size", options.size, "--spp", options.spp)
    runs = [bench.raykiln.render(water, *flags, output=water.with_name("####.png")) for _ in range(bench.runs)]
    rows.append(["Frames/s", f"{median(options.frames / run.seconds('total') for run in runs):.3g}"])
    for phase in ("load", "build", "render", "write"):
        rows.append([f"  {phase}, s a frame", f"{median(run.seconds(phase) for run in runs) / options.frames:.3f}"])
    if options.protein:
        atoms = bench.raykiln.run("info", options.protein, "--json").stats["spheres"]
        rows_of_copies = math.ceil(100_000 / atoms / 9)
        seconds = seconds_added_by(bench, "surface:all", options.protein, "--replicate", f"3,3,{rows_of_copies}")
        rows.append([f"Surface of {9 * rows_of_copies * atoms} atoms, s", f"{seconds:.2f}"])
    print_table(["", ""], rows)
