"""Generated model files of any size."""

import base64
import json
import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

GLTF_FLOAT, GLTF_UNSIGNED_INT = 5126, 5125
HILL_HEIGHT = 0.05


@dataclass(frozen=True)
class Terrain:
    """Hills on the unit square. Made a row at a time, as this process's own peak memory would count in its child's."""

    cells: int

    @staticmethod
    def of_about(triangles: int) -> "Terrain":
        return Terrain(max(1, math.ceil(math.sqrt(triangles / 2))))

    @property
    def vertex_count(self) -> int:
        return (self.cells + 1) ** 2

    @property
    def triangle_count(self) -> int:
        return 2 * self.cells**2

    def ply_header(self, encoding: str) -> str:
        return (
            f"ply\nformat {encoding} 1.0\n"
            f"element vertex {self.vertex_count}\nproperty float x\nproperty float y\nproperty float z\n"
            f"element face {self.triangle_count}\nproperty list uchar uint vertex_indices\nend_header\n"
        )

    def vertex_rows(self) -> Iterator[bytes]:
        pack = struct.Struct("<3f").pack
        steps = [(i / self.cells, math.sin(40 * i / self.cells)) for i in range(self.cells + 1)]
        for z, z_wave in steps:
            yield b"".join([pack(x, HILL_HEIGHT * x_wave * z_wave, z) for x, x_wave in steps])

    def triangle_rows(self, prefix: bytes = b"") -> Iterator[bytes]:
        """Three indices a triangle, after `prefix`."""
        pack = struct.Struct("<" + 2 * f"{len(prefix)}s3I").pack
        stride = self.cells + 1
        for first in range(0, self.cells * stride, stride):
            row = range(first, first + self.cells)
            yield b"".join([pack(prefix, i, i + stride, i + 1, prefix, i + 1, i + stride, i + stride + 1) for i in row])


def write_ply(folder: Path, mesh: Terrain) -> Path:
    path = folder / f"terrain_{mesh.triangle_count}.ply"
    with path.open("wb") as file:
        file.write(mesh.ply_header("binary_little_endian").encode())
        file.writelines(mesh.vertex_rows())
        file.writelines(mesh.triangle_rows(prefix=b"\x03"))
    return path


def write_instanced_gltf(folder: Path, mesh: Terrain, instances: int) -> Path:
    """Copies side by side, through EXT_mesh_gpu_instancing."""
    side = math.ceil(math.sqrt(instances))
    translations = b"".join(struct.pack("<3f", i % side, 0, i // side) for i in range(instances))
    buffers = [b"".join(mesh.vertex_rows()), b"".join(mesh.triangle_rows()), translations]
    bounds = {"min": [0, -HILL_HEIGHT, 0], "max": [1, HILL_HEIGHT, 1]}
    document = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["EXT_mesh_gpu_instancing"],
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": GLTF_FLOAT, "type": "VEC3", "count": mesh.vertex_count, **bounds},
            {"bufferView": 1, "componentType": GLTF_UNSIGNED_INT, "type": "SCALAR", "count": 3 * mesh.triangle_count},
            {"bufferView": 2, "componentType": GLTF_FLOAT, "type": "VEC3", "count": instances},
        ],
        "bufferViews": [{"buffer": index, "byteLength": len(data)} for index, data in enumerate(buffers)],
        "buffers": [
            {"byteLength": len(data), "uri": f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"}
            for data in buffers
        ],
    }
    path = folder / f"instances_{instances}.gltf"
    path.write_text(json.dumps(document))
    return path
