"""A file of each format with any number of items, as pieces of text or bytes to be written in turn."""

import json
import math
import random
import struct
from collections.abc import Callable, Iterator

from measure.meshes import Terrain

Pieces = Iterator[str | bytes]
BLOCK = 50_000


def _vertices(mesh: Terrain, form: str) -> Pieces:
    return ("".join(form % vertex for vertex in struct.iter_unpack("<3f", row)) for row in mesh.vertex_rows())


def _faces(mesh: Terrain, form: str, first: int) -> Pieces:
    for row in mesh.triangle_rows():
        yield "".join(form % (a + first, b + first, c + first) for a, b, c in struct.iter_unpack("<3I", row))


def _rows(count: int, row: Callable[[float, float, float], str]) -> Pieces:
    """One block of random points over and over, which reads like any other and is quick to write."""
    draw = random.Random(1).uniform
    block = "".join(row(draw(0, 99), draw(0, 99), draw(0, 99)) for _ in range(BLOCK))
    return (block for _ in range(count // BLOCK))


def obj(triangles: int) -> Pieces:
    mesh = Terrain.of_about(triangles)
    yield from _vertices(mesh, "v %f %f %f\n")
    yield from _faces(mesh, "f %d %d %d\n", 1)


def obj_of_a_comb(corners: int) -> Pieces:
    """One face with long slanted teeth, whose ears' bounds hold many other corners."""
    teeth = corners // 2
    yield from (f"v {i} 0 0\nv {i + teeth} {teeth} 0\n" for i in range(teeth))
    yield f"v {teeth} -1 0\nv -1 -1 0\nf " + " ".join(map(str, range(1, 2 * teeth + 3)))


def obj_of_a_star(corners: int) -> Pieces:
    draw = random.Random(1).uniform
    for i in range(corners):
        radius, angle = draw(0.3, 1), 2 * math.pi * i / corners
        yield f"v {radius * math.cos(angle)} {radius * math.sin(angle)} 0\n"
    yield "f " + " ".join(map(str, range(1, corners + 1)))


def obj_with_materials(materials: int) -> Pieces:
    """It is its own material library, as each reader passes over the other's statements."""
    yield "mtllib materials.obj\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
    yield from (f"newmtl m{i}\nKd 0.5 0.5 0.5\nKs 1 1 1\nNs 50\nusemtl m{i}\nf 1 2 3\n" for i in range(materials))


def ascii_ply(triangles: int) -> Pieces:
    mesh = Terrain.of_about(triangles)
    yield mesh.ply_header("ascii")
    yield from _vertices(mesh, "%f %f %f\n")
    yield from _faces(mesh, "3 %d %d %d\n", 0)


def ascii_stl(triangles: int) -> Pieces:
    facet = "facet normal 0 0 1\nouter loop\n" + "vertex {0:e} {1:e} {2:e}\n" * 3 + "endloop\nendfacet\n"
    yield "solid a\n"
    yield from _rows(triangles, facet.format)
    yield "endsolid a\n"


def binary_stl(triangles: int) -> Pieces:
    yield struct.pack("<80xI", triangles)
    yield from (struct.pack("<12f2x", *range(12)) * BLOCK for _ in range(triangles // BLOCK))


def gltf_of_nodes(nodes: int) -> Pieces:
    document = {
        "asset": {"version": "2.0"},
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 3}],
    }
    yield json.dumps(document)[:-1] + ', "nodes": ['
    yield from (f'{{"mesh": 0, "translation": [1, 2, 3], "children": [{i + 1}]}},' for i in range(nodes))
    yield "{}]}"


def scene(spheres: int) -> Pieces:
    yield '{"objects": ['
    yield from _rows(spheres, '{{"type": "sphere", "center": [{:.4f}, {:.4f}, {:.4f}], "radius": 1}},\n'.format)
    yield '{"type": "sphere", "center": [0, 0, 0], "radius": 1}]}'


def xyz(atoms: int) -> Pieces:
    yield f"{atoms}\n\n"
    yield from _rows(atoms, "Ar {:15.8f} {:15.8f} {:15.8f}\n".format)


def lammps(atoms: int) -> Pieces:
    yield f"ITEM: NUMBER OF ATOMS\n{atoms}\nITEM: ATOMS id type x y z vx vy vz\n"
    yield from _rows(atoms, "123456 1 {0:.5f} {1:.5f} {2:.5f} {0:.4f} {1:.4f} {2:.4f}\n".format)


def csv(particles: int) -> Pieces:
    yield "x,y,z,radius,red,green,blue\n"
    yield from _rows(particles, "{:.6f},{:.6f},{:.6f},0.5,10,20,30\n".format)


def pdb(atoms: int) -> Pieces:
    return _rows(atoms, "ATOM      1  CA  ALA A   1    {:8.3f}{:8.3f}{:8.3f}  1.00 20.00           C\n".format)


def mmcif(atoms: int) -> Pieces:
    items = ("group_PDB", "id", "type_symbol", "label_comp_id", "Cartn_x", "Cartn_y", "Cartn_z", "pdbx_PDB_model_num")
    yield "data_a\nloop_\n" + "".join(f"_atom_site.{item}\n" for item in items)
    yield from _rows(atoms, "ATOM 123456 C ALA {:.3f} {:.3f} {:.3f} 1\n".format)


def ply_of_points(points: int) -> Pieces:
    yield f"ply\nformat binary_little_endian 1.0\nelement vertex {points}\n"
    yield "property float x\nproperty float y\nproperty float z\nend_header\n"
    block = struct.pack(f"<{3 * BLOCK}f", *random.Random(1).choices(range(9999), k=3 * BLOCK))
    yield from (block for _ in range(points // BLOCK))


def vox(voxels: int) -> Pieces:
    """Layers of 250x250."""
    layers = voxels // 250**2
    count = layers * 250**2
    yield struct.pack("<4sI4s2I", b"VOX ", 150, b"MAIN", 0, 40 + 4 * count)
    yield struct.pack("<4s5I4s3I", b"SIZE", 12, 0, 250, 250, layers, b"XYZI", 4 + 4 * count, 0, count)
    layer = bytearray(byte for x in range(250) for y in range(250) for byte in (x, y, 0, 1 + x))
    for z in range(layers):
        layer[2::4] = bytes([z]) * 250**2
        yield bytes(layer)
