"""Cycles, through Blender as a Python module. The variant `guided` has its help for hard light switched on."""

import re
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from bench.exported import read_scene
from bench.renderers import Job, Timing, cycles_scene
from common.errors import ToolError
from common.picture_files import save_picture

GPU_BACKENDS = ("OPTIX", "CUDA", "HIP", "ONEAPI")

SETTINGS = {
    "use_adaptive_sampling": False,
    "use_denoising": False,
    "sample_clamp_direct": 0,
    "sample_clamp_indirect": 0,
    "blur_glossy": 0,
    "pixel_filter_type": "BOX",
    "use_light_tree": False,  # with these few lights it costs more than it gains
}
GUIDED_SETTINGS = {
    "use_guiding": True,
    "caustics_reflective": True,
    "caustics_refractive": True,
    "sampling_pattern": "TABULATED_SOBOL",  # blue noise needs to know the number of samples
}
MOST_SAMPLES = 1 << 20


class Cycles:
    spp_step = 2

    def __init__(self, job: Job) -> None:
        scene = read_scene(job.scene)
        bpy.ops.wm.read_factory_settings(use_empty=True)
        self._scene = bpy.context.scene
        self._exr = job.folder / "cycles.exr"
        self.version = f"Cycles {bpy.app.version_string}" + (f", {_choose_gpu()}" if job.on_gpu else "")

        render = self._scene.render
        render.engine, render.use_persistent_data, render.filepath = "CYCLES", True, str(self._exr)
        render.resolution_x, render.resolution_y = scene["render"]["size"]
        _assign(render.image_settings, {"file_format": "OPEN_EXR", "color_depth": "32", "exr_codec": "NONE"})
        bounces = scene["render"]["max_depth"] - 2  # direct light, of two segments, counts as none
        limits = {f"{kind}_bounces": bounces for kind in ("max", "diffuse", "glossy", "transmission")}
        _assign(self._scene.cycles, SETTINGS | limits | {"device": "GPU" if job.on_gpu else "CPU"})
        self._scene.cycles.min_light_bounces = scene["render"]["roulette_depth"] - 2
        cycles_scene.build(scene)
        if job.renderer == "cycles-guided":
            _assign(self._scene.cycles, GUIDED_SETTINGS)
            cycles_scene.mark_shadow_caustics()

    def render(self, spp: int, seed: int, picture: Path) -> Timing:
        _assign(self._scene.cycles, {"samples": spp, "seed": seed})
        bpy.ops.render.render(write_still=True)
        image = bpy.data.images.load(str(self._exr))
        pixels = np.empty(len(image.pixels), np.float32)
        image.pixels.foreach_get(pixels)
        save_picture(picture, pixels.reshape(image.size[1], image.size[0], 4)[::-1, :, :3])
        bpy.data.images.remove(image)
        return Timing(spp, self._render_seconds())

    def render_for(self, seconds: float, picture: Path) -> Timing:
        """Only its progress reports tell how many samples it took."""
        reports: list[str] = []
        bpy.app.handlers.render_stats.append(lambda report: reports.append(report))
        self._scene.cycles.time_limit = seconds
        taken = self.render(MOST_SAMPLES, 0, picture).seconds
        return Timing(max(map(int, re.findall(r"Sample (\d+)/", " ".join(reports)))), taken)

    def _render_seconds(self) -> float:
        """Cycles notes its time without synchronisation in the file's header, to a hundredth of a second."""
        note = re.search(rb"\.render_time\0string\0.{4}(\d+):(\d+\.\d\d)", self._exr.read_bytes(), re.DOTALL)
        if not note:
            raise ToolError("Cycles did not note its render time")
        return max(0.01, 60 * int(note[1]) + float(note[2]))


def _assign(target: Any, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(target, name, value)


def _choose_gpu() -> str:
    preferences = bpy.context.preferences.addons["cycles"].preferences
    for backend in GPU_BACKENDS:
        devices = preferences.get_devices_for_type(backend)
        if gpu := next((device for device in devices if device.type == backend), None):
            preferences.compute_device_type = backend
            for device in devices:
                device.use = device == gpu
            return backend
    raise ToolError("Cycles finds no GPU")


load = Cycles
