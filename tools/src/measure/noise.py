"""Time to equal noise, of the defaults against plain path tracing.

The cost of a method is its render time times its relative variance: the variance between two seeds, divided by the
squared value of the pixel plus 0.01. That value comes from the cleaner renders, or a firefly would hide itself.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median

from common.pfm import read_pfm
from common.table import print_table
from measure import scenes
from measure.bench import ROOM, SMALLPT, Bench, image_size

PLAIN = ("--light-sampling", "off", "--sampler", "independent")
DARK_FLOOR = 0.01


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--env", type=Path, metavar="MAP", help="also measure diffuse spheres under this map")
    parser.add_argument("--size", type=image_size, metavar="WxH", help="default: each scene's own")


class Method:
    """Renders with a new seed each time, and keeps the pictures."""

    def __init__(self, bench: Bench, scene: Path, *flags: object) -> None:
        bench.warm_up(scene, *flags)
        self._raykiln, self._scene, self._flags = bench.raykiln, scene, flags
        self.pictures: list[Sequence[float]] = []

    def render(self, *flags: object) -> float:
        run = self._raykiln.render(self._scene, *self._flags, *flags, "--seed", len(self.pictures))
        self.pictures.append(read_pfm(self._raykiln.image).values)
        return run.seconds("render")

    def relative_variance(self, weights: list[float]) -> float:
        return fmean((a - b) ** 2 / 2 * weight for a, b, weight in zip(*self.pictures[:2], weights, strict=True))


def compare_methods(bench: Bench, scene: Path, flags: list[object]) -> list[str]:
    methods = default, plain = Method(bench, scene), Method(bench, scene, *PLAIN)
    times = bench.interleave(lambda: default.render(*flags), lambda: plain.render(*flags))
    weights = [1 / ((sum(values) / len(values)) ** 2 + DARK_FLOOR) for values in zip(*default.pictures, strict=True)]
    default_variance, plain_variance = (method.relative_variance(weights) for method in methods)
    slowdown = median(ours / theirs for ours, theirs in zip(*times, strict=True))
    seconds = [f"{median(method_times):.3f}" for method_times in times]
    gain = plain_variance / default_variance / slowdown
    return [scene.name, seconds[0], f"{default_variance:.3g}", seconds[1], f"{plain_variance:.3g}", f"{gain:.1f}x"]


def measure(bench: Bench, options: argparse.Namespace) -> None:
    bench.runs = max(2, bench.runs)  # a variance needs two seeds
    paths = [ROOM, SMALLPT]
    if options.env:
        paths.append(scenes.diffuse_spheres(bench.raykiln.folder, options.env))
    flags = ["--size", options.size] if options.size else []
    rows = [compare_methods(bench, scene, flags) for scene in paths]
    print_table(["Scene", "Default s", "Variance", "Plain s", "Variance", "Gain"], rows)
