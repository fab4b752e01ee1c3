"""An exported scene as a Mitsuba file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from bench.exported import emits
from bench.geometry import particles_by_color, write_ellipsoids
from common.errors import ToolError
from common.raykiln import Json

TAGS = {bool: "boolean", int: "integer", float: "float", str: "string", list: "rgb", tuple: "point"}


def write_mitsuba_scene(path: Path, scene: Json) -> None:
    root, render = Element("scene", version="3.0.0"), scene["render"]
    _plugin(root, "integrator", "path", max_depth=render["max_depth"], rr_depth=render["roulette_depth"])
    _add_sensor(root, scene["camera"], *render["size"])
    if isinstance(background := scene.get("background", []), dict):
        _plugin(root, "emitter", "envmap", filename=background["file"])
    elif any(background):
        _plugin(root, "emitter", "constant", radiance=background)
    for item in scene["objects"]:
        _add_object(root, item)
    indent(root)
    ElementTree(root).write(path)


def _plugin(parent: Element, kind: str, name: str, **properties: Any) -> Element:
    plugin = SubElement(parent, kind, type=name)
    for key, value in properties.items():
        text = _numbers(value) if isinstance(value, list | tuple) else "true" if value is True else str(value)
        SubElement(plugin, TAGS[type(value)], name=key, value=text)
    return plugin


def _numbers(values: Iterable[float]) -> str:
    return ", ".join(map(str, values))


def _add_sensor(root: Element, camera: Json, width: int, height: int) -> None:
    right, up = camera["shift"]
    shift = {"principal_point_offset_x": right * height / width, "principal_point_offset_y": -up}
    sensor = _plugin(
        root, "sensor", "perspective", fov=camera["fov"], fov_axis="y", near_clip=camera["near"] or 1e-3, **shift
    )
    view = {"origin": camera["position"], "target": camera["look_at"], "up": camera["up"]}
    SubElement(SubElement(sensor, "transform", name="to_world"), "lookat", {k: _numbers(v) for k, v in view.items()})
    _plugin(sensor, "sampler", "multijitter")
    _plugin(_plugin(sensor, "film", "hdrfilm", width=width, height=height), "rfilter", "box")


def _add_object(root: Element, item: Json) -> None:
    if item["type"] == "sphere":
        shape = _plugin(root, "shape", "sphere", center=tuple(item["center"]), radius=item["radius"])
        _add_surface(shape, item["material"], two_sided=False)
    elif item["type"] == "mesh":
        shape = _plugin(root, "shape", "ply", filename=item["file"], face_normals=True)
        _add_surface(shape, item["material"], two_sided=not item.get("front_only"))
    elif item["type"] == "particles":
        for part, (material, centers, radii) in enumerate(particles_by_color(item)):
            file = Path(item["file"]).with_suffix(f".{part}.ply")
            write_ellipsoids(file, centers, radii)
            _add_surface(
                _plugin(root, "shape", "ellipsoids", filename=str(file), extent=1.0), material, two_sided=False
            )
    else:
        raise ToolError(f"a {item['type']} cannot be written for Mitsuba")


def _add_surface(shape: Element, material: Json, two_sided: bool) -> None:
    """A surface whose back is never seen is spared the cost of the two-sided adapter."""
    color = material["color"]
    parent = _plugin(shape, "bsdf", "twosided") if two_sided and material["type"] != "glass" else shape
    if material["type"] == "glass":
        _plugin(parent, "bsdf", "dielectric", int_ior=material["ior"], ext_ior=1.0, specular_transmittance=color)
    elif material["type"] == "mirror":
        _plugin(parent, "bsdf", "conductor", specular_reflectance=color)
    else:
        _plugin(parent, "bsdf", "diffuse", reflectance=color)
    if emits(material):
        _plugin(shape, "emitter", "area", radiance=material["emission"])
