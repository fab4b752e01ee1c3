"""raykiln with its defaults, or as the variant `plain` without caustics and guiding: a process for each picture."""

from pathlib import Path

from bench.renderers import Job, Timing
from common.raykiln import Raykiln, definition_flags


class RaykilnProcess:
    spp_step = 2

    def __init__(self, job: Job) -> None:
        self._raykiln, self._scene = Raykiln(job.raykiln, job.device, job.folder), job.scene
        self._flags = definition_flags(job.definitions)
        if job.renderer == "raykiln-plain":
            self._flags += ["--caustics", "off", "--guiding", "off"]
        if job.equal_time:
            self._flags += ["--filter", "box"]
        self.version = "raykiln"

    def render(self, spp: int, seed: int, picture: Path) -> Timing:
        return self._render(picture, "--spp", spp, "--seed", seed)

    def render_for(self, seconds: float, picture: Path) -> Timing:
        return self._render(picture, "--time-limit", f"{seconds:f}s")

    def _render(self, picture: Path, *flags: object) -> Timing:
        run = self._raykiln.render(self._scene, *self._flags, *flags)
        self._raykiln.image.replace(picture)
        self.version = "raykiln on {devices[0]}: {accel}, {schedule}".format_map(run.stats)
        return Timing(run.stats["spp"], run.seconds("render"), run.stats["rays"])


load = RaykilnProcess
