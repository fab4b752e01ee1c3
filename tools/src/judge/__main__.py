"""Hands Mitsuba scenes to raykiln and to Mitsuba 3, and compares the pictures.

Fails when the mean is off by more than 2 %, or any channel of one of 6x6 blocks by more than 5 %.
"""

import argparse
import math
import sys
import tempfile
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

from common.errors import ToolError, exit_with
from common.mitsuba_file import MitsubaFile
from common.picture_files import Picture, load_picture, save_picture
from common.raykiln import ROOT, Raykiln, add_raykiln_options, definition_flags
from common.table import print_table
from judge import pictures

SCENES = ROOT / "tests/mitsuba"
MEAN_LIMIT, BLOCK_LIMIT = 0.02, 0.05
SAMPLES_PER_PASS = 1024  # a square, as the stratified samplers need
AGREE = "agree"


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("expected 1 or more")
    return int(text)


def definition(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError("expected NAME=VALUE")
    return name, value


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/judge", description=__doc__)
    add = parser.add_argument
    add("scenes", nargs="*", type=Path, metavar="SCENE", help="default: those stored in tests/mitsuba")
    add_raykiln_options(parser)
    add("-D", type=definition, action="append", default=[], dest="definitions", metavar="NAME=VALUE", help="for both")
    add("--width", type=positive, default=96, metavar="N", help="wider pictures are scaled down; default %(default)s")
    add("--spp", type=positive, default=8192, metavar="N", help="for both; default %(default)s")
    add("--pictures", type=Path, metavar="FOLDER", help="write raykiln, Mitsuba and their difference")
    add("--update", action="store_true", help="store Mitsuba's picture beside each scene, as NAME.pfm")
    return parser.parse_args()


def load_in_mitsuba(path: Path, definitions: dict[str, str], widest: int) -> Any:
    file = MitsubaFile(path, definitions)
    for film in file.plugins("Film"):
        width, height = film.get("width", 768), film.get("height", 576)
        if width > widest:  # with the height rounded up, both renderers keep the view's width
            film["width"], film["height"] = widest, math.ceil(height * widest / width)
    return file.load()


def render_with_mitsuba(scene: Any, spp: int) -> Picture:
    passes = math.ceil(spp / SAMPLES_PER_PASS)
    total = sum(np.array(mi.render(scene, spp=min(spp, SAMPLES_PER_PASS), seed=seed), float) for seed in range(passes))
    height, width, channels = np.shape(total)
    colors = np.asarray(total / passes, np.float32)[:, :, : 1 if channels < 3 else 3]
    return np.broadcast_to(colors, (height, width, 3))


def judge(path: Path, name: str, raykiln: Raykiln, options: argparse.Namespace) -> list[str]:
    """The figures and the verdict."""
    definitions = dict(options.definitions)
    scene = load_in_mitsuba(path, definitions, options.width)
    width, height = scene.sensors()[0].film().crop_size()
    if min(width, height) < pictures.BLOCKS:
        raise ToolError(f"{width}x{height} is too small to be cut into blocks")
    raykiln.render(path, *definition_flags(definitions), "--size", f"{width}x{height}", "--spp", options.spp)
    picture, reference = load_picture(raykiln.image), render_with_mitsuba(scene, options.spp)
    if options.update:
        save_picture(path.with_suffix(".pfm"), reference)
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)
        pictures.save_side_by_side(options.pictures / f"{name}.png", picture, reference)

    ratios = pictures.compare(picture, reference)
    agrees = abs(ratios.mean - 1) <= MEAN_LIMIT and abs(ratios.worst_block - 1) <= BLOCK_LIMIT
    means = [f"{ratio:.4f}" for ratio in (ratios.mean, *ratios.channel_means)]
    return [*means, f"{ratios.worst_block:.3f}", AGREE if agrees else "DISAGREE"]


def table_row(path: Path, raykiln: Raykiln, options: argparse.Namespace) -> list[str]:
    name = path.resolve().parent.name if path.stem == "scene" else path.stem
    print(f"rendering {name}", file=sys.stderr)
    try:
        return [name, *judge(path, name, raykiln, options)]
    except ToolError as error:
        print(f"error: {error}", file=sys.stderr)
        return [name, *["-"] * 5, "FAILED"]


def main() -> int:
    options = parse_arguments()
    # The vectorised variant would depend on the system's LLVM, and aborts with Debian 12's default one.
    mi.set_variant("scalar_rgb")
    stored = (picture.with_suffix(".xml") for picture in SCENES.rglob("*.pfm"))
    scenes = options.scenes or sorted(filter(Path.exists, stored), key=lambda path: (path.parent, path.name))
    with tempfile.TemporaryDirectory() as folder:
        raykiln = Raykiln(options.raykiln, options.device, Path(folder))
        rows = [table_row(path, raykiln, options) for path in scenes]
    print_table(["Scene", "Ratio of means", "Red", "Green", "Blue", "Worst block", "Verdict"], rows)
    return int(any(row[-1] != AGREE for row in rows))


exit_with(main)
