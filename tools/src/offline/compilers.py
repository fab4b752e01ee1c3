"""Each GPU maker's compiler, run without its device. A failed compile raises CalledProcessError or TimeoutExpired."""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from common.errors import ToolError

TIME_LIMIT = 300


class Usage(NamedTuple):
    """The most of any kernel in a program."""

    registers: int
    spilled_bytes: int  # for each work-item


def _run(*command: object, folder: Path | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True, timeout=TIME_LIMIT, cwd=folder
    )
    return done.stdout


def _most(pattern: str, text: str) -> int:
    return max(map(int, re.findall(pattern, text)), default=0)


def for_amd(chip: str, source: Path, options: str) -> Usage:
    libraries = next(Path("/usr/lib").glob("**/amdgcn/bitcode"), None)
    if not libraries:
        raise ToolError("there is no amdgcn/bitcode under /usr/lib; install rocm-device-libs")
    target = ("-target", "amdgcn-amd-amdhsa", f"-mcpu={chip}", f"--rocm-device-lib-path={libraries}")
    assembly = _run("clang-15", *target, "-O3", "-D__OPENCL_VERSION__=120", *options.split(), "-S", source, "-o", "-")
    return Usage(_most(r"\.vgpr_count: +(\d+)", assembly), 4 * _most(r"\.vgpr_spill_count: +(\d+)", assembly))


def for_intel(chip: str, source: Path, options: str) -> Usage:
    command = ("ocloc", "compile", "-device", chip, "-file", source, "-options", options.replace(" -w", ""))
    log = _run(*command, folder=source.parent)
    spills = re.findall(r"SIMD(\d+) allocated (\d+) regs and spilled around (\d+)", log)
    usages = [Usage(int(registers), 32 * int(spilled) // int(width)) for width, registers, spilled in spills]
    return max(usages, default=Usage(128, 0), key=lambda usage: usage.spilled_bytes)


def for_nvidia(chip: str, source: Path, options: str) -> Usage:
    assembly = source.with_suffix(".ptx")
    _run(sys.executable, "-m", "offline.nvidia", source, assembly, f"{options} -cl-nv-arch {chip}")
    log = _run("ptxas", f"-arch={chip}", "--verbose", assembly, "-o", source.with_suffix(".cubin"))
    return Usage(_most(r"Used (\d+) registers", log), _most(r"(\d+) bytes spill stores", log))


COMPILERS: dict[str, Callable[[str, Path, str], Usage]] = {
    "gfx1030": for_amd,
    "gfx90a": for_amd,
    "dg2": for_intel,
    "tgllp": for_intel,
    "sm_90": for_nvidia,
}
