"""A data set of 100 views with depth, and 200 thumbnails. Each is timed as a whole command, with a warm cache."""

import argparse
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from common.table import print_table
from measure.bench import Bench

VIEWS, THUMBNAILS = 100, 200


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--subject", type=Path, required=True, metavar="FILE", help="the model of the data set")
    parser.add_argument("models", type=Path, nargs="+", help="for the thumbnails; each file must stand alone")


def links_to(models: list[Path], folder: Path) -> list[Path]:
    """Each thumbnail gets a name of its own, so that its file is read anew."""
    links = []
    for number, model in enumerate(islice(cycle(models), THUMBNAILS)):
        links.append(folder / f"{number}-{model.name}")
        links[-1].symlink_to(model.resolve())
    return links


def measure(bench: Bench, options: argparse.Namespace) -> None:
    def warm_seconds(first: Path, *others: object) -> float:
        command = bench.raykiln.command(first, *others)[1:]
        return median([bench.raykiln.run(*command).wall_seconds for _ in range(1 + bench.runs)][1:])

    folder = bench.raykiln.folder
    views = ("--views", VIEWS, "--size", "800x800", "--spp", 64, "--aov", "depth", "-o", folder / "views/###.exr")
    data_set = warm_seconds(options.subject, *views, "--save-cameras", folder / "views/transforms.json")
    thumbnails = warm_seconds(*links_to(options.models, folder), "--size", "256x256", "-o", folder / "{stem}.png")
    rows = [[f"{VIEWS} views, s", f"{data_set:.1f}"], ["Thumbnails a second", f"{THUMBNAILS / thumbnails:.1f}"]]
    print_table(["", ""], rows)
