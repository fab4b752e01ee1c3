"""The scenes whose light is hard to find."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bench.scenes import Files, public_scene
from measure.bench import Size


class HardScene(NamedTuple):
    aspect: float = 1
    exposure: float = 0  # in stops
    photon_radius: float | None = None  # where caustics are seen through glass, which takes photons

    def size_within(self, box: Size) -> Size:
        width = min(box.width, round(box.height * self.aspect))
        return Size(width, round(width / self.aspect))


HARD_SCENES = {
    "water-caustic": HardScene(photon_radius=0.02),
    "veach-ajar": HardScene(aspect=16 / 9, exposure=-1),
    "veach-bidir": HardScene(),
}


def prepare(name: str, box: Size, data: Path, folder: Path) -> Files:
    scene = HARD_SCENES[name]
    files = public_scene(data / "scenes/mitsuba" / name / "scene.xml", scene.size_within(box))
    return replace(files, exported=files.export(folder, photon_radius=scene.photon_radius))
