"""Renders scenes with raykiln and with Mitsuba 3, and compares them.

Fails when a channel's mean is off by more than 1 % in a scene for which both have the same model.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from common.errors import exit_with
from common.picture_files import save_picture
from common.raykiln import ROOT, Raykiln, add_raykiln_options
from common.table import print_table
from judge import pictures
from judge.renderers import render_with_mitsuba, render_with_raykiln, with_settings
from judge.scene_file import MissingDataError, read_scene
from judge.translate import model_differences

SCENES = ROOT / "tests/mitsuba"
MEAN_LIMIT = 0.01
DISAGREE = "DISAGREE"


def image_size(text: str) -> list[int]:
    if not re.fullmatch(r"\d+x\d+", text) or min(size := [int(n) for n in text.split("x")]) < pictures.BLOCK:
        raise argparse.ArgumentTypeError(f"expected WxH, each at least {pictures.BLOCK}")
    return size


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/judge", description=__doc__)
    parser.add_argument("scenes", nargs="*", type=Path, metavar="SCENE", help="default: all under tests/mitsuba")
    add_raykiln_options(parser)
    parser.add_argument("--size", type=image_size, default="64x48", metavar="WxH", help="default %(default)s")
    parser.add_argument("--spp", type=int, default=8192, metavar="N", help="for both; default %(default)s")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="write raykiln, Mitsuba and their difference")
    parser.add_argument("--update", action="store_true", help="store Mitsuba's renders of tests/mitsuba/*.json")
    return parser.parse_args()


def judge(path: Path, raykiln: Raykiln, options: argparse.Namespace) -> list[str]:
    """The scene's row of the table."""
    print(f"rendering {path.stem}", file=sys.stderr)
    try:
        scene = with_settings(read_scene(path), options.size, options.spp)
    except MissingDataError as error:
        return [path.stem, "", "", "", "", f"skipped: {error}"]
    picture = render_with_raykiln(scene, raykiln)  # first, because it explains what is wrong with a scene
    reference = render_with_mitsuba(scene, raykiln.folder)
    if options.update and path.resolve().parent == SCENES:
        save_picture(path.with_suffix(".pfm"), reference)
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)
        pictures.save_side_by_side(options.pictures / f"{path.stem}.png", picture, reference)

    difference = pictures.compare(picture, reference)
    if reasons := model_differences(scene):
        verdict = f"models differ: {', '.join(reasons)}"
    else:
        verdict = "agree" if all(abs(mean) <= MEAN_LIMIT for mean in difference.channel_means) else DISAGREE
    means = [f"{mean:+.2%}" for mean in difference.channel_means]
    return [path.stem, *means, f"{difference.worst_block:+.1%}", verdict]


def main() -> int:
    options = parse_arguments()
    scenes = options.scenes or sorted(SCENES.rglob("*.json"), key=lambda path: (path.parent, path.name))
    with tempfile.TemporaryDirectory() as folder:
        raykiln = Raykiln(options.raykiln, options.device, Path(folder))
        rows = [judge(path, raykiln, options) for path in scenes]
    print_table(["Scene", "Red", "Green", "Blue", "Worst block", "Verdict"], rows)
    return int(any(row[-1] == DISAGREE for row in rows))


exit_with(main)
