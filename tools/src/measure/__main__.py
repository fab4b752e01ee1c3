"""Measures raykiln on one device. Needs nothing but Python's standard library."""

import argparse
import tempfile
from pathlib import Path

from common.errors import exit_with
from common.raykiln import Raykiln, add_raykiln_options
from measure import (
    batch,
    dispatch,
    frames,
    molecules,
    noise,
    pipelines,
    readers,
    scale,
    schedules,
    speed,
    startup,
    streaming,
)
from measure.bench import Bench, positive_integer

MEASUREMENTS = (
    speed,
    noise,
    schedules,
    dispatch,
    startup,
    readers,
    scale,
    frames,
    molecules,
    pipelines,
    batch,
    streaming,
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/measure", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for module in MEASUREMENTS:
        summary = (module.__doc__ or "").partition("\n")[0].replace("%", "%%")
        command = commands.add_parser(module.__name__.rpartition(".")[2], help=summary, description=module.__doc__)
        add_raykiln_options(command)
        command.add_argument("--runs", type=positive_integer, default=3, metavar="N", help="for each median; default 3")
        module.add_options(command)
        command.set_defaults(measure=module.measure)
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Raykiln(options.raykiln, options.device, Path(folder)), options.runs)
        print(f"{bench.device_name}\n", flush=True)
        options.measure(bench, options)
    return 0


exit_with(main)
