"""What a render costs besides its paths: compiling, starting, memory and the host's CPU."""

import argparse
import tempfile
from statistics import median

from common.raykiln import Run
from common.table import print_table
from measure.bench import ROOM, Bench, Size, image_size

CACHE_VARIABLES = ("RAYKILN_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")
THUMBNAIL = ("--size", "64x64")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scene", default=ROOM, help="default scenes/room.json")
    parser.add_argument("--size", type=image_size, default="3840x2160", metavar="WxH", help="for memory; default 4K")
    parser.add_argument("--seconds", type=float, default=5, help="of the render for the CPU share; default 5")


def render_cold(bench: Bench, options: argparse.Namespace) -> Run:
    with tempfile.TemporaryDirectory() as empty:
        return bench.raykiln.render(options.scene, *THUMBNAIL, env=dict.fromkeys(CACHE_VARIABLES, empty))


def bytes_per_pixel(bench: Bench, options: argparse.Namespace) -> float:
    """The slope between two sizes, which leaves out what is constant."""

    def peak(size: Size) -> int:
        run = bench.raykiln.render(options.scene, "--size", size, "--spp", 1)
        return run.peak_bytes + (run.stats["device_bytes"] if bench.is_gpu else 0)  # a CPU's buffers are in the peak

    large: Size = options.size
    small = Size(max(1, large.width // 2), max(1, large.height // 2))
    return (peak(large) - peak(small)) / max(1, large.pixels - small.pixels)


def cores_while_rendering(bench: Bench, options: argparse.Namespace) -> float:
    """The slope between two lengths, which leaves out starting and writing."""
    size = Size(640, 360)
    spp = 1 + bench.samples_for(options.seconds, size, options.scene)
    short, long = (bench.raykiln.render(options.scene, "--size", size, "--spp", n) for n in (1, spp))
    return (long.cpu_seconds - short.cpu_seconds) / (long.seconds("render") - short.seconds("render"))


def measure(bench: Bench, options: argparse.Namespace) -> None:
    bench.warm_up(options.scene)
    cold, warm = bench.interleave(
        lambda: render_cold(bench, options), lambda: bench.raykiln.render(options.scene, *THUMBNAIL)
    )
    cores_label = "Host CPU while rendering" if bench.is_gpu else "CPU while rendering, kernels included"
    rows = [
        ["Compiling, empty caches", f"{median(run.seconds('compile') for run in cold):.2f} s"],
        ["64x64 in all, empty caches", f"{median(run.wall_seconds for run in cold):.2f} s"],
        ["64x64 in all, warm", f"{median(run.wall_seconds for run in warm):.2f} s"],
        ["Peak memory, host and device", f"{bytes_per_pixel(bench, options):.1f} bytes a pixel"],
        [cores_label, f"{cores_while_rendering(bench, options):.0%} of a core"],
    ]
    print_table(["Cost", "Measured"], rows)
