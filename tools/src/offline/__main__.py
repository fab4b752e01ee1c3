"""Compiles the kernels for GPUs that need not be there, and fails on an error.

Prints the registers of each program, and after a plus the bytes that a work-item spills. The target sm_90 needs ptxas,
and NVIDIA's libnvidia-nvvm.so.4 where the loader finds it.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from common.errors import exit_with
from common.raykiln import ROOT
from common.table import print_table
from offline.compilers import COMPILERS
from offline.programs import FEATURE_SETS, PROGRAMS, Program

PRINTER = ROOT / "build/tools/offline/raykiln_program"
FAILED = "FAILED"


def compile_for(program: Program, chip: str) -> str:
    maker = "nvidia" if chip.startswith("sm_") else "other"
    printed = subprocess.check_output(
        [PRINTER, maker, program.file, *FEATURE_SETS[program.feature_set].split()], text=True
    )
    options, _, text = printed.partition("\n")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "program.cl")
        source.write_text(text)
        try:
            registers, spilled_bytes = COMPILERS[chip](chip, source, options)
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as failure:
            print(f"{program.file} with {program.feature_set}, {chip}:\n{failure.output or failure}", file=sys.stderr)
            return FAILED
    return f"{registers} + {spilled_bytes}" if spilled_bytes else str(registers)


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/offline", description=__doc__)
    parser.add_argument("--targets", nargs="+", choices=COMPILERS, default=["gfx1030", "gfx90a", "dg2", "tgllp"])
    parser.add_argument("--only", default="", metavar="TEXT", help="the programs whose file or features have this text")
    options = parser.parse_args()
    programs = [program for program in PROGRAMS if options.only in " ".join(program)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {job: pool.submit(compile_for, *job) for job in product(programs, options.targets)}
    rows = [[*program, *(jobs[program, chip].result() for chip in options.targets)] for program in programs]
    print_table(["File", "Features", *options.targets], rows)
    return int(any(FAILED in row for row in rows))


exit_with(main)
