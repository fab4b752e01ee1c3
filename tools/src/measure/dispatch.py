"""The longest dispatch in awkward renders, what short dispatches cost, and whether they change the picture."""

import argparse
import shlex
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from common.raykiln import Run
from common.table import print_table
from measure import scenes
from measure.bench import ROOM, Bench, Size, image_size

TARGETS_MS = (50, 10)
UNSPLIT_MS = 2000
ORDINARY_SIZE = Size(640, 360)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenes", nargs="*", metavar="'SCENE FLAGS'", help="further scenes, without --size and --spp")
    parser.add_argument("--largest", type=image_size, default="7680x4320", metavar="WxH", help="default %(default)s")
    parser.add_argument("--seconds", type=float, help="of each render; default 1.5 on a CPU, 0.5 on a GPU")


@dataclass(frozen=True)
class Case:
    scene: Path
    size: Size
    spp: int
    flags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.scene.name} {self.size}, {self.spp} spp"


@dataclass(frozen=True)
class Result:
    run: Run
    digest: str


def render(bench: Bench, case: Case, target_ms: int) -> Result:
    flags = (*case.flags, "--size", case.size, "--spp", case.spp, "--dispatch-ms", target_ms)
    run = bench.raykiln.render(case.scene, *flags)
    return Result(run, bench.raykiln.image_digest())


def lasting(bench: Bench, seconds: float, scene: Path, size: Size, *flags: str) -> Case:
    return Case(scene, size, bench.samples_for(seconds, size, scene, *flags), flags)


def same_bytes(results: list[Result]) -> str:
    return "yes" if len({result.digest for result in results}) == 1 else "NO"


def longest_dispatches(bench: Bench, case: Case) -> list[str]:
    """One render a target: the limit is on the worst dispatch of all, so a median would only hide things."""
    results = [render(bench, case, target) for target in TARGETS_MS]
    longest = [result.run.longest_dispatch_ms for result in results]
    cells = [f"{ms:.1f} ms, {ms / target:.1f}x" for ms, target in zip(longest, TARGETS_MS, strict=True)]
    return [str(case), *cells, f"{results[0].run.paths_per_second / 1e6:.2f}", same_bytes(results)]


def cost_of_splitting(bench: Bench, case: Case) -> list[str]:
    split, unsplit = bench.interleave(*(partial(render, bench, case, ms) for ms in (TARGETS_MS[0], UNSPLIT_MS)))
    ratio = median(a.run.seconds("render") / b.run.seconds("render") for a, b in zip(split, unsplit, strict=True))
    longest = max(result.run.longest_dispatch_ms for result in unsplit)
    return [str(case), f"{ratio - 1:+.1%}", f"{longest:.0f} ms", same_bytes(split + unsplit)]


def measure(bench: Bench, options: argparse.Namespace) -> None:
    seconds = options.seconds or (0.5 if bench.is_gpu else 1.5)
    cases = [
        Case(ROOM, Size(1, 1), 1_000_000),
        lasting(bench, seconds, ROOM, Size(64, 48)),
        lasting(bench, seconds, ROOM, options.largest),
        lasting(bench, seconds, scenes.sky_and_glass(bench.raykiln.folder), ORDINARY_SIZE),
    ]
    for scene, *flags in map(shlex.split, options.scenes):
        cases.append(lasting(bench, seconds, Path(scene), ORDINARY_SIZE, *flags))
    header = ["Render", *(f"Longest at {target} ms" for target in TARGETS_MS), "M paths/s", "Same bytes"]
    print_table(header, [longest_dispatches(bench, case) for case in cases])

    print(flush=True)
    long_case = lasting(bench, (5 if bench.is_gpu else 3) * seconds, ROOM, ORDINARY_SIZE)
    header = ["Render", f"Cost of {TARGETS_MS[0]} ms against {UNSPLIT_MS}", f"Longest at {UNSPLIT_MS}", "Same bytes"]
    print_table(header, [cost_of_splitting(bench, long_case)])
