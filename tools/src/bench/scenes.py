"""The benchmark's scenes, and the file that each renderer reads of them."""

import json
import math
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from bench.cloud import write_cloud_scene
from bench.exported import read_scene
from bench.geometry import write_particles
from bench.mitsuba_export import export_mitsuba_scene
from bench.mitsuba_xml import write_mitsuba_scene
from bench.stand_ins import Ball, peer_scene
from common.errors import ToolError
from common.raykiln import ROOT
from measure.bench import ROOM, SMALLPT, Size

SPHERE_COUNT = 1_000_000
FILLED_SHARE = 0.3
SPHERES_FILE = Path("million.ply")
CLOUD_FILE = Path("volumes/wdas-cloud/wdas_cloud_sixteenth.vdb")


@dataclass(frozen=True)
class Source:
    """A scene of raykiln's own, which is exported."""

    file: Path  # in the data folder, if relative
    changes: tuple[str, ...] = ()  # as for --set
    room: Ball | None = None
    roulette_depth: int = 4  # the peers' roulette starts after this many segments; the best for Mitsuba


@dataclass(frozen=True)
class Files:
    raykiln: Path
    mitsuba: Path
    exported: Path | None = None  # for the peers that read no Mitsuba file
    definitions: dict[str, str] = field(default_factory=dict)

    def of(self, renderer: str, scratch: Path) -> Path:
        file = {"raykiln": self.raykiln, "mitsuba": self.mitsuba}.get(renderer.partition("-")[0], self.exported)
        return file or self.export(scratch)

    def export(self, folder: Path, **render_settings: object) -> Path:
        exported = export_mitsuba_scene(self.mitsuba, self.definitions, folder)
        exported["render"] |= render_settings
        (folder / "peers.json").write_text(json.dumps(exported))
        return folder / "peers.json"


HEADLINE_SCENES = ("cornell-box", "veach-bidir", "veach-ajar", "living-room", "classroom", "staircase2")
PUBLIC_SCENES = (*HEADLINE_SCENES, "veach-mis")

SCENES: dict[str, Path | Source] = {
    **{name: Path("scenes/mitsuba", name, "scene.xml") for name in PUBLIC_SCENES},
    "smoke": Path("volumes/smoke/scene.xml"),
    "cloud": Source(CLOUD_FILE),
    "room": Source(ROOM, room=Ball(np.array([0, 0, 0.8]), 1.45), roulette_depth=5),
    "smallpt": Source(SMALLPT, room=Ball(np.array([50, 40.8, 85]), 110), roulette_depth=8),
    "marbles": Source(ROOT / "scenes/marbles.json"),
    "cornell": Source(ROOT / "scenes/cornell.json", room=Ball(np.array([0, 1, 0]), 1.75), roulette_depth=8),
    "zdm2": Source(Path("gltf/zdm2.glb")),
    "dream-apartment": Source(
        Path("gltf/dream-apartment.glb"),
        ("render.look_from=7.5,1.6,-7.2", "render.look_at=11,0.9,-3.5", "render.fov=70"),
    ),
    "4hhb": Source(Path("particles/4hhb.pdb"), ("render.up=y",)),
    "million": Source(SPHERES_FILE, ("render.up=y",)),
}


def prepare(name: str, size: Size, exporter: Path, data: Path, folder: Path) -> Files:
    source = SCENES[name]
    if isinstance(source, Source):
        return _export(source, size, exporter, data, folder)
    return public_scene(data / source, size)


def public_scene(path: Path, size: Size) -> Files:
    if not path.is_file():
        raise ToolError(f"{path} does not exist")
    return Files(path, path, definitions={"resx": str(size.width), "resy": str(size.height)})


def _export(source: Source, size: Size, exporter: Path, data: Path, folder: Path) -> Files:
    path = _write_spheres(folder / SPHERES_FILE) if source.file == SPHERES_FILE else data / source.file
    changes = (f"render.size={size.width},{size.height}", *source.changes)
    exported = subprocess.run([exporter, path, folder, *changes], stderr=subprocess.PIPE, text=True, check=False)
    if exported.returncode:
        raise ToolError(exported.stderr.strip().removeprefix("error: ") or "the exporter crashed")
    if source.file == CLOUD_FILE:
        return public_scene(write_cloud_scene(folder / "grid.vol"), size)
    ours, mitsuba, theirs = folder / "scene.json", folder / "scene.xml", folder / "peers.json"
    scene = read_scene(ours)
    scene["render"]["roulette_depth"] = source.roulette_depth
    if source.room:
        scene = peer_scene(scene, source.room, folder)
    theirs.write_text(json.dumps(scene))
    write_mitsuba_scene(mitsuba, scene)
    # The stand-ins are a help for the peers alone, and raykiln does not read Mitsuba's ellipsoids.
    is_shared = not source.room and all(item["type"] != "particles" for item in scene["objects"])
    return Files(mitsuba if is_shared else ours, mitsuba, theirs)


def _write_spheres(path: Path) -> Path:
    """Equal spheres at random places in a cube. They may overlap."""
    side = (SPHERE_COUNT * 4 / 3 * math.pi / FILLED_SHARE) ** (1 / 3)
    write_particles(path, (np.random.default_rng(0).random((SPHERE_COUNT, 3)) - 0.5) * side, radius=1)
    return path
