"""One renderer on one scene, in a process of its own. Takes a pickled Job, and leaves a pickled Outcome beside it."""

import importlib
import math
import pickle
import resource
import sys
import time
from pathlib import Path

from bench.renderers import Job, Outcome, Renderer, Timing, picture_path

LONGEST_STRIDE = 64  # how far one short render is trusted to predict a longer one


def fill_budget(renderer: Renderer, job: Job) -> tuple[int, Timing]:
    """Renders seed 0 with more and more samples, until that takes about as long as it should."""
    spp = renderer.spp_step
    while True:
        timing = renderer.render(spp, 0, picture_path(job.folder, 0))
        room = min(LONGEST_STRIDE, job.seconds / timing.seconds)
        steps = round(math.log(room, renderer.spp_step))
        if steps <= 0:
            return spp, timing
        spp = renderer.spp_step ** (round(math.log(max(spp, timing.spp), renderer.spp_step)) + steps)


def work(job: Job) -> Outcome:
    started_at = time.monotonic()
    renderer: Renderer = importlib.import_module(f"bench.renderers.{job.renderer.partition('-')[0]}").load(job)
    renderer.render(1, 0, picture_path(job.folder, 0))
    first_picture_seconds = time.monotonic() - started_at
    timings = []
    if job.equal_time:
        timings = [renderer.render_for(job.seconds, picture_path(job.folder, 0))]
    elif job.seeds:
        spp, first = fill_budget(renderer, job)
        timings = [first, *(renderer.render(spp, seed, picture_path(job.folder, seed)) for seed in range(1, job.seeds))]
    peak_kib = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return Outcome(renderer.version, first_picture_seconds, peak_kib * 1024, timings)


if __name__ == "__main__":
    job_file = Path(sys.argv[1])
    job_file.with_name("outcome").write_bytes(pickle.dumps(work(pickle.loads(job_file.read_bytes()))))
