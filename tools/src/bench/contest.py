"""Measures raykiln and its peers, scene by scene."""

import argparse
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np

from bench import scenes
from bench.launch import TooSlowError, run_worker
from bench.noise import Pair, agreement, relative_variances
from bench.renderers import Job, Outcome, picture_path
from bench.results import PLAIN, Figures, Row
from common.errors import ToolError
from common.picture_files import Picture, load_picture
from judge.pictures import save_png


@dataclass(frozen=True)
class Entry:
    outcome: Outcome
    cold_seconds: float | None
    pictures: list[Picture]  # by seed

    @property
    def pair(self) -> Pair:
        return Pair(*self.pictures[:2])


class Contest:
    def __init__(self, options: argparse.Namespace, on_gpu: bool) -> None:
        self._options, self._on_gpu = options, on_gpu
        self._too_slow: dict[str, str] = {}

    def run(self, scene: str, peers: list[str]) -> list[Row]:
        """Also leaves the scene's pictures side by side in the output folder."""
        options = self._options
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            try:
                files = scenes.prepare(scene, options.size, options.exporter, options.data, folder)
                entries = {"raykiln": self._measure("raykiln", scene, files, folder, seeds=3)}
            except ToolError as error:
                return [Row(scene, "raykiln", failure=str(error))]
            failures = []
            for peer in [PLAIN, *peers]:
                try:
                    entries[peer] = self._measure(peer, scene, files, folder, seeds=2)
                except ToolError as error:
                    failures.append(Row(scene, peer, failure=str(error)))
        save_png(options.out / f"{scene}.png", np.hstack([entry.pair.mean for entry in entries.values()]))
        return [Row(scene, name, _figures(entry, entries["raykiln"])) for name, entry in entries.items()] + failures

    def _measure(self, renderer: str, scene: str, files: scenes.Files, scratch: Path, seeds: int) -> Entry:
        """One process fills the caches, and a second does the rest."""
        if renderer in self._too_slow:
            raise ToolError(self._too_slow[renderer])
        file = files.of(renderer, scratch)
        print(f"{scene}: {renderer}", file=sys.stderr, flush=True)
        options, folder = self._options, scratch / renderer
        (folder / "caches").mkdir(parents=True)
        caches = None if options.keep_caches else folder / "caches"
        job = Job(
            renderer,
            file,
            files.definitions,
            folder,
            self._on_gpu,
            seeds,
            options.seconds,
            options.raykiln,
            options.device,
        )
        try:
            first = run_worker(replace(job, seeds=0), caches, options.time_limit)
        except TooSlowError as error:
            if renderer == "luxcore":  # it compiles one program for all scenes
                self._too_slow[renderer] = f"not tried: it made no picture of {scene} in {options.time_limit:g} s"
            raise ToolError(f"no first picture: {error}") from error
        outcome = run_worker(job, caches, options.time_limit + 2 * (seeds + 1) * options.seconds)
        pictures = [load_picture(picture_path(folder, seed)) for seed in range(seeds)]
        pictures = _mended(pictures, may_have_faults=not renderer.startswith("raykiln"))
        return Entry(outcome, first.first_picture_seconds if caches else None, pictures)


def _mended(pictures: list[Picture], may_have_faults: bool) -> list[Picture]:
    """A peer's few pixels that are not finite become alike in all its pictures, and so count as free of noise."""
    faults = np.asarray(~np.isfinite(pictures).all(axis=(0, 3)))
    if faults.mean() > (0.001 if may_have_faults else 0):
        raise ToolError("its picture has values that are not finite")
    stand_in = np.nan_to_num(pictures, nan=0, posinf=0, neginf=0).max(axis=0)
    return [np.where(faults[..., None], stand_in, picture) for picture in pictures]


def _figures(entry: Entry, reference: Entry) -> Figures:
    timings = entry.outcome.timings
    seconds, spp = fmean(timing.seconds for timing in timings), fmean(timing.spp for timing in timings)
    rays = [timing.rays for timing in timings if timing.rays]
    height, width, _ = entry.pictures[0].shape
    variance, uncapped_variance = relative_variances(entry.pair, brightness=reference.pictures[2])
    agrees, mean_difference, worst_block = agreement(entry.pair, reference.pair)
    return Figures(
        version=entry.outcome.version,
        spp=spp,
        seconds=seconds,
        paths_per_second=spp * width * height / seconds,
        rays_per_second=fmean(rays) / seconds if rays else None,
        variance=variance,
        uncapped_variance=uncapped_variance,
        agrees=agrees,
        mean_difference=mean_difference,
        worst_block=worst_block,
        cold_seconds=entry.cold_seconds,
        warm_seconds=entry.outcome.first_picture_seconds,
        peak_bytes=entry.outcome.peak_bytes,
    )
