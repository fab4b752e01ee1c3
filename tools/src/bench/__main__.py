"""Renders the same scenes with raykiln and its peers, checks that the pictures agree, and compares what they cost.

Prints a table, and leaves results.md, results.json, results.svg and each scene's pictures in the output folder. Runs
into the same folder add up: a row that is measured again replaces the old one. Fails if raykiln cannot render a scene.

With --equal-time, each renderer instead gets that long for scenes of hard light, with its own help for caustics and
guiding on. That leaves equal-time.jpg and equal-time.md, and fails if a picture is missing.
"""

import argparse
import math
import os
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

from bench import plot, report
from bench.contest import Contest
from bench.equal_time import contest as equal_time
from bench.equal_time.scenes import HARD_SCENES
from bench.results import Results
from bench.scenes import SCENES, Source
from common.errors import ToolError, exit_with
from common.raykiln import ROOT, Raykiln, add_raykiln_options
from measure.bench import Bench, Size, image_size

DATA_FOLDER = Path(os.environ.get("RAYKILN_DATA_DIR") or ROOT.parent / "shared/data")
CPU_PEERS = ["mitsuba-llvm", "mitsuba-scalar", "cycles", "luxcore", "luxcore-native"]
HELPED_PEERS = ["cycles-guided", "luxcore-caustics", "luxcore-bidir"]  # only on request, and on a CPU
GPU_PEERS = ["mitsuba-cuda", "cycles", "luxcore"]
CPU_SIZE, GPU_SIZE = Size(160, 120), Size(1024, 768)
EQUAL_TIME_SIZE = Size(288, 288)


def names_among(known: Collection[str]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        chosen = list(dict.fromkeys(filter(None, text.split(","))))
        if unknown := [name for name in chosen if name not in known]:
            raise argparse.ArgumentTypeError(f"there is no {unknown[0]}; choose from {', '.join(known)}")
        return chosen

    return names


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("expected more than 0")
    return float(text)


def add_noise_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--scenes", type=names_among(SCENES), default=list(SCENES), metavar="A,B", help=f"default {','.join(SCENES)}")
    peers = f"default {','.join(CPU_PEERS)} on a CPU, and {','.join(GPU_PEERS)} on a GPU; '' for none"
    add("--peers", type=names_among(dict.fromkeys(CPU_PEERS + HELPED_PEERS + GPU_PEERS)), metavar="A,B", help=peers)
    add("--seconds", type=seconds, default=0.8, metavar="S", help="for each picture, roughly; default %(default)s")
    add("--size", type=image_size, metavar="WxH", help=f"default {CPU_SIZE} on a CPU, and {GPU_SIZE} on a GPU")
    add("--keep-caches", action="store_true", help="use each renderer's usual caches, and give no cold times")


def add_equal_time_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    for flag, names in (("--scenes", HARD_SCENES), ("--peers", equal_time.PEERS)):
        add(flag, type=names_among(names), default=list(names), metavar="A,B", help=f"default {','.join(names)}")
    add("--size", type=image_size, default=EQUAL_TIME_SIZE, metavar="WxH", help="at most; default %(default)s")


def parse_arguments() -> argparse.Namespace:
    mode = argparse.ArgumentParser(prog="tools/bench", add_help=False, allow_abbrev=False)
    mode.add_argument("--equal-time", type=seconds, metavar="S", help="on a CPU; with it, --help lists its options")
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__, allow_abbrev=False, parents=[mode])
    (add_equal_time_options if mode.parse_known_args()[0].equal_time else add_noise_options)(parser)
    add = parser.add_argument
    add("--time-limit", type=seconds, default=60, metavar="S", help="for a first picture; default %(default)s")
    add_raykiln_options(parser)
    add("--exporter", type=Path, metavar="PATH", help="default: raykiln_export of the same build")
    add("--data", type=Path, default=DATA_FOLDER, metavar="FOLDER", help="default RAYKILN_DATA_DIR or ../shared/data")
    add("--out", type=Path, default=ROOT / "build/benchmark", metavar="FOLDER", help="default build/benchmark")
    options = parser.parse_args()
    options.exporter = options.exporter or options.raykiln.parent / "tools/export/raykiln_export"
    return options


def identify_device(options: argparse.Namespace) -> tuple[str, bool]:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Raykiln(options.raykiln, options.device, Path(folder)), runs=1)
        return bench.device_name, bench.is_gpu


def main() -> int:
    options = parse_arguments()
    device, on_gpu = identify_device(options)
    if options.equal_time:
        if on_gpu:
            raise ToolError(f"the peers' guiding and light tracing do not run on {device}; give --device cpu")
        options.out.mkdir(parents=True, exist_ok=True)
        return equal_time.run(options)
    if any(isinstance(SCENES[scene], Source) for scene in options.scenes) and not options.exporter.is_file():
        raise ToolError(f"{options.exporter} does not exist; build the target raykiln_export, or give --exporter")
    usual, available = (GPU_PEERS, GPU_PEERS) if on_gpu else (CPU_PEERS, CPU_PEERS + HELPED_PEERS)
    peers = usual if options.peers is None else options.peers
    if strangers := [peer for peer in peers if peer not in available]:
        raise ToolError(f"{strangers[0]} does not run on {device}; choose from {', '.join(available)}")
    options.size = options.size or (GPU_SIZE if on_gpu else CPU_SIZE)

    options.out.mkdir(parents=True, exist_ok=True)
    conditions = {"device": device, "size": str(options.size), "seconds": options.seconds}
    results, contest = Results(options.out / "results.json", conditions), Contest(options, on_gpu)
    failed = False
    for scene in options.scenes:
        rows = contest.run(scene, peers)
        failed |= rows[0].figures is None
        results.add(rows)
        results.save()
        (options.out / "results.md").write_text(report.markdown(results))
        (options.out / "results.svg").write_text(plot.svg(results))
    print(report.markdown(results), end="")
    return int(failed)


exit_with(main)
