"""Generated JSON scenes."""

import json
from itertools import product
from pathlib import Path

from common.raykiln import Json


def diffuse_spheres(folder: Path, environment_map: Path) -> Path:
    colors = {-1.4: [0.8, 0.3, 0.2], 0: [0.8, 0.8, 0.8], 1.4: [0.2, 0.4, 0.8]}
    balls = [_sphere([x, 0.6, 0], 0.6, {"color": color}) for x, color in colors.items()]
    scene = {
        "camera": {"position": [0, 2, 6], "look_at": [0, 0.5, 0], "fov": 34},
        "background": {"file": str(environment_map.resolve())},
        "objects": [_sphere([0, -1000, 0], 1000, {"color": 0.5}), *balls],
    }
    return _write(folder / "diffuse_spheres.json", scene)


def sky_and_glass(folder: Path) -> Path:
    """The upper half of the picture costs one ray a path and the lower half many, so timings mislead at the border."""
    grid = product(range(-7, 8), range(4), range(5))
    scene = {
        "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0], "fov": 40},
        "render": {"max_depth": 256, "roulette": "off"},
        "background": [0.6, 0.7, 1],
        "objects": [_sphere([x, -0.5 - y, -z], 0.499, {"type": "glass"}) for x, y, z in grid],
    }
    return _write(folder / "sky_and_glass.json", scene)


def _sphere(center: list[float], radius: float, material: Json) -> Json:
    return {"type": "sphere", "center": center, "radius": radius, "material": material}


def _write(path: Path, scene: Json) -> Path:
    path.write_text(json.dumps(scene))
    return path
