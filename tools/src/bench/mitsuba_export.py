"""A Mitsuba file as an exported scene, for the peers that cannot read it.

Beyond what raykiln_export writes, it has surfaces with normals and texture coordinates, rectangular lamps, textures in
place of colours, and rough metal.
"""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

from bench.geometry import Mesh, Surface, Values, write_surface
from common.errors import ToolError
from common.mitsuba_file import MitsubaFile
from common.raykiln import Json

ROULETTE_DEPTH = 5  # Mitsuba's default
CHECK_TEXELS = 64  # along a side of one check, so that filtering hardly blurs it


class _Tree(MitsubaFile):
    def children(self, parent: Any, kind: str) -> list[Any]:
        links = [value for _, value in parent.items() if isinstance(value, mi.Properties.ResolvedReference)]
        nodes = [self._state.nodes[link.index()] for link in links]
        return [node.props for node in nodes if node.type == getattr(mi.ObjectType, kind)]


def export_mitsuba_scene(path: Path, definitions: Mapping[str, str], folder: Path) -> Json:
    mi.set_variant("scalar_rgb")
    file = _Tree(path, definitions)
    if file.plugins("Medium") or any(lamp.plugin_name() != "area" for lamp in file.plugins("Emitter")):
        raise ToolError("media, skies and suns cannot be exported")
    film, depth = file.plugins("Film")[0], file.plugins("Integrator")[0]["max_depth"]
    shapes = [shape for shape in file.plugins("Shape") if shape.plugin_name() != "merge"]  # the parser adds that
    exporter = _ShapeExporter(file, path.parent)
    return {
        "camera": _camera(file.plugins("Sensor")[0], film["height"] / film["width"]),
        "render": {
            "size": [film["width"], film["height"]],
            "max_depth": depth,
            "roulette_depth": ROULETTE_DEPTH,
            "photon_radius": None,
        },
        "objects": [exporter.export(shape, folder / str(index)) for index, shape in enumerate(shapes)],
    }


def _camera(sensor: Any, height_over_width: float) -> Json:
    _, up, forward, position = np.array(sensor["to_world"].matrix)[:3].T
    half_height = math.tan(math.radians(sensor["fov"]) / 2) * height_over_width
    view = {"position": position.tolist(), "look_at": (position + forward).tolist(), "up": up.tolist()}
    return view | {"fov": math.degrees(2 * math.atan(half_height)), "shift": [0, 0], "near": 0}


class _ShapeExporter:
    def __init__(self, file: _Tree, scene_folder: Path) -> None:
        self._file, self._scene_folder = file, scene_folder

    def export(self, shape: Any, stem: Path) -> Json:
        """Its files are named after `stem`."""
        surface, (bsdf,) = self._surface(shape), self._file.children(shape, "BSDF")
        if bsdf.plugin_name() == "twosided":
            (bsdf,) = self._file.children(bsdf, "BSDF")
        material = _material(bsdf)
        for texture in self._file.children(bsdf, "Texture"):
            mi.Bitmap(self._texels(texture)).write(str(stem.with_suffix(".exr")))
            material["color"] = {"file": str(stem.with_suffix(".exr"))}
            surface = surface._replace(uvs=_placed(surface.uvs, texture))
        write_surface(stem.with_suffix(".npz"), surface)
        item = {"type": "surface", "file": str(stem.with_suffix(".npz")), "material": material}
        for emitter in self._file.children(shape, "Emitter"):
            if shape.plugin_name() != "rectangle":
                raise ToolError(f"a lamp of the type {shape.plugin_name()} cannot be exported")
            material["emission"] = list(emitter["radiance"])
            item |= {"type": "lamp", "placement": np.array(shape["to_world"].matrix).tolist()}
        return item

    def _surface(self, shape: Any) -> Surface:
        settings = {key: shape[key] for key in ("to_world", "face_normals") if key in shape}
        if "filename" in shape:
            settings["filename"] = str(self._scene_folder / shape["filename"])
        loaded = mi.load_dict({"type": shape.plugin_name(), **settings})
        if not loaded.is_mesh():
            raise ToolError(f"a {shape.plugin_name()} cannot be exported")
        mesh = Mesh(np.reshape(loaded.vertex_positions_buffer(), (-1, 3)), np.reshape(loaded.faces_buffer(), (-1, 3)))
        normals = np.reshape(loaded.vertex_normals_buffer(), (-1, 3))
        if "filename" not in shape:  # it is flat, so the order of its corners can tell its front
            first, second, third = mesh.positions[mesh.triangles[0]]
            faces_back = np.cross(second - first, third - first) @ normals[mesh.triangles[0, 0]] < 0
            mesh, normals = mesh.flipped() if faces_back else mesh, normals[:0]
        return Surface(mesh, normals, np.reshape(loaded.vertex_texcoords_buffer(), (-1, 2)))

    def _texels(self, texture: Any) -> Values:
        """Linear, with the top row first."""
        if texture.plugin_name() == "checkerboard":
            even, odd = list(texture["color0"]), list(texture["color1"])
            return np.array([[even, odd], [odd, even]], np.float32).repeat(CHECK_TEXELS, 0).repeat(CHECK_TEXELS, 1)
        bitmap = mi.Bitmap(str(self._scene_folder / texture["filename"]))
        return np.array(bitmap.convert(mi.Bitmap.PixelFormat.RGB, mi.Struct.Type.Float32, srgb_gamma=False))


def _placed(uvs: Values, texture: Any) -> Values:
    if "to_uv" not in texture:
        return uvs
    matrix = np.array(texture["to_uv"].matrix)
    return np.asarray(uvs @ matrix[:2, :2].T + matrix[:2, -1])


def _material(bsdf: Any) -> Json:
    kind, plain = bsdf.plugin_name(), {"color": [1, 1, 1], "emission": [0, 0, 0]}
    for key in ("reflectance", "specular_reflectance"):
        if key in bsdf and not isinstance(bsdf[key], mi.Properties.ResolvedReference):
            plain["color"] = list(bsdf[key])
    if kind == "diffuse":
        return plain | {"type": "diffuse"}
    if kind == "dielectric":
        return plain | {"type": "glass", "ior": bsdf["int_ior"] / bsdf["ext_ior"]}
    if kind == "roughconductor":
        facets = {"alpha": bsdf["alpha"], "distribution": bsdf["distribution"]}
        return plain | facets | {"type": "metal", "eta": list(bsdf["eta"]), "k": list(bsdf["k"])}
    raise ToolError(f"a {kind} material cannot be exported")
