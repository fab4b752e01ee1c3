"""raykiln's materials as Mitsuba's BSDFs."""

from common.raykiln import Json
from judge.plugins import rgb
from judge.scene_file import refuse_keys

# Up to here a single bounce off GGX keeps over 99 % of the light, so making up for the rest changes little.
NEARLY_LOSSLESS_ROUGHNESS = 0.25


def translate_material(material: Json) -> Json:
    match material.get("type", "diffuse"):
        case "diffuse":
            return _two_sided({"type": "diffuse", "reflectance": rgb(material.get("color", 0.8))})
        case "mirror":
            return _two_sided({"type": "conductor", "specular_reflectance": rgb(material.get("color", 1))})
        case "glass":
            return _glass(material)
        case _:
            return _principled(material)


def model_difference(material: Json) -> str | None:
    """Why the translation is only a likeness, if it is."""
    if material.get("type") != "pbr":
        return None
    if material.get("metallic", 0) < 1 or material.get("clearcoat", 0) > 0:
        return "layering"
    if material.get("roughness", 0.5) > NEARLY_LOSSLESS_ROUGHNESS:
        return "energy compensation"
    return None


def _two_sided(bsdf: Json) -> Json:
    return {"type": "twosided", "bsdf": bsdf}


def _glass(material: Json) -> Json:
    smooth = {
        "type": "dielectric",
        "int_ior": float(material.get("ior", 1.5)),
        "ext_ior": 1.0,
        "specular_transmittance": rgb(material.get("color", 1)),
    }
    roughness = float(material.get("roughness", 0))
    return smooth | {"type": "roughdielectric", "distribution": "ggx", "alpha": roughness**2} if roughness else smooth


def _principled(material: Json) -> Json:
    refuse_keys(material, "thin_walled", "specular")
    bsdf = {
        "type": "principled",
        "base_color": rgb(material.get("color", 0.8)),
        "metallic": float(material.get("metallic", 0)),
        "roughness": float(material.get("roughness", 0.5)),
        "eta": float(material.get("ior", 1.5)),
        "spec_trans": float(material.get("transmission", 0)),
        "clearcoat": float(material.get("clearcoat", 0)),
        "clearcoat_gloss": 1.0 - material.get("clearcoat_roughness", 0),
    }
    return bsdf if bsdf["spec_trans"] else _two_sided(bsdf)
