"""The peers' version of a scene: the same picture, from the geometry that suits them best.

A room's walls and lamp may be huge spheres, of which little shows. Those cost a peer its precision, its BVH and most
of its light samples, so it gets just the visible parts, as triangles.
"""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bench.exported import emits
from bench.geometry import FINE_SEGMENTS, Mesh, Values, cap_mesh, unit, write_mesh
from common.raykiln import Json

SMALLEST_WALL = 10  # in radii of the room
WALL_TOLERANCE = 3e-4  # likewise
CEILING_TOLERANCE = 1e-5  # likewise; its height decides how much of the lamp shows
LAMP_LIFT = 3e-4  # likewise; it parts a quad from the ceiling that it lies in
LAMP_RINGS = 8


class Ball(NamedTuple):
    center: Values
    radius: float

    def holds(self, point: Values) -> bool:
        return math.dist(self.center, point) < self.radius


def peer_scene(scene: Json, room: Ball, folder: Path) -> Json:
    """`room` encloses all that can be seen, in a scene that no light enters from outside."""
    objects: list[Json] = list(scene["objects"])
    for index, mesh in _stand_ins(objects, room).items():
        path = folder / f"stand-in-{index}.ply"
        write_mesh(path, mesh)
        objects[index] = {"type": "mesh", "file": str(path), "material": objects[index]["material"], "front_only": True}
    return {"camera": scene["camera"], "render": scene["render"], "objects": objects}


def _stand_ins(objects: list[Json], room: Ball) -> dict[int, Mesh]:
    """By the index of the object that each replaces."""
    spheres = {i: Ball(np.array(item["center"]), item["radius"]) for i, item in enumerate(objects) if "radius" in item}
    lamps = {i: ball for i, ball in spheres.items() if emits(objects[i]["material"])}
    walls = {i: ball for i, ball in spheres.items() if i not in lamps and ball.radius > SMALLEST_WALL * room.radius}
    meshes = {i: _quad(item, room) for i, item in enumerate(objects) if item["type"] == "quad"}
    meshes |= {i: _wall(wall, room, WALL_TOLERANCE) for i, wall in walls.items()}
    for index, lamp in lamps.items() if walls else ():
        caps = {i: _cap(lamp, wall, wall.holds(room.center)) for i, wall in walls.items()}
        ceiling, (angle, axis) = min(caps.items(), key=lambda entry: entry[1][0])
        meshes[index] = cap_mesh(*lamp, axis, angle, LAMP_RINGS, FINE_SEGMENTS)
        meshes[ceiling] = _wall(walls[ceiling], room, CEILING_TOLERANCE)
    return meshes


def _cap(sphere: Ball, cutter: Ball, inside: bool) -> tuple[float, Values]:
    """The angle and axis of the part of a sphere that is inside, or else outside, another."""
    distance, axis = math.dist(sphere.center, cutter.center), unit(cutter.center - sphere.center)
    cosine = (sphere.radius**2 + distance**2 - cutter.radius**2) / (2 * sphere.radius * distance)
    angle = math.acos(np.clip(cosine, -1, 1))
    return (angle, axis) if inside else (math.pi - angle, -axis)


def _wall(wall: Ball, room: Ball, tolerance: float) -> Mesh:
    angle, axis = _cap(wall, room, inside=True)
    rings = math.ceil(angle / math.sqrt(8 * tolerance * room.radius / wall.radius))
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
