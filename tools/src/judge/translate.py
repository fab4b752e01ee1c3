"""A whole raykiln scene as the dictionary that Mitsuba loads."""

import math
from pathlib import Path

from common.errors import ToolError
from common.raykiln import Json
from judge.lights import translate_background, translate_light
from judge.materials import model_difference
from judge.plugins import Transform
from judge.scene_file import refuse_keys
from judge.shapes import translate_object


def translate_scene(scene: Json, scratch: Path) -> Json:
    camera, settings = scene.get("camera", {}), scene["render"]
    sensor = _sensor(camera, *settings["size"])
    parts = [translate_light(light) for light in scene.get("lights", [])]
    if "background" in scene:
        parts.append(translate_background(scene["background"]))
    for item in scene.get("objects", []):
        parts += translate_object(item, _material_of(item, scene), camera["position"], scratch)
    return {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": settings["max_depth"]},
        "sensor": sensor,
        **{f"part_{index}": part for index, part in enumerate(parts)},
    }


def model_differences(scene: Json) -> list[str]:
    """Where the two renderers mean different things by this scene, so that they need not agree."""
    reasons = [model_difference(_material_of(item, scene)) for item in scene.get("objects", [])]
    reasons += ["the sun's disc" for light in scene.get("lights", []) if light.get("angular_diameter")]
    return sorted(set(filter(None, reasons)))


def _material_of(item: Json, scene: Json) -> Json:
    stated = item.get("material", {})
    material: Json = scene["materials"][stated] if isinstance(stated, str) else stated
    return material


def _sensor(camera: Json, width: int, height: int) -> Json:
    if not {"position", "look_at"} <= camera.keys():
        raise ToolError("the judge needs the camera's position and look_at")
    refuse_keys(camera, "ortho_height")
    sensor = {
        "to_world": Transform().look_at(camera["position"], camera["look_at"], camera.get("up", [0, 1, 0])),
        "fov": float(camera.get("fov", 40)),
        "fov_axis": "y",
        "near_clip": float(camera.get("near") or 1e-3),
        "film": {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "box"}},
        "sampler": {"type": "multijitter"},
    }
    if camera.get("aperture"):
        refuse_keys(camera, "shift")
        focus = camera.get("focus_distance", math.dist(camera["position"], camera["look_at"]))
        lens = {"type": "thinlens", "aperture_radius": float(camera["aperture"]), "focus_distance": float(focus)}
        return sensor | lens
    right, up = camera.get("shift", [0, 0])
    shift = {"principal_point_offset_x": right * height / width, "principal_point_offset_y": -float(up)}
    return sensor | {"type": "perspective", **shift}
