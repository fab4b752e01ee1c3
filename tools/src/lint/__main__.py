"""Runs clang-tidy on the C++ in these folders, and compiles each source alone."""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common.errors import ToolError, exit_with
from lint.alone import compile_alone
from lint.tidy import tidy
from lint.units import read_units


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/lint tidy", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="has the compile commands")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("paths", type=Path, nargs="+", help="a file stands for all that are compiled with it")
    options = parser.parse_args()

    sources = {file.resolve() for path in options.paths for file in ([path] if path.is_file() else path.rglob("*.cpp"))}
    sources = {source for source in sources if source.parent.name != "windows"}  # tools/lint windows checks those
    units = [unit for unit in read_units(options.build) if sources & set(unit.sources)]
    if unbuilt := sources - {source for unit in units for source in unit.sources}:
        raise ToolError(f"no target compiles {min(unbuilt)}")
    if not units:
        raise ToolError("there is no C++ to check there")
    units.sort(key=lambda unit: -sum(source.stat().st_size for source in unit.sources))

    with ThreadPoolExecutor(options.jobs) as pool, tempfile.TemporaryDirectory() as scratch:
        findings = "".join([*pool.map(tidy, units), *compile_alone(units, pool, Path(scratch))])
    sys.stdout.write(findings)
    return 1 if findings else 0


exit_with(main)
