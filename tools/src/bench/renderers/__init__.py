"""One module for each renderer. Its `load` takes a Job, and gives a Renderer."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol


@dataclass(frozen=True)
class Job:
    renderer: str  # the module's name, then any variant after a hyphen
    scene: Path
    definitions: dict[str, str]  # of the $NAME in a Mitsuba file
    folder: Path  # for the pictures, and for scratch files
    on_gpu: bool
    seeds: int  # how many pictures follow the first, which has one sample
    seconds: float  # for each of those
    raykiln: Path
    device: str | None
    equal_time: bool = False  # one picture, through a box filter, that takes just those seconds


@dataclass(frozen=True)
class Timing:
    spp: float  # as rendered, which may be more than was asked for
    seconds: float  # without loading, building and compiling
    rays: float | None = None


@dataclass(frozen=True)
class Outcome:
    version: str
    first_picture_seconds: float
    peak_bytes: int
    timings: list[Timing]  # by seed


class Renderer(Protocol):
    version: str
    spp_step: int  # its sampler is at its best on powers of this

    def render(self, spp: int, seed: int, picture: Path) -> Timing: ...

    def render_for(self, seconds: float, picture: Path) -> Timing:
        """Training and photons count as render time. It follows a `render`, which has built and compiled."""


def picture_path(folder: Path, seed: int) -> Path:
    return folder / f"seed-{seed}.pfm"
