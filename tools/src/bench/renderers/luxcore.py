"""LuxCore: its OpenCL path tracer, or with the variant `native` its C++ one.

For hard light, `caustics` adds light tracing or photons to the latter, and `bidir` is its bidirectional engine.
"""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyluxcore

from bench.exported import read_scene
from bench.renderers import Job, Timing, luxcore_scene
from common.picture_files import save_picture
from common.raykiln import Json

POLL_SECONDS = 0.02
# On the long paths of hard light, this is mostly less noisy in equal time than its Sobol and Metropolis samplers.
RANDOM_SAMPLER = {"sampler.type": "RANDOM", "sampler.random.adaptive.strength": 0}


class LuxCore:
    spp_step = 2

    def __init__(self, job: Job) -> None:
        pyluxcore.Init()
        scene = read_scene(job.scene)
        self._width, self._height = scene["render"]["size"]
        depth = scene["render"]["max_depth"]
        self._settings = {
            "sampler.type": "SOBOL",
            "sampler.sobol.adaptive.strength": 0,
            "film.width": self._width,
            "film.height": self._height,
            "film.filter.type": "NONE",  # a sample counts for its own pixel alone, which is a box
            "film.opencl.enable": 0,
            "film.imagepipeline.0.type": "NOP",
            "path.russianroulette.depth": scene["render"]["roulette_depth"],
            **{f"path.pathdepth.{kind}": depth for kind in ("total", "diffuse", "glossy", "specular")},
        } | _engine(job, scene["render"])
        self.version = f"LuxCore {pyluxcore.Version()}, {self._settings['renderengine.type']}"
        self._scene = luxcore_scene.build(scene)

    def render(self, spp: int, seed: int, picture: Path) -> Timing:
        return self._render_until(lambda timing: timing.spp >= spp, seed, picture)

    def render_for(self, seconds: float, picture: Path) -> Timing:
        return self._render_until(lambda timing: timing.seconds >= seconds, 0, picture)

    def _render_until(self, is_done: Callable[[Timing], bool], seed: int, picture: Path) -> Timing:
        settings = luxcore_scene.properties(self._settings | {"renderengine.seed": seed + 1})
        config = pyluxcore.RenderConfig(settings, self._scene)
        session = pyluxcore.RenderSession(config)
        session.Start()
        while not is_done(timing := _progress(session, self._width * self._height)):
            time.sleep(POLL_SECONDS)
        pixels = np.empty((self._height, self._width, 3), np.float32)
        session.GetFilm().GetOutputFloat(pyluxcore.FilmOutputType.RGB, pixels)
        session.Stop()
        save_picture(picture, pixels[::-1])
        return timing


def _engine(job: Job, render: Json) -> Json:
    if job.renderer == "luxcore-caustics":
        return {"renderengine.type": "PATHCPU"} | RANDOM_SAMPLER | _caustics(render)
    if job.renderer == "luxcore-bidir":
        half = (render["max_depth"] + 1) // 2  # it limits each half of a path, and not the whole
        return {"renderengine.type": "BIDIRCPU", "path.maxdepth": half, "light.maxdepth": half} | RANDOM_SAMPLER
    if job.renderer == "luxcore-native":
        return {"renderengine.type": "PATHCPU"}
    devices = {"opencl.gpu.use": job.on_gpu, "opencl.cpu.use": not job.on_gpu, "opencl.native.threads.count": 0}
    return {"renderengine.type": "PATHOCL", **devices}


def _caustics(render: Json) -> Json:
    """Light tracing cannot see through glass. Where photons are needed for that, they do better alone."""
    if not render["photon_radius"]:
        return {"path.hybridbackforward.enable": True}
    settings = {
        "caustic.enabled": True,
        "caustic.lookup.radius": render["photon_radius"],
        "caustic.maxsize": 100_000,
        "caustic.updatespp": 4,
        "photon.maxdepth": render["max_depth"] - 1,
        # By default it takes seconds to find out what the camera sees.
        "visibility.maxsamplecount": 1 << 16,
        "visibility.lookup.radius": 5 * render["photon_radius"],
        "visibility.lookup.normalangle": 20,
    }
    return {f"path.photongi.{name}": value for name, value in settings.items()}


def _progress(session: "pyluxcore.RenderSession", pixel_count: int) -> Timing:
    session.UpdateStats()
    names = ("total.samplecount", "time", "performance.total")
    samples, seconds, pace = (session.GetStats().Get(f"stats.renderengine.{name}").GetFloat() for name in names)
    return Timing(samples / pixel_count, seconds, pace * seconds)


load = LuxCore
