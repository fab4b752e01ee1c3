"""Paths a second under each schedule, and how near `auto` comes to the best.

A build with -DCMAKE_CXX_FLAGS=-DRAYKILN_COUNT_LANES gives the shares of useful lanes instead, among those that trace
and shade a segment and among those that visit a node of the BVH.
"""

import argparse
import shlex
from functools import partial
from pathlib import Path
from statistics import median

from common.raykiln import ROOT, Run
from common.table import print_table
from measure.bench import Bench, Size, image_size

SCHEDULES = ("tiled", "persistent", "wavefront")
OWN_SCENES = ("room", "smallpt", "marbles", "cornell")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenes", nargs="*", metavar="'SCENE FLAGS'", help="further scenes, without --size and --spp")
    parser.add_argument("--size", type=image_size, metavar="WxH", help="default 320x180 on a CPU, 1280x720 on a GPU")
    parser.add_argument("--seconds", type=float, default=1, help="of each render under auto; default 1")


def lane_use(run: Run) -> str:
    return ", ".join(f"{share:.0%} of {stage}" for stage, share in run.stats["lane_use"].items())


def compare(bench: Bench, size: Size, seconds: float, scene: Path, *flags: str) -> list[str]:
    chosen = bench.warm_up(scene, *flags).stats["schedule"]
    spp = bench.samples_for(seconds, size, scene, *flags)
    render = partial(bench.raykiln.render, scene, *flags, "--size", size, "--spp", spp, "--schedule")
    runs = bench.interleave(*(partial(render, schedule) for schedule in SCHEDULES))
    if "lane_use" in runs[0][0].stats:
        return [scene.name, *(lane_use(repeats[0]) for repeats in runs), chosen]
    rates = [median(run.paths_per_second for run in repeats) for repeats in runs]
    share = rates[SCHEDULES.index(chosen)] / max(rates)
    return [scene.name, *(f"{rate / 1e6:.2f} M/s" for rate in rates), f"{chosen}, {share:.0%} of the best"]


def measure(bench: Bench, options: argparse.Namespace) -> None:
    size = options.size or (Size(1280, 720) if bench.is_gpu else Size(320, 180))
    cases = [[str(ROOT / f"scenes/{name}.json")] for name in OWN_SCENES] + list(map(shlex.split, options.scenes))
    rows = [compare(bench, size, options.seconds, Path(scene), *flags) for scene, *flags in cases]
    print_table([f"Scene at {size}", *SCHEDULES, "auto"], rows)
