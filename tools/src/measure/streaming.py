"""The speed of scenes that are four times --device-memory, beside that when they fit, and whether their bytes agree.

It generates a lumpy cloud, and renders that thin, dense and very dense. `--large` instead renders one of 4096 cells to
a side, of which 8.8 billion are filled, within 2 GB; that needs 25 GB of room in the temporary folder.
"""

import argparse
import json
import math
import shlex
from functools import partial
from pathlib import Path
from statistics import median

from common.raykiln import Run
from common.table import print_table
from measure.bench import Bench, Size

SIDE, LARGE_SIDE, LARGE_HEIGHT = 512, 4096, 1000
OPTICAL_DEPTHS = (3, 30, 1000)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenes", nargs="*", metavar="'SCENE FLAGS'", help="further scenes, without --size and --spp")
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--seconds", type=float, default=2, help="of each render that fits; default %(default)s")


def write_cloud(path: Path, side: int, height: int) -> Path:
    """A cube of bytes with an ellipsoid in it, whose mean is 100. The rest of the file is holes."""
    waves = bytes(round(100 + 60 * math.sin(i / 19) + 39 * math.sin(i / 4.3)) for i in range(side + 400))
    header = f"NRRD0004\ntype: uint8\ndimension: 3\nsizes: {side} {side} {side}\nencoding: raw\n\n".encode()
    with path.open("wb") as file:
        file.write(header)
        file.truncate(len(header) + side**3)
        for z in range(side):
            for y in range(side):
                chord_squared = 1 - ((2 * z + 1 - side) / height) ** 2 - ((2 * y + 1 - side) / side) ** 2
                if chord_squared <= 0:
                    continue
                first = round(side * (1 - math.sqrt(chord_squared)) / 2)
                shift = round(200 + 90 * math.sin(y / 37) * math.cos(z / 29) + 20 * math.sin((y + z) / 11))
                file.seek(len(header) + (z * side + y) * side + first)
                file.write(waves[shift + first : shift + side - first])
    return path


def write_scene(cloud: Path, side: int, optical_depth: int) -> Path:
    medium = {"scattering": optical_depth / (100 * side), "anisotropy": 0.5, "density": cloud.name}
    scene = {
        "render": {"up": "z"},
        "background": 0.2,
        "lights": [{"type": "directional", "direction": [-1, 0.3, -1], "irradiance": 3}],
        "objects": [{"type": "volume", "medium": medium}],
    }
    path = cloud.with_name(f"depth-{optical_depth}.json")
    path.write_text(json.dumps(scene))
    return path


def render(bench: Bench, scene: Path, *flags: object) -> tuple[Run, str]:
    run = bench.raykiln.render(scene, *flags)
    return run, bench.raykiln.image_digest()


def compare(bench: Bench, seconds: float, size: Size, scene: Path, *flags: object) -> list[str]:
    flags = (*flags, "--size", size, "--spp", bench.samples_for(seconds, size, scene, *flags))
    whole_bytes = bench.raykiln.render(scene, *flags, "--spp", 1).stats["device_bytes"]
    whole, streamed = bench.interleave(
        partial(render, bench, scene, *flags),
        partial(render, bench, scene, *flags, "--device-memory", whole_bytes // 4),
    )
    ratios = [b.paths_per_second / a.paths_per_second for (a, _), (b, _) in zip(whole, streamed, strict=True)]
    return [
        scene.name,
        f"{whole_bytes / 2**20:.0f}",
        f"{median(run.paths_per_second for run, _ in whole) / 1e6:.2f}",
        f"{median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}",
        f"{max(run.longest_dispatch_ms for run, _ in whole + streamed):.0f}",
        "yes" if len({digest for _, digest in whole + streamed}) == 1 else "NO",
    ]


def measure_large(bench: Bench, size: Size) -> None:
    cloud = write_cloud(bench.raykiln.folder / "cloud.nrrd", LARGE_SIDE, LARGE_HEIGHT)
    scene = write_scene(cloud, LARGE_SIDE, OPTICAL_DEPTHS[1])
    run = bench.raykiln.render(scene, "--size", size, "--spp", 16, "--device-memory", 2 * 10**9)
    sizes = (run.stats["device_bytes"], run.peak_bytes, run.stats["streamed_bytes"])
    row = [f"{run.seconds('load', 'build'):.0f}", f"{run.seconds('render'):.1f}", *(f"{n / 1e9:.2f}" for n in sizes)]
    print_table(["Load and build s", "Render s", "Device GB", "Peak GB of the host", "Streamed GB"], [row])


def measure(bench: Bench, options: argparse.Namespace) -> None:
    size = Size(640, 480) if bench.is_gpu else Size(200, 150)
    if options.large:
        measure_large(bench, size)
        return
    cloud = write_cloud(bench.raykiln.folder / "cloud.nrrd", SIDE, SIDE)
    rows = [compare(bench, options.seconds, size, write_scene(cloud, SIDE, depth)) for depth in OPTICAL_DEPTHS]
    for scene, *flags in map(shlex.split, options.scenes):
        rows.append(compare(bench, options.seconds, size, Path(scene), *flags))
    print_table(["Scene", "MiB", "M paths/s", "Speed in a quarter", "Longest dispatch ms", "Same bytes"], rows)
