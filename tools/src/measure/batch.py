"""Stopping by time, noise or signal, and sharing a picture among devices."""

import argparse
import signal
import subprocess
import time
from statistics import mean, median

from common.pfm import read_pfm
from common.raykiln import ROOT
from common.table import print_table
from measure.bench import ROOM, Bench, Size, image_size

MARBLES = ROOT / "scenes/marbles.json"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seconds", type=float, default=3, help="about how long each render takes; default 3")
    parser.add_argument("--size", type=image_size, default="320x240", metavar="WxH", help="for --noise")
    parser.add_argument("--noise", type=float, default=0.05, metavar="T", help="default 0.05")
    parser.add_argument("--together", metavar="LIST", help="devices to compare with --device alone, such as all")


def time_limit_row(bench: Bench, seconds: float) -> list[str]:
    runs = [bench.raykiln.render(ROOM, "--size", "1280x720", "--time-limit", seconds) for _ in range(bench.runs)]
    worst = max((run.seconds("render") / seconds - 1 for run in runs), key=abs)
    return [f"--time-limit {seconds}s, furthest off", f"{worst:+.1%}"]


def signal_row(bench: Bench, seconds: float) -> list[str]:
    checkpoint, delays = bench.raykiln.folder / "job.rkfilm", []
    flags = ("--size", "1280x720", "--spp", 10**9, "--checkpoint", checkpoint, "-o", checkpoint.with_suffix(".png"))
    for _ in range(bench.runs):
        with subprocess.Popen(bench.raykiln.command(ROOM, *flags)) as process:
            time.sleep(seconds)
            start = time.perf_counter()
            process.send_signal(signal.SIGINT)
        delays.append(time.perf_counter() - start)
        checkpoint.unlink()
    return ["SIGINT to exit at 1280x720, with checkpoint and picture, longest", f"{max(delays):.2f} s"]


def noise_rows(bench: Bench, options: argparse.Namespace) -> list[list[str]]:
    """The uniform render gets the samples that should give the same error, and the rest is scaled as 1 / samples."""

    def two_seeds(*flags: object) -> tuple[float, list[float], list[float]]:
        seconds, images = 0.0, []
        for seed in (1, 2):
            seconds += bench.raykiln.render(MARBLES, "--size", options.size, "--seed", seed, *flags).seconds("render")
            images.append(list(read_pfm(bench.raykiln.image).values))
        return seconds, images[0], images[1]

    def error(a: list[float], b: list[float], levels: list[float]) -> float:
        return mean((x - y) ** 2 / (level**2 + 0.01) for x, y, level in zip(a, b, levels, strict=True))

    bench.warm_up(MARBLES)
    levels = two_seeds("--spp", 128, "--sampler", "independent")[1]
    adaptive_seconds, *adaptive = two_seeds("--noise", options.noise)
    adaptive_error = error(adaptive[0], adaptive[1], levels)
    _, *trial = two_seeds("--spp", 128)
    uniform_seconds, *uniform = two_seeds("--spp", round(128 * error(trial[0], trial[1], levels) / adaptive_error))
    share = adaptive_seconds * adaptive_error / (uniform_seconds * error(uniform[0], uniform[1], levels))
    return [
        [f"--noise {options.noise}: share of uniform sampling's time for the same relative error", f"{share:.2f}"],
        ["Its mean against uniform sampling's", f"{sum(map(sum, adaptive)) / sum(map(sum, uniform)) - 1:+.2%}"],
    ]


def together_row(bench: Bench, options: argparse.Namespace) -> list[str]:
    size = Size(1280, 720)
    flags = ("--size", size, "--spp", bench.samples_for(options.seconds, size, ROOM))
    for device in bench.raykiln.devices():
        bench.warm_up(ROOM, "--device", device["index"])
    alone, together = bench.interleave(
        lambda: bench.raykiln.render(ROOM, *flags),
        lambda: bench.raykiln.render(ROOM, *flags, "--device", options.together),
    )
    ratio = median(a.seconds("render") / b.seconds("render") for a, b in zip(alone, together, strict=True))
    shares = ", ".join(f"{paths / together[-1].stats['paths']:.1%}" for paths in together[-1].stats["device_paths"])
    return [f"Speed of --device {options.together}, which split the work {shares}", f"{ratio:.3f}x"]


def measure(bench: Bench, options: argparse.Namespace) -> None:
    if options.together:
        rows = [together_row(bench, options)]
    else:
        rows = [time_limit_row(bench, options.seconds), signal_row(bench, options.seconds), *noise_rows(bench, options)]
    print_table(["What", "Measured"], rows)
