"""An exported scene as Blender's objects."""

import math
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix  # comes with bpy

from bench.exported import emits
from bench.geometry import Mesh, Values, particles_by_color, read_mesh, sphere_mesh, view_axes
from common.raykiln import Json

# Turns Y up into Z up, and so that the middle of a lat-long map stays where it was.
AXES = [2, 0, 1]


def build(scene: Json) -> None:
    _add_camera(scene["camera"])
    if "background" in scene:
        _add_world(scene["background"])
    for item in scene["objects"]:
        if item["type"] == "sphere":
            _add_sphere(np.array(item["center"]), item["radius"], item["material"])
        elif item["type"] == "mesh":
            _add_mesh(read_mesh(Path(item["file"])), item["material"], smooth=False)
        else:
            for material, centers, radii in particles_by_color(item):
                _add_points(centers, radii, material)


def _link(data: Any) -> Any:
    item = bpy.data.objects.new("object", data)
    bpy.context.scene.collection.objects.link(item)
    return item


def _add_camera(camera: Json) -> None:
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(camera["fov"])
    lens.shift_x, lens.shift_y = camera["shift"]
    lens.clip_start, lens.clip_end = camera["near"] or 1e-3, 1e6
    right, up, forward = view_axes(camera)
    placement = np.eye(4)
    placement[:3] = np.column_stack([right, up, -forward, camera["position"]])[AXES]
    bpy.context.scene.camera = _link(lens)
    bpy.context.scene.camera.matrix_world = Matrix(placement.tolist())


def _add_world(background: Any) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("world")
    color = world.node_tree.nodes["Background"].inputs["Color"]
    if isinstance(background, dict):
        texture = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
        texture.image = bpy.data.images.load(background["file"])
        world.node_tree.links.new(texture.outputs["Color"], color)
    else:
        color.default_value = [*background, 1]


def _add_sphere(center: Values, radius: float, material: Json) -> None:
    if material["type"] == "glass":  # a point cannot be hit from inside
        _add_mesh(sphere_mesh(center, radius), material, smooth=True)
        return
    if emits(
        material
    ):  # a point is never sampled as a light, and a light casts no shadow: so one goes inside the other
        _add_sphere_light(center, radius, material["emission"])
        radius, material = radius * 0.999, material | {"emission": [0, 0, 0]}
    _add_points(center[np.newaxis], np.array([radius]), material)


def _add_sphere_light(center: Values, radius: float, radiance: list[float]) -> None:
    light = bpy.data.lights.new("lamp", "POINT")
    light.shadow_soft_size, light.use_soft_falloff = radius, False
    light.color = [channel / max(radiance) for channel in radiance]
    light.energy = max(radiance) * (2 * math.pi * radius) ** 2
    lamp = _link(light)
    lamp.location, lamp.visible_camera = center[AXES], True


def _add_points(centers: Values, radii: Values, material: Json) -> None:
    """Python cannot size a point cloud, so it is converted from a mesh of bare vertices."""
    vertices = bpy.data.meshes.new("points")
    vertices.vertices.add(len(radii))
    vertices.attributes["position"].data.foreach_set("vector", centers[:, AXES].astype(np.float32).ravel())
    vertices.attributes.new("radius", "FLOAT", "POINT").data.foreach_set("value", radii.astype(np.float32))
    cloud = bpy.context.view_layer.objects.active = _link(vertices)
    cloud.select_set(True)
    bpy.ops.object.convert(target="POINTCLOUD")
    cloud.select_set(False)
    cloud.data.materials.append(_material(material))


def _add_mesh(mesh: Mesh, material: Json, smooth: bool) -> None:
    data = bpy.data.meshes.new("mesh")
    data.from_pydata(mesh.positions[:, AXES].tolist(), [], mesh.triangles.tolist(), shade_flat=not smooth)
    data.materials.append(_material(material))
    _link(data)


def _material(material: Json) -> Any:
    result = bpy.data.materials.new("material")
    nodes, links = result.node_tree.nodes, result.node_tree.links
    kinds = {"diffuse": "ShaderNodeBsdfDiffuse", "mirror": "ShaderNodeBsdfAnisotropic", "glass": "ShaderNodeBsdfGlass"}
    shader = nodes.new(kinds[material["type"]])
    shader.inputs["Color"].default_value = [*material["color"], 1]
    shader.inputs["Roughness"].default_value = 0
    if "ior" in material:
        shader.inputs["IOR"].default_value = material["ior"]
    if emits(material):
        emission, both = nodes.new("ShaderNodeEmission"), nodes.new("ShaderNodeAddShader")
        emission.inputs["Color"].default_value = [*material["emission"], 1]
        links.new(shader.outputs[0], both.inputs[0])
        links.new(emission.outputs[0], both.inputs[1])
        shader, result.cycles.emission_sampling = both, "FRONT"
    links.new(shader.outputs[0], nodes["Material Output"].inputs["Surface"])
    return result
