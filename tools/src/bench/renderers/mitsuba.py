"""Mitsuba 3's path tracer, in the variant that the job names."""

import math
import time
from pathlib import Path

import drjit as dr
import mitsuba as mi
import numpy as np

from bench.renderers import Job, Timing
from common.mitsuba_file import MitsubaFile
from common.picture_files import save_picture

VARIANTS = {"mitsuba-scalar": "scalar_rgb", "mitsuba-llvm": "llvm_ad_rgb", "mitsuba-cuda": "cuda_ad_rgb"}
TRIAL_SHARE = 0.2  # of a time limit, for the render that predicts how many samples fit


class Mitsuba:
    spp_step = 2

    def __init__(self, job: Job) -> None:
        mi.set_variant(VARIANTS[job.renderer])
        dr.set_flag(dr.JitFlag.KernelHistory, True)
        self.version = f"Mitsuba {mi.__version__}, {mi.variant()}"
        file = MitsubaFile(job.scene, job.definitions)
        for sampler in file.plugins("Sampler"):  # its best, whichever the file names
            sampler.set_plugin_name("multijitter")
        for pixel_filter in file.plugins("ReconstructionFilter") if job.equal_time else ():
            pixel_filter.set_plugin_name("box")
        self._scene = file.load()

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

    def render_for(self, seconds: float, picture: Path) -> Timing:
        """It has no time limit, so trials that are not counted find its pace."""
        trial = self.render(4, 0, picture)
        while trial.seconds < TRIAL_SHARE * seconds:
            trial = self.render(math.ceil(1.2 * TRIAL_SHARE * seconds * trial.spp / trial.seconds), 0, picture)
        return self.render(math.ceil(seconds * trial.spp / trial.seconds), 0, picture)


load = Mitsuba
