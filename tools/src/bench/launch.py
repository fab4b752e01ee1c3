"""Starts a worker: with a time limit, with caches that are empty or not, and with what its renderer needs to run."""

import os
import pickle
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

from bench.renderers import Job, Outcome
from common.errors import ToolError
from measure.startup import CACHE_VARIABLES

PEER_CACHE_VARIABLES = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "DRJIT_CACHE_DIR", "OPTIX_CACHE_PATH")
TIMED_OUT = 124


class TooSlowError(ToolError):
    pass


def run_worker(job: Job, caches: Path | None, time_limit: float) -> Outcome:
    """Without `caches`, the renderer uses its usual ones."""
    environment = _needs(job.renderer) | dict(os.environ)
    if caches:
        environment |= dict.fromkeys((*CACHE_VARIABLES, *PEER_CACHE_VARIABLES), str(caches))
    job_file, log = job.folder / "job", job.folder / "log"
    job_file.write_bytes(pickle.dumps(job))
    # As a child of `timeout`, the worker also starts its peak memory afresh instead of from this process's.
    command = ["timeout", "--kill-after=5", str(time_limit), sys.executable, "-m", "bench.worker", str(job_file)]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output, env=environment) as worker:
        try:
            code = worker.wait()
        finally:
            worker.terminate()  # Ctrl-C does not reach its process group
    if code == TIMED_OUT:
        raise TooSlowError(f"stopped after {time_limit:g} s")
    if code:
        lines = log.read_text(errors="replace").strip().splitlines() or [f"exit code {code}"]
        raise ToolError(f"{signal.strsignal(-code)}: {lines[-1]}" if code < 0 else lines[-1])
    outcome: Outcome = pickle.loads((job.folder / "outcome").read_bytes())
    return outcome


def _needs(renderer: str) -> dict[str, str]:
    if renderer == "mitsuba-llvm":  # it aborts with Debian 12's default LLVM
        return _library("DRJIT_LIBLLVM_PATH", "/usr/lib", "*/libLLVM-19.so")
    if renderer.startswith("luxcore"):  # its allocator must be in place before an OpenCL runtime loads
        return _library("LD_PRELOAD", sysconfig.get_path("platlib"), "pyluxcore.libs/libtbbmalloc_proxy*")
    return {}


def _library(variable: str, folder: str, pattern: str) -> dict[str, str]:
    path = next(Path(folder).glob(pattern), None)
    return {variable: str(path)} if path else {}
