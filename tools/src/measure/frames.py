"""A trajectory of moving spheres that fill 30 % of a box: reading it, its memory, and frames a second."""

import argparse
import math
import random
from pathlib import Path
from statistics import median

from common.raykiln import Run
from common.table import print_table
from measure.bench import Bench, image_size, positive_integer

RADIUS = 0.5
DISTINCT_FRAMES = 2


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--spheres", type=positive_integer, default=1_000_000, metavar="N", help="default a million")
    parser.add_argument("--frames", type=positive_integer, default=4, metavar="N", help="to time; default 4")
    parser.add_argument("--size", type=image_size, default="1920x1080", metavar="WxH", help="default 1920x1080")
    parser.add_argument("--spp", type=positive_integer, default=16, metavar="N", help="default 16")


def write_trajectory(path: Path, spheres: int, frames: int) -> Path:
    """A LAMMPS dump in which every sphere is somewhere else in the next frame."""
    side = (spheres * 4 / 3 * math.pi * RADIUS**3 / 0.3) ** (1 / 3)
    draw = random.Random(1).random
    head = f"ITEM: NUMBER OF ATOMS\n{spheres}\nITEM: BOX BOUNDS pp pp pp\n" + f"0 {side}\n" * 3
    bodies = [
        "".join(f"{i} {i % 3} {draw() * side:.4f} {draw() * side:.4f} {draw() * side:.4f}\n" for i in range(spheres))
        for _ in range(DISTINCT_FRAMES)
    ]
    with path.open("w") as file:
        for frame in range(frames):
            file.write(f"ITEM: TIMESTEP\n{frame}\n{head}ITEM: ATOMS id type x y z\n{bodies[frame % DISTINCT_FRAMES]}")
    return path


def render_frames(bench: Bench, trajectory: Path, frames: int, *flags: object) -> Run:
    pictures = bench.raykiln.folder / "####.png"
    return bench.raykiln.render(trajectory, "--radius", RADIUS, "--frames", f"0-{frames - 1}", *flags, output=pictures)


def measure(bench: Bench, options: argparse.Namespace) -> None:
    folder, frames = bench.raykiln.folder, options.frames
    # First, because a child's peak counts this process's, which the large trajectory raises.
    long_run = write_trajectory(folder / "long.lammpstrj", max(1, options.spheres // 10), 100)
    short, long = (render_frames(bench, long_run, n, "--size", "160x90", "--spp", 1).peak_bytes for n in (10, 100))
    print(f"With a tenth of the spheres, 10 frames peak at {short >> 20} MiB and 100 frames at {long >> 20} MiB.\n")

    trajectory = write_trajectory(folder / "run.lammpstrj", options.spheres, frames)
    rows = []
    for accel in ("grid", "bvh"):
        bench.warm_up(trajectory, "--radius", RADIUS, "--accel", accel)
        flags = ("--accel", accel, "--size", options.size, "--spp", options.spp)
        runs = [render_frames(bench, trajectory, frames, *flags) for _ in range(bench.runs)]
        phases = [median(run.seconds(phase) / frames for run in runs) for phase in ("load", "build", "render", "write")]
        rate = median(frames / run.seconds("total") for run in runs)
        rows.append([accel, f"{rate:.3g}", *(f"{seconds:.3f}" for seconds in phases)])
    print_table(["Structure", "Frames/s", "Read and style, s a frame", "Build", "Render", "Write"], rows)
