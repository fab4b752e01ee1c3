"""An exported material as Blender's nodes."""

import math
from typing import Any

import bpy

from bench.exported import emits
from common.raykiln import Json

SHADERS = {"diffuse": "ShaderNodeBsdfDiffuse", "mirror": "ShaderNodeBsdfAnisotropic", "glass": "ShaderNodeBsdfGlass"}


def build_material(material: Json) -> Any:
    result = bpy.data.materials.new("material")
    tree = result.node_tree
    nodes, links = tree.nodes, tree.links
    shader = _metal(tree, material) if material["type"] == "metal" else _plain(tree, material)
    if emits(material):
        emission, both = nodes.new("ShaderNodeEmission"), nodes.new("ShaderNodeAddShader")
        emission.inputs["Color"].default_value = [*material["emission"], 1]
        links.new(shader.outputs[0], both.inputs[0])
        links.new(emission.outputs[0], both.inputs[1])
        shader, result.cycles.emission_sampling = both, "FRONT"
    links.new(shader.outputs[0], nodes["Material Output"].inputs["Surface"])
    return result


def is_glass(material: Any) -> bool:
    return any(node.bl_idname == SHADERS["glass"] for node in material.node_tree.nodes)


def _plain(tree: Any, material: Json) -> Any:
    shader = tree.nodes.new(SHADERS[material["type"]])
    tree.links.new(_color(tree, material["color"]), shader.inputs["Color"])
    shader.inputs["Roughness"].default_value = 0
    if "ior" in material:
        shader.inputs["IOR"].default_value = material["ior"]
    return shader


def _metal(tree: Any, material: Json) -> Any:
    """A conductor has no colour, so a mix with nothing dims it by the colour's brightness."""
    metal, dimmed = tree.nodes.new("ShaderNodeBsdfMetallic"), tree.nodes.new("ShaderNodeMixShader")
    metal.fresnel_type, metal.distribution = "PHYSICAL_CONDUCTOR", material["distribution"].upper()
    metal.inputs["IOR"].default_value, metal.inputs["Extinction"].default_value = material["eta"], material["k"]
    metal.inputs["Roughness"].default_value = math.sqrt(material["alpha"])
    tree.links.new(_color(tree, material["color"]), dimmed.inputs[0])
    tree.links.new(metal.outputs[0], dimmed.inputs[2])
    return dimmed


def _color(tree: Any, color: Any) -> Any:
    if isinstance(color, dict):
        node = tree.nodes.new("ShaderNodeTexImage")
        node.image = bpy.data.images.load(color["file"])
    else:
        node = tree.nodes.new("ShaderNodeRGB")
        node.outputs[0].default_value = [*color, 1]
    return node.outputs[0]
