"""Runs the raykiln program and reads its figures."""

import argparse
import contextlib
import hashlib
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common.errors import ToolError

ROOT = Path(__file__).resolve().parents[3]

Json = dict[str, Any]


@dataclass(frozen=True)
class Run:
    stats: Json
    wall_seconds: float
    cpu_seconds: float
    peak_bytes: int

    def seconds(self, *phases: str) -> float:
        return float(sum(self.stats["seconds"][phase] for phase in phases))

    @property
    def paths_per_second(self) -> float:
        return float(self.stats["paths"]) / self.seconds("render")

    @property
    def longest_dispatch_ms(self) -> float:
        return float(self.stats["dispatches"]["longest_ms"])


def add_raykiln_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--raykiln", type=Path, default=ROOT / "build/raykiln", metavar="PATH", help="the program")
    parser.add_argument("--device", help="as raykiln takes it")


def definition_flags(definitions: Mapping[str, str]) -> list[str]:
    return [word for name, value in definitions.items() for word in ("-D", f"{name}={value}")]


def _forget_own_peak_memory() -> None:
    """Linux starts a child's peak at its parent's, which may be high from writing a large model."""
    with contextlib.suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")


class Raykiln:
    """The program on one device. Each render replaces `image`, in the scratch `folder`."""

    def __init__(self, program: Path, device: str | None, folder: Path) -> None:
        if not program.is_file():
            raise ToolError(f"{program} does not exist; build it with `tools/run devices`, or give --raykiln")
        self.program = program.resolve()
        self.folder = folder
        self.image = folder / "image.pfm"
        self._device_flags = ["--device", device] if device else []

    def devices(self) -> Any:
        return json.loads(subprocess.check_output([self.program, "devices", "--json"]))

    def command(self, scene: Path, *flags: object) -> list[str]:
        return [str(word) for word in (self.program, "render", scene, "--quiet", *self._device_flags, *flags)]

    def render(
        self, scene: Path, *flags: object, env: Mapping[str, str] | None = None, output: Path | None = None
    ) -> Run:
        return self._measured(self.command(scene, "--stats", "-", "-o", output or self.image, *flags), env)

    def image_digest(self) -> str:
        return hashlib.sha256(self.image.read_bytes()).hexdigest()

    def run(self, *arguments: object) -> Run:
        """Any command that prints JSON or nothing."""
        return self._measured([str(word) for word in (self.program, *arguments)], None)

    @staticmethod
    def _measured(command: list[str], env: Mapping[str, str] | None) -> Run:
        _forget_own_peak_memory()
        with tempfile.TemporaryFile() as stats:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=stats, env={**os.environ, **(env or {})})
            _, status, usage = os.wait4(process.pid, 0)  # unlike wait(), this tells what the process used
            wall_seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                raise ToolError(f"exit code {process.returncode} from: {' '.join(command)}")
            stats.seek(0)
            figures = json.loads(stats.read() or "{}")
            return Run(figures, wall_seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)
