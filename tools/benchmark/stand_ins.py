"""The peers' version of a scene: the same picture, from the geometry that suits them best.

A room's walls and lamp may be huge spheres, of which little shows. Those cost a peer its precision, its BVH and most
of its light samples, so it gets just the visible parts, as triangles.
"""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmark.geometry import FINE_SEGMENTS, Mesh, Values, cap_mesh, unit, write_mesh
from common.raykiln import Json
from judging.scene_file import emits

SMALLEST_WALL = 10  # in radii of the room
WALL_TOLERANCE = 1e-4  # likewise
LAMP_LIFT = 3e-4  # likewise; it parts a quad from the ceiling that it lies in
LAMP_RINGS = 8


class Ball(NamedTuple):
    center: Values
    radius: float

    def holds(self, point: Values) -> bool:
        return math.dist(self.center, point) < self.radius


def peer_scene(scene: Json, room: Ball | None, folder: Path) -> Json:
    """`room` encloses all that can be seen, in a scene that no light enters from outside."""
    if room is None:
        return scene
    walls = [_ball(item) for item in scene["objects"] if _is_wall(item, room)]
    objects = []
    for index, item in enumerate(scene["objects"]):
        if mesh := _stand_in(item, room, walls):
            path = folder / f"stand-in-{index}.ply"
            write_mesh(path, mesh)
            objects.append({"type": "mesh", "file": str(path), "material": item["material"], "front_only": True})
        else:
            objects.append(item)
    return {"camera": scene["camera"], "render": scene["render"], "objects": objects}


def _ball(sphere: Json) -> Ball:
    return Ball(np.array(sphere["center"]), sphere["radius"])


def _is_wall(item: Json, room: Ball) -> bool:
    return item["type"] == "sphere" and item["radius"] > SMALLEST_WALL * room.radius and not emits(item["material"])


def _stand_in(item: Json, room: Ball, walls: list[Ball]) -> Mesh | None:
    if item["type"] == "quad":
        return _quad(item, room)
    if _is_wall(item, room):
        return _wall(_ball(item), room)
    if item["type"] == "sphere" and emits(item["material"]) and walls:
        lamp = _ball(item)
        angle, axis = min((_cap(lamp, wall, wall.holds(room.center)) for wall in walls), key=lambda cap: cap[0])
        return cap_mesh(*lamp, axis, angle, LAMP_RINGS, FINE_SEGMENTS)
    return None


def _cap(sphere: Ball, cutter: Ball, inside: bool) -> tuple[float, Values]:
    """The angle and axis of the part of a sphere that is inside, or else outside, another."""
    distance, axis = math.dist(sphere.center, cutter.center), unit(cutter.center - sphere.center)
    cosine = (sphere.radius**2 + distance**2 - cutter.radius**2) / (2 * sphere.radius * distance)
    angle = math.acos(np.clip(cosine, -1, 1))
    return (angle, axis) if inside else (math.pi - angle, -axis)


def _wall(wall: Ball, room: Ball) -> Mesh:
    angle, axis = _cap(wall, room, inside=True)
    rings = math.ceil(angle / math.sqrt(8 * WALL_TOLERANCE * room.radius / wall.radius))
    segments = 6 * rings
    mesh = cap_mesh(*wall, axis, angle / math.cos(math.pi / segments), rings, segments)
    return mesh.flipped() if wall.holds(room.center) else mesh


def _quad(quad: Json, room: Ball) -> Mesh:
    corner, u, v = (np.array(quad[key]) for key in ("corner", "edge_u", "edge_v"))
    if np.dot(np.cross(u, v), room.center - corner) < 0:
        u, v = v, u
    if emits(quad["material"]):
        corner = corner + unit(np.cross(u, v)) * LAMP_LIFT * room.radius
    return Mesh(np.array([corner, corner + u, corner + u + v, corner + v]), np.array([[0, 1, 2], [0, 2, 3]]))
