"""Meshes and particles as arrays: the exporter's PLY files, and triangles that stand in for other shapes."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.raykiln import Json

Values = NDArray[Any]

POSITION = np.dtype(("<f4", 3))
FACE = np.dtype([("corner_count", "u1"), ("corners", "<i4", 3)])
PARTICLE = np.dtype([("center", POSITION), ("radius", "<f4"), ("color", "V3")])

FINE_SEGMENTS = 48  # the polygon has 99.7 % of its circle's area


class Mesh(NamedTuple):
    positions: Values
    triangles: Values  # counter-clockwise from the front

    def flipped(self) -> "Mesh":
        return Mesh(self.positions, self.triangles[:, ::-1])


class Surface(NamedTuple):
    mesh: Mesh
    normals: Values = np.empty((0, 3))  # by vertex; none where it is flat
    uvs: Values = np.empty((0, 2))  # by vertex, or none; from the top left of a texture


def unit(vector: Values) -> Values:
    return np.asarray(vector / np.linalg.norm(vector))


def view_axes(camera: Json) -> tuple[Values, Values, Values]:
    """Right, up and forward."""
    forward = unit(np.subtract(camera["look_at"], camera["position"]))
    right = unit(np.cross(forward, camera["up"]))
    return right, np.cross(right, forward), forward


def cap_mesh(center: Values, radius: float, axis: Values, angle: float, rings: int, segments: int) -> Mesh:
    """The part of a sphere within `angle` of a unit axis, facing outward."""
    across = unit(np.cross(axis, np.eye(3)[np.argmin(np.abs(axis))]))
    turns = np.linspace(0, 2 * math.pi, segments, endpoint=False)[:, np.newaxis]
    circle = np.cos(turns) * across + np.sin(turns) * np.cross(axis, across)
    tilts = np.linspace(0, angle, rings + 1)[1:]
    directions = np.vstack([axis, *(math.cos(tilt) * axis + math.sin(tilt) * circle for tilt in tilts)])

    index = np.vstack([np.zeros(segments, int), 1 + np.arange(rings * segments).reshape(rings, segments)])
    if angle == math.pi:
        index[-1] = index[-1, 0]
    beside = np.roll(index, -1, axis=1)
    halves = [np.dstack([index[:-1], index[1:], beside[1:]]), np.dstack([index[:-1], beside[1:], beside[:-1]])]
    triangles = np.reshape(halves, (-1, 3))
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]  # at a pole, one half has no area
    return Mesh(center + radius * directions[: index.max() + 1], triangles)


def sphere_mesh(center: Values, radius: float, segments: int = FINE_SEGMENTS) -> Mesh:
    return cap_mesh(center, radius, np.array([0.0, 1, 0]), math.pi, segments // 2, segments)


def read_mesh(path: Path) -> Mesh:
    count, data = _read_ply(path)
    return Mesh(
        np.frombuffer(data, POSITION, count), np.frombuffer(data, FACE, -1, count * POSITION.itemsize)["corners"]
    )


def write_mesh(path: Path, mesh: Mesh) -> None:
    faces = np.empty(len(mesh.triangles), FACE)
    faces["corner_count"], faces["corners"] = 3, mesh.triangles
    rest = f"element face {len(faces)}\nproperty list uchar int vertex_indices\n"
    path.write_bytes(_header(len(mesh.positions), rest) + mesh.positions.astype("<f4").tobytes() + faces.tobytes())


def read_surface(path: Path) -> Surface:
    with np.load(path) as arrays:
        return Surface(Mesh(arrays["positions"], arrays["triangles"]), arrays["normals"], arrays["uvs"])


def write_surface(path: Path, surface: Surface) -> None:
    mesh, normals, uvs = surface
    np.savez(path, positions=mesh.positions, triangles=mesh.triangles, normals=normals, uvs=uvs)


def write_particles(path: Path, centers: Values, radius: float) -> None:
    rows = np.column_stack([centers, np.full(len(centers), radius)]).astype("<f4")
    path.write_bytes(_header(len(rows), "property float radius\n") + rows.tobytes())


def write_ellipsoids(path: Path, centers: Values, radii: Values) -> None:
    """Spheres as Mitsuba reads them: an unused normal, the logarithms of three radii, and a rotation."""
    names = ("nx", "ny", "nz", "scale_0", "scale_1", "scale_2", "rot_0", "rot_1", "rot_2", "rot_3")
    rows = np.zeros((len(radii), 3 + len(names)), "<f4")
    rows[:, :3], rows[:, 6:9], rows[:, 9] = centers, np.log(radii)[:, np.newaxis], 1
    path.write_bytes(_header(len(rows), "".join(f"property float {name}\n" for name in names)) + rows.tobytes())


def particles_by_color(item: Json) -> Iterator[tuple[Json, Values, Values]]:
    """A material, centres and radii for each colour of an exported `particles` object."""
    rows = np.frombuffer(_read_ply(Path(item["file"]))[1], PARTICLE)
    while len(rows):
        color = rows["color"][0]
        alike = rows["color"] == color
        tinted = np.multiply(item["material"]["color"], _linear(color.tobytes()))
        yield item["material"] | {"color": tinted.tolist()}, rows["center"][alike], rows["radius"][alike]
        rows = rows[~alike]


def _linear(srgb: bytes) -> list[float]:
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (byte / 255 for byte in srgb)]


def _header(vertex_count: int, rest: str) -> bytes:
    start = f"ply\nformat binary_little_endian 1.0\nelement vertex {vertex_count}\n"
    return f"{start}property float x\nproperty float y\nproperty float z\n{rest}end_header\n".encode()


def _read_ply(path: Path) -> tuple[int, bytes]:
    header, _, data = path.read_bytes().partition(b"end_header\n")
    return int(re.findall(rb"element vertex (\d+)", header)[0]), data
