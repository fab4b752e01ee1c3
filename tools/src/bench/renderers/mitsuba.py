"""Mitsuba 3's path tracer, in the variant that the job names."""

import time
from collections.abc import Iterator
from pathlib import Path

import drjit as dr
import mitsuba as mi
import numpy as np

from bench.geometry import particles_by_color
from bench.renderers import Job, Timing
from common.picture_files import save_picture
from common.raykiln import Json
from judge.scene_file import read_scene
from judge.shapes import translate_surface
from judge.translate import translate_scene

VARIANTS = {"mitsuba-scalar": "scalar_rgb", "mitsuba-llvm": "llvm_ad_rgb", "mitsuba-cuda": "cuda_ad_rgb"}


class Mitsuba:
    spp_step = 2

    def __init__(self, job: Job) -> None:
        mi.set_variant(VARIANTS[job.renderer])
        dr.set_flag(dr.JitFlag.KernelHistory, True)
        self.version = f"Mitsuba {mi.__version__}, {mi.variant()}"
        scene = read_scene(job.scene)
        description = translate_scene(scene | {"objects": []}, job.folder)
        description["integrator"]["rr_depth"] = scene["render"]["roulette_depth"]
        shapes = (shape for item in scene["objects"] for shape in _shapes(item))
        self._scene = mi.load_dict(description | {f"shape_{index}": shape for index, shape in enumerate(shapes)})

    def render(self, spp: int, seed: int, picture: Path) -> Timing:
        dr.kernel_history_clear()
        start = time.perf_counter()
        pixels = np.array(mi.render(self._scene, spp=spp, seed=seed))
        seconds = time.perf_counter() - start
        # The kernels' own time leaves out tracing and compiling them. The scalar variant has none.
        if kernels := dr.kernel_history():
            seconds = sum(kernel["execution_time"] for kernel in kernels) / 1e3
        save_picture(picture, pixels)
        return Timing(self._scene.sensors()[0].sampler().sample_count(), seconds)


def _shapes(item: Json) -> Iterator[Json]:
    if item["type"] == "sphere":
        yield {"type": "sphere", "center": item["center"], "radius": item["radius"], **_front(item["material"])}
    elif item["type"] == "mesh":
        surface = _front if item.get("front_only") else translate_surface
        yield {"type": "ply", "filename": item["file"], "face_normals": True, **surface(item["material"])}
    else:
        for material, centers, radii in particles_by_color(item):
            unturned = np.broadcast_to(np.array([0, 0, 0, 1], np.float32), (len(radii), 4))
            rows = mi.TensorXf(np.column_stack([centers, radii, radii, radii, unturned]))
            yield {"type": "ellipsoids", "data": rows, "extent": 1.0, **_front(material)}


def _front(material: Json) -> Json:
    """Spares a surface whose back is never seen the cost of the two-sided adapter."""
    surface = translate_surface(material)
    return surface | {"bsdf": surface["bsdf"].get("bsdf", surface["bsdf"])}


load = Mitsuba
