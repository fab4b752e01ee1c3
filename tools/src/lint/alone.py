"""Whether each source compiles alone. Joined sources and the build's precompiled headers hide a missing #include.

Parsing the large headers would take most of the time. So they are precompiled here too, in the combinations that occur,
and a source gets only a combination that it would include anyway.
"""

import subprocess
from collections import Counter
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from lint.units import Unit

STANDARD_HEADERS = "algorithm chrono cmath filesystem functional map memory sstream string vector"
LARGE_HEADERS = (*STANDARD_HEADERS.split(), "nlohmann/json.hpp", "device/opencl.h", "support/catch.h")
FEWEST_USERS = 5  # that repay precompiling


class Preamble(NamedTuple):
    flags: tuple[str, ...]
    headers: tuple[str, ...]

    def serves(self, wanted: "Preamble") -> bool:
        return self.flags == wanted.flags and set(self.headers) <= set(wanted.headers)


def clang(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["clang++", *arguments], capture_output=True, text=True, check=False)


def preamble_of(source: Path, flags: tuple[str, ...]) -> Preamble:
    included = [path for path in clang(*flags, "-M", source).stdout.split() if "/experimental/" not in path]
    return Preamble(flags, tuple(name for name in LARGE_HEADERS if any(path.endswith(f"/{name}") for path in included)))


def precompile(preamble: Preamble, header: Path) -> Path:
    header.write_text("".join(f"#include <{name}>\n" for name in preamble.headers))
    result = header.with_suffix(".pch")
    clang(*preamble.flags, "-fpch-instantiate-templates", "-x", "c++-header", header, "-o", result)
    return result


def compile_alone(units: list[Unit], pool: Executor, scratch: Path) -> list[str]:
    """Returns the errors."""
    flags = {source: unit.flags for unit in units if len(unit.sources) > 1 for source in unit.sources}
    wanted = dict(zip(flags, pool.map(preamble_of, flags, flags.values()), strict=True))
    common = [preamble for preamble, users in Counter(wanted.values()).items() if users >= FEWEST_USERS]
    files = list(pool.map(precompile, common, (scratch / f"{i}.h" for i in range(len(common)))))

    def check(source: Path) -> str:
        fitting = [i for i, preamble in enumerate(common) if preamble.serves(wanted[source])]
        best = max(fitting, key=lambda i: files[i].stat().st_size, default=None)
        precompiled = [] if best is None else ["-include-pch", str(files[best])]
        result = clang(*flags[source], *precompiled, "-fsyntax-only", source)
        return "" if result.returncode == 0 else result.stderr or f"clang failed on {source}\n"

    return list(pool.map(check, flags))
