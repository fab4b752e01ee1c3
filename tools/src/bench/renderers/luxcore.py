"""LuxCore's path tracer: its OpenCL engine, or with the variant `native` its C++ one."""

import time
from pathlib import Path

import numpy as np
import pyluxcore

from bench.exported import read_scene
from bench.renderers import Job, Timing, luxcore_scene
from common.picture_files import save_picture
from common.raykiln import Json

POLL_SECONDS = 0.02


class LuxCore:
    spp_step = 2

    def __init__(self, job: Job) -> None:
        pyluxcore.Init()
        scene = read_scene(job.scene)
        self._width, self._height = scene["render"]["size"]
        depth = scene["render"]["max_depth"]
        self._settings = _engine(job) | {
            "sampler.type": "SOBOL",
            "sampler.sobol.adaptive.strength": 0,
            "film.width": self._width,
            "film.height": self._height,
            "film.filter.type": "NONE",  # a sample counts for its own pixel alone, which is a box
            "film.opencl.enable": 0,
            "film.imagepipeline.0.type": "NOP",
            "path.russianroulette.depth": scene["render"]["roulette_depth"],
            **{f"path.pathdepth.{kind}": depth for kind in ("total", "diffuse", "glossy", "specular")},
        }
        self.version = f"LuxCore {pyluxcore.Version()}, {self._settings['renderengine.type']}"
        self._scene = luxcore_scene.build(scene)

    def render(self, spp: int, seed: int, picture: Path) -> Timing:
        settings = luxcore_scene.properties(self._settings | {"renderengine.seed": seed + 1})
        config = pyluxcore.RenderConfig(settings, self._scene)
        session = pyluxcore.RenderSession(config)
        session.Start()
        stats, pixel_count = _stats(session), self._width * self._height
        while stats["total.samplecount"] < spp * pixel_count:
            time.sleep(POLL_SECONDS)
            stats = _stats(session)
        pixels = np.empty((self._height, self._width, 3), np.float32)
        session.GetFilm().GetOutputFloat(pyluxcore.FilmOutputType.RGB, pixels)
        session.Stop()
        save_picture(picture, pixels[::-1])
        return Timing(
            stats["total.samplecount"] / pixel_count, stats["time"], stats["performance.total"] * stats["time"]
        )


def _engine(job: Job) -> Json:
    if job.renderer == "luxcore-native":
        return {"renderengine.type": "PATHCPU"}
    devices = {"opencl.gpu.use": job.on_gpu, "opencl.cpu.use": not job.on_gpu, "opencl.native.threads.count": 0}
    return {"renderengine.type": "PATHOCL", **devices}


def _stats(session: "pyluxcore.RenderSession") -> dict[str, float]:
    session.UpdateStats()
    names = ("total.samplecount", "time", "performance.total")
    return {name: session.GetStats().Get(f"stats.renderengine.{name}").GetFloat() for name in names}


load = LuxCore
