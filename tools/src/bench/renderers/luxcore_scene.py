"""An exported scene as LuxCore's. It has no spheres, so they become triangles."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import pyluxcore

from bench.geometry import (
    FINE_SEGMENTS,
    Mesh,
    Surface,
    Values,
    cap_mesh,
    particles_by_color,
    read_mesh,
    read_surface,
    sphere_mesh,
    unit,
)
from bench.renderers.luxcore_material import material_settings
from common.raykiln import Json

PARTICLE_SEGMENTS = 32
SMALLEST_GROUND = 100  # a sphere's radius, in the camera's heights above it

# Column-major, from LuxCore's lat-long map, whose top is +Z.
MAP_AXES = [0, 0, -1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1]


def properties(values: Json, prefix: str = "") -> Any:
    result = pyluxcore.Properties()
    for name, value in values.items():
        result.Set(pyluxcore.Property(prefix + name, value))
    return result


def build(scene: Json) -> Any:
    result = pyluxcore.Scene()
    result.Parse(properties(_camera(scene["camera"], *scene["render"]["size"]), "scene.camera."))
    if "background" in scene:
        result.Parse(properties(_sky(scene["background"]), "scene.lights.sky."))
    for index, item in enumerate(scene["objects"]):
        name = f"object{index}"
        if item["type"] == "sphere":
            center = np.array(item["center"])
            mesh = _sphere(center, item["radius"], np.array(scene["camera"]["position"]))
            _add_surface(result, name, Surface(mesh, (mesh.positions - center) / item["radius"]), item["material"])
        elif item["type"] == "mesh":
            _add_surface(result, name, Surface(read_mesh(Path(item["file"]))), item["material"])
        elif item["type"] in ("surface", "lamp"):
            _add_surface(result, name, read_surface(Path(item["file"])), item["material"])
        else:
            for part, (material, centers, radii) in enumerate(particles_by_color(item)):
                _add_particles(result, f"{name}part{part}", centers, radii, material)
    return result


def _camera(camera: Json, width: int, height: int) -> Json:
    right, up = (2 * shift for shift in camera["shift"])
    up -= 2 / height  # its rows are numbered one off
    return {
        "lookat.orig": camera["position"],
        "lookat.target": camera["look_at"],
        "up": camera["up"],
        "fieldofview": camera["fov"],
        "screenwindow": [right - width / height, right + width / height, up - 1, up + 1],
        "cliphither": camera["near"] or 1e-3,
    }


def _sky(background: Any) -> Json:
    if isinstance(background, dict):
        return {"type": "infinite", "file": background["file"], "gamma": 1.0, "transformation": MAP_AXES}
    return {"type": "constantinfinite", "color": background}


def _sphere(center: Values, radius: float, eye: Values) -> Mesh:
    """A sphere that serves as the ground spends its triangles on this side of the horizon."""
    distance = math.dist(center, eye)
    if radius < SMALLEST_GROUND * (distance - radius):
        return sphere_mesh(center, radius)
    return cap_mesh(
        center, radius, unit(eye - center), 1.2 * math.acos(radius / distance), FINE_SEGMENTS, FINE_SEGMENTS
    )


def _add_surface(scene: Any, name: str, surface: Surface, material: Json) -> None:
    def rows(values: Values) -> list[tuple[float, ...]] | None:
        return list(map(tuple, values.tolist())) or None

    mesh, normals, uvs = surface
    scene.DefineMesh(name, rows(mesh.positions), rows(mesh.triangles), rows(normals), rows(uvs), None, None)
    scene.Parse(properties(material_settings(name, material), "scene."))
    scene.Parse(properties({"shape": name, "material": name}, f"scene.objects.{name}."))


def _add_particles(scene: Any, name: str, centers: Values, radii: Values, material: Json) -> None:
    ball = sphere_mesh(np.zeros(3), 1, PARTICLE_SEGMENTS)
    _add_surface(scene, name, Surface(ball, ball.positions), material)
    placements = np.zeros((len(radii), 4, 4), np.float32)
    placements[:, range(3), range(3)] = radii[:, np.newaxis]
    placements[:, 3] = np.column_stack([centers, np.ones_like(radii)])
    scene.DuplicateObject(name, f"{name}copy", len(radii), placements.ravel(), np.zeros(len(radii), np.uint32))
    scene.DeleteObject(name)
