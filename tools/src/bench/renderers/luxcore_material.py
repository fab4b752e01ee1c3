"""An exported material as LuxCore's, with its texture."""

from bench.exported import emits
from common.raykiln import Json

WHITE, BLACK = [1, 1, 1], [0, 0, 0]


def material_settings(name: str, material: Json) -> Json:
    """By their names below `scene.`, with each part before what uses it."""
    color, parts = material["color"], dict[str, Json]()
    if isinstance(color, dict):
        parts[f"textures.{name}color"] = {"type": "imagemap", "file": color["file"], "gamma": 1.0}
        color = f"{name}color"
    scattering = _scattering(material, color)
    if material["type"] == "metal" and color != WHITE:  # a conductor has no colour, so a mix with black dims it
        parts |= {f"materials.{name}black": {"type": "matte", "kd": BLACK}, f"materials.{name}metal": scattering}
        scattering = {"type": "mix", "material1": f"{name}black", "material2": f"{name}metal", "amount": color}
    if emits(material):  # left to itself, LuxCore does not aim at a lamp of many triangles
        scattering |= {"emission": material["emission"], "emission.directlightsampling.type": "ENABLED"}
    parts[f"materials.{name}"] = scattering
    return {f"{part}.{key}": value for part, values in parts.items() for key, value in values.items()}


def _scattering(material: Json, color: str | list[float]) -> Json:
    if material["type"] == "metal":  # its facets are always Schlick's, which are close to GGX
        alpha = material["alpha"]
        return {"type": "metal2", "n": material["eta"], "k": material["k"], "uroughness": alpha, "vroughness": alpha}
    if material["type"] == "glass":
        return {"type": "glass", "kt": color, "interiorior": material["ior"], "exteriorior": 1.0}
    return {"type": "mirror", "kr": color} if material["type"] == "mirror" else {"type": "matte", "kd": color}
