"""An exported scene as Blender's objects."""

import math
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix  # comes with bpy

from bench.exported import emits
from bench.geometry import (
    Mesh,
    Surface,
    Values,
    particles_by_color,
    read_mesh,
    read_surface,
    sphere_mesh,
    unit,
    view_axes,
)
from bench.renderers.cycles_material import build_material, is_glass
from common.raykiln import Json

# Turns Y up into Z up, and so that the middle of a lat-long map stays where it was.
AXES = [2, 0, 1]
LAMP_GAP = 1e-4  # between a light and the surface behind it


def build(scene: Json) -> None:
    _add_camera(scene["camera"])
    if "background" in scene:
        _add_world(scene["background"])
    for item in scene["objects"]:
        if item["type"] == "sphere":
            _add_sphere(np.array(item["center"]), item["radius"], item["material"])
        elif item["type"] == "mesh":
            _add_mesh(read_mesh(Path(item["file"])), item["material"], smooth=False)
        elif item["type"] == "surface":
            _add_surface(read_surface(Path(item["file"])), item["material"])
        elif item["type"] == "lamp":
            _add_lamp(read_surface(Path(item["file"])).mesh, np.array(item["placement"]), item["material"])
        else:
            for material, centers, radii in particles_by_color(item):
                _add_points(centers, radii, material)


def mark_shadow_caustics() -> None:
    """Manifold next event estimation then joins every light to every surface through glass."""
    for light in bpy.data.lights:
        light.cycles.is_caustics_light = True
    for item in bpy.data.objects:
        if item.type == "MESH":
            casts = is_glass(item.data.materials[0])
            item.cycles.is_caustics_caster, item.cycles.is_caustics_receiver = casts, not casts


def _link(data: Any) -> Any:
    item = bpy.data.objects.new("object", data)
    bpy.context.scene.collection.objects.link(item)
    return item


def _matrix(right: Values, up: Values, back: Values, position: Values) -> Any:
    placement = np.eye(4)
    placement[:3] = np.column_stack([right, up, back, position])[AXES]
    return Matrix(placement.tolist())


def _add_camera(camera: Json) -> None:
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(camera["fov"])
    lens.shift_x, lens.shift_y = camera["shift"]
    lens.clip_start, lens.clip_end = camera["near"] or 1e-3, 1e6
    right, up, forward = view_axes(camera)
    bpy.context.scene.camera = _link(lens)
    bpy.context.scene.camera.matrix_world = _matrix(right, up, -forward, camera["position"])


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
    if emits(material):
        # A point is never sampled as a light, and a light casts no shadow, so the point goes inside the light.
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


def _add_lamp(mesh: Mesh, placement: Values, material: Json) -> None:
    """Only a light makes shadow caustics. It neither reflects nor casts a shadow, so the mesh stays behind it."""
    half_width, half_height, front, center = placement[:3].T
    light, radiance = bpy.data.lights.new("lamp", "AREA"), material["emission"]
    light.shape, light.size, light.size_y = "RECTANGLE", 2 * math.hypot(*half_width), 2 * math.hypot(*half_height)
    light.color = [channel / max(radiance) for channel in radiance]
    light.energy = max(radiance) * math.pi * light.size * light.size_y
    right, up = unit(half_width), unit(half_height)
    back = np.cross(right, up)
    if back @ front > 0:
        right, back = -right, -back
    lamp = _link(light)
    lamp.matrix_world, lamp.visible_camera = _matrix(right, up, back, center), True
    _add_mesh(Mesh(mesh.positions + LAMP_GAP * back, mesh.triangles), material | {"emission": [0, 0, 0]}, smooth=False)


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
    cloud.data.materials.append(build_material(material))


def _add_surface(surface: Surface, material: Json) -> None:
    data = _add_mesh(surface.mesh, material, smooth=len(surface.normals) > 0)
    if len(surface.normals):
        normals = data.attributes.new("custom_normal", "FLOAT_VECTOR", "POINT")
        normals.data.foreach_set("vector", surface.normals[:, AXES].ravel())
    if len(surface.uvs):
        from_bottom = surface.uvs * [1, -1] + [0, 1]
        data.uv_layers.new().uv.foreach_set("vector", from_bottom[surface.mesh.triangles].astype(np.float32).ravel())


def _add_mesh(mesh: Mesh, material: Json, smooth: bool) -> Any:
    data = bpy.data.meshes.new("mesh")
    data.from_pydata(mesh.positions[:, AXES].tolist(), [], mesh.triangles.tolist(), shade_flat=not smooth)
    data.materials.append(build_material(material))
    _link(data)
    return data
