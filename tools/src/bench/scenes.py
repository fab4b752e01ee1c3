"""The benchmark's scenes, and their export into the one form that every renderer reads."""

import json
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bench.geometry import write_particles
from bench.stand_ins import Ball, peer_scene
from common.errors import ToolError
from common.raykiln import ROOT
from judge.scene_file import read_scene
from measure.bench import ROOM, SMALLPT, Size

SPHERE_COUNT = 1_000_000
FILLED_SHARE = 0.3
SPHERES_FILE = Path("million.ply")


@dataclass(frozen=True)
class Source:
    file: Path  # in the data folder, if relative
    changes: tuple[str, ...] = ()  # as for --set
    room: Ball | None = None
    roulette_depth: int = 4  # the peers' roulette starts after this many segments; the best for Mitsuba


SCENES = {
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


def export(source: Source, size: Size, exporter: Path, data: Path, folder: Path) -> tuple[Path, Path]:
    """The scene file for raykiln, and that for the peers."""
    path = _write_spheres(folder / SPHERES_FILE) if source.file == SPHERES_FILE else data / source.file
    changes = (f"render.size={size.width},{size.height}", *source.changes)
    exported = subprocess.run([exporter, path, folder, *changes], stderr=subprocess.PIPE, text=True, check=False)
    if exported.returncode:
        raise ToolError(exported.stderr.strip().removeprefix("error: ") or "the exporter crashed")
    ours, theirs = folder / "scene.json", folder / "peers.json"
    scene = read_scene(ours)
    scene["render"]["roulette_depth"] = source.roulette_depth
    theirs.write_text(json.dumps(peer_scene(scene, source.room, folder) if source.room else scene))
    return ours, theirs


def _write_spheres(path: Path) -> Path:
    """Equal spheres at random places in a cube. They may overlap."""
    side = (SPHERE_COUNT * 4 / 3 * math.pi / FILLED_SHARE) ** (1 / 3)
    write_particles(path, (np.random.default_rng(0).random((SPHERE_COUNT, 3)) - 0.5) * side, radius=1)
    return path
