"""raykiln's lights and backgrounds as Mitsuba's emitters."""

import math
from typing import Any

import mitsuba as mi
import numpy as np

from common.errors import ToolError
from common.raykiln import Json
from judge.plugins import Transform, rgb

FALLOFF_TEXELS = 1024


def translate_background(background: Any) -> Json:
    if background == "studio":
        raise ToolError("the judge cannot translate the studio background to Mitsuba")
    if not isinstance(background, dict):
        return {"type": "constant", "radiance": rgb(background)}
    return {
        "type": "envmap",
        "filename": background["file"],
        "scale": float(background.get("intensity", 1)),
        "to_world": Transform().rotate([0, 1, 0], background.get("rotation", 0)),
    }


def translate_light(light: Json) -> Json:
    match light["type"]:
        case "point":
            return {"type": "point", "position": light["position"], "intensity": rgb(light["intensity"])}
        case "spot":
            return _spot(light)
        case _:
            return {"type": "directional", "direction": light["direction"], "irradiance": rgb(light["irradiance"])}


def _spot(light: Json) -> Json:
    """Mitsuba's own falloff is linear in the angle, so its cone is left hard and projects a picture of glTF's."""
    inner, outer = float(light.get("inner_angle", 0)), float(light.get("outer_angle", 45))
    if outer >= 90:
        raise ToolError("Mitsuba cannot project a spot light of 90 degrees or more")
    position, direction = np.array(light["position"], float), np.array(light["direction"], float)
    sideways = np.eye(3)[np.argmin(np.abs(direction))]
    return {
        "type": "spot",
        "to_world": Transform().look_at(position, position + direction, sideways),
        "intensity": rgb(light["intensity"]),
        "cutoff_angle": outer,
        "beam_width": outer,
        "texture": _gltf_falloff(math.radians(inner), math.radians(outer)),
    }


def _gltf_falloff(inner: float, outer: float) -> Json:
    tangents = ((np.arange(FALLOFF_TEXELS) + 0.5) / FALLOFF_TEXELS * 2 - 1) * math.tan(outer)
    cosines = 1 / np.sqrt(1 + np.add.outer(tangents**2, tangents**2))
    ramp = (cosines - math.cos(outer)) / max(0.001, math.cos(inner) - math.cos(outer))
    return {"type": "bitmap", "bitmap": mi.Bitmap(np.clip(ramp, 0, 1).astype(np.float32) ** 2), "raw": True}
