"""raykiln with its defaults: a process for each picture."""

from pathlib import Path

from bench.renderers import Job, Timing
from common.raykiln import Raykiln, definition_flags


class RaykilnProcess:
    spp_step = 2

    def __init__(self, job: Job) -> None:
        self._raykiln, self._scene = Raykiln(job.raykiln, job.device, job.folder), job.scene
        self._flags = definition_flags(job.definitions)
        self.version = "raykiln"

    def render(self, spp: int, seed: int, picture: Path) -> Timing:
        run = self._raykiln.render(self._scene, *self._flags, "--spp", spp, "--seed", seed)
        self._raykiln.image.replace(picture)
        self.version = "raykiln on {devices[0]}: {accel}, {schedule}".format_map(run.stats)
        return Timing(spp, run.seconds("render"), run.stats["rays"])


load = RaykilnProcess
