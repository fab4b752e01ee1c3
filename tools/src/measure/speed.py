"""Paths a second on equal work: room.json with no roulette, no light sampling and independent random numbers."""

import argparse
import subprocess
from pathlib import Path
from statistics import median

from common.errors import ToolError
from common.table import print_table
from measure.bench import ROOM, Bench, Size, image_size

EQUAL_WORK = ("--roulette", "off", "--light-sampling", "off", "--sampler", "independent")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--baseline", type=Path, metavar="PATH", help="a program that takes cpu|gpu WIDTH HEIGHT and prints paths/s"
    )
    parser.add_argument("--size", type=image_size, metavar="WxH", help="default 160x96 on a CPU, 1280x720 on a GPU")
    parser.add_argument("--seconds", type=float, default=2, help="of each raykiln render; default 2")


def measure(bench: Bench, options: argparse.Namespace) -> None:
    size = options.size or (Size(1280, 720) if bench.is_gpu else Size(160, 96))
    spp = bench.samples_for(options.seconds, size, ROOM, *EQUAL_WORK)

    def raykiln() -> float:
        return bench.raykiln.render(ROOM, *EQUAL_WORK, "--size", size, "--spp", spp).paths_per_second

    def baseline() -> float:
        command = [options.baseline.resolve(), "gpu" if bench.is_gpu else "cpu", *map(str, size)]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode:
            raise ToolError(f"{options.baseline} failed: {result.stderr.strip()}")
        return float(result.stdout)

    def row(name: str, values: list[float], unit: float) -> list[str]:
        return [name, *(f"{pick / unit:.2f}" for pick in (median(values), min(values), max(values)))]

    rates = bench.interleave(raykiln, baseline) if options.baseline else bench.interleave(raykiln)
    rows = [row(f"raykiln at {spp} spp, M paths/s", rates[0], 1e6)]
    if options.baseline:
        ratios = [ours / theirs for ours, theirs in zip(*rates, strict=True)]
        rows += [row("baseline, M paths/s", rates[1], 1e6), row("ratio", ratios, 1)]
    print_table([f"room.json at {size}", "Median", "Least", "Most"], rows)
