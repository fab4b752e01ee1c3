"""Time and memory to load and build large meshes, and many instances of one mesh."""

import argparse
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from common.table import print_table
from measure.bench import Bench, positive_integer
from measure.meshes import Terrain, write_instanced_gltf, write_ply

INSTANCED_TRIANGLES = 10_000


class Cost(NamedTuple):
    seconds: float
    peak_bytes: float
    device_bytes: float

    def cells(self) -> list[str]:
        return [f"{self.seconds:.2f}", f"{self.peak_bytes / 1e6:.0f}", f"{self.device_bytes / 1e6:.1f}"]


def add_options(parser: argparse.ArgumentParser) -> None:
    count = partial(parser.add_argument, type=positive_integer, metavar="N")
    count("--triangles", default=10_000_000, help="of the larger mesh, ten times the smaller; default %(default)s")
    count("--instances", default=100_000, help="default %(default)s")


def costs(bench: Bench, *models: Path) -> list[Cost]:
    bench.warm_up(models[0])
    return [
        Cost(
            median(run.seconds("load", "build") for run in runs),
            median(run.peak_bytes for run in runs),
            median(run.stats["device_bytes"] for run in runs),
        )
        for runs in bench.interleave(*(partial(bench.warm_up, model) for model in models))
    ]


def measure_triangles(bench: Bench, triangles: int) -> None:
    meshes = [Terrain.of_about(count) for count in (triangles // 10, triangles)]
    small, large = costs(bench, *(write_ply(bench.raykiln.folder, mesh) for mesh in meshes))
    rows = [
        [f"{mesh.triangle_count:,}", *cost.cells(), f"{cost.peak_bytes / mesh.triangle_count:.0f}"]
        for mesh, cost in zip(meshes, (small, large), strict=True)
    ]
    rows.append(["ratio", *(f"{a / b:.1f}x" for a, b in zip(large, small, strict=True)), ""])
    print_table(["Triangles", "Load and build s", "Peak MB", "Device MB", "Peak bytes a triangle"], rows)


def measure_instances(bench: Bench, instances: int) -> None:
    mesh = Terrain.of_about(INSTANCED_TRIANGLES)
    one, many = costs(bench, *(write_instanced_gltf(bench.raykiln.folder, mesh, count) for count in (1, instances)))
    added = (many.peak_bytes - one.peak_bytes) / instances
    rows = [["1", *one.cells(), ""], [f"{instances:,}", *many.cells(), f"{added:.0f}"]]
    print_table(["Instances", "Load and build s", "Peak MB", "Device MB", "Added peak bytes an instance"], rows)


def measure(bench: Bench, options: argparse.Namespace) -> None:
    measure_triangles(bench, options.triangles)
    print(flush=True)
    measure_instances(bench, options.instances)
