"""A device under measurement: warming it up, sizing work for it, and repeating runs fairly."""

import argparse
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from common.raykiln import ROOT, Raykiln, Run

T = TypeVar("T")

ROOM = ROOT / "scenes/room.json"
SMALLPT = ROOT / "scenes/smallpt.json"


class Size(NamedTuple):
    width: int
    height: int

    @property
    def pixels(self) -> int:
        return self.width * self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


def image_size(text: str) -> Size:
    if not re.fullmatch(r"[1-9]\d*x[1-9]\d*", text):
        raise argparse.ArgumentTypeError("expected WxH")
    return Size(*map(int, text.split("x")))


def positive_integer(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("expected 1 or more")
    return int(text)


class Bench:
    def __init__(self, raykiln: Raykiln, runs: int) -> None:
        self.raykiln = raykiln
        self.runs = runs
        self.device_name: str = self.warm_up(ROOM).stats["devices"][0]
        self.is_gpu = any(d["name"] == self.device_name and d["type"] == "gpu" for d in raykiln.devices())

    def warm_up(self, scene: Path, *flags: object) -> Run:
        """Leaves the scene's kernels in the cache."""
        return self.raykiln.render(scene, *flags, "--size", "64x48", "--spp", 1)

    def samples_for(self, seconds: float, size: Size, scene: Path, *flags: object) -> int:
        """The samples a pixel that take about this long, judged by short renders of a smaller picture."""
        shrink = max(1.0, math.sqrt(size.pixels / (1e6 if self.is_gpu else 2e4)))
        probe = Size(math.ceil(size.width / shrink), math.ceil(size.height / shrink))
        self.warm_up(scene, *flags)
        spp = 1
        while (run := self.raykiln.render(scene, *flags, "--size", probe, "--spp", spp)).seconds("render") < 0.1:
            spp *= max(2, min(256, round(0.15 / run.seconds("render"))))
        return math.ceil(seconds * run.paths_per_second / size.pixels)

    def interleave(self, *trials: Callable[[], T]) -> list[list[T]]:
        """Each trial's results. They take turns, so that a machine that speeds up or slows down affects all alike."""
        rounds = [[trial() for trial in trials] for _ in range(self.runs)]
        return [list(results) for results in zip(*rounds, strict=True)]
