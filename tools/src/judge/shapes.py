"""raykiln's objects as Mitsuba's shapes. Mitsuba's emit on one side only; raykiln's spheres and quads on both."""

import math
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from common.errors import ToolError
from common.raykiln import Json
from judge.materials import translate_material
from judge.obj_file import split_by_material
from judge.plugins import Transform, rgb
from judge.scene_file import emits, refuse_keys

# Between the two faces of a lamp, relative to its distance from the origin: just over Mitsuba's ray offset.
FACE_GAP = 2e-4


def translate_object(item: Json, material: Json, eye: list[float], scratch: Path) -> Iterator[Json]:
    match item["type"]:
        case "sphere":
            yield _sphere(item, material, eye)
        case "quad":
            yield from _quad(item, material)
        case "mesh" if item["file"].lower().endswith(".obj"):
            yield from _mesh(item, material, scratch)
        case _:
            raise ToolError("the judge translates spheres, quads and OBJ meshes only")


def translate_surface(material: Json) -> Json:
    emitter = {"emitter": {"type": "area", "radiance": rgb(material["emission"])}} if emits(material) else {}
    return {"bsdf": translate_material(material), **emitter}


def _sphere(item: Json, material: Json, eye: list[float]) -> Json:
    center, radius = item["center"], float(item["radius"])
    emits_inward = emits(material) and math.dist(eye, center) < radius
    return {
        "type": "sphere",
        "center": center,
        "radius": radius,
        "flip_normals": emits_inward,
        **translate_surface(material),
    }


def _quad(item: Json, material: Json) -> Iterator[Json]:
    half_u, half_v = np.array(item["edge_u"]) / 2, np.array(item["edge_v"]) / 2
    center = item["corner"] + half_u + half_v
    normal = np.cross(half_u, half_v)
    normal /= np.linalg.norm(normal)
    lift = FACE_GAP / 2 * (1 + np.abs(center).max()) if emits(material) else 0
    for side in (1, -1) if emits(material) else (1,):
        matrix = np.eye(4)
        matrix[:3] = np.column_stack([side * half_u, half_v, side * normal, center + side * lift * normal])
        yield {"type": "rectangle", "to_world": Transform(matrix), **translate_surface(material)}


def _mesh(item: Json, material: Json, scratch: Path) -> Iterator[Json]:
    refuse_keys(item, "transform", "up")
    for own_material, text in split_by_material(Path(item["file"])):
        with tempfile.NamedTemporaryFile("w", suffix=".obj", dir=scratch, delete=False) as part:
            part.write(text)
        surface = translate_surface(material if "material" in item else own_material)
        yield {"type": "obj", "filename": part.name, "face_normals": True, **surface}
