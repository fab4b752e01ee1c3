// A scene as validated plain values, linked by indices, in the file's own coordinates. Angles are in degrees.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/image.h"
#include "scene/camera.h"
#include "scene/material.h"
#include "scene/medium.h"
#include "scene/mesh.h"
#include "scene/particles.h"
#include "scene/shapes.h"
#include "scene/voxels.h"

namespace raykiln {

enum class LightType { point, spot, directional, projector };

// How a spot fades between its angles: as the square of the cosine's progress (glTF), evenly in the angle (Mitsuba), by
// the smoothstep of that progress (pbrt 4), or as its fourth power (pbrt 3).
enum class Falloff { quadratic, linear, smooth, quartic };

struct Light {
  LightType type = LightType::point;
  Vec3 position;
  Vec3 direction{0, 0, -1};                  // of travel, of unit length
  Color strength;                            // radiant intensity, or a directional light's irradiance
  double inner_angle = 0, outer_angle = 45;  // from a spot's axis
  double angular_diameter = 0;               // of a directional light
  Falloff falloff = Falloff::quadratic;
  // A projector casts `image` as a camera would take it, and outer_angle is half its height. Its strength is the
  // irradiance of a white texel on a screen at a distance of 1. A spot's image spans its cone.
  TextureUse image;
  Vec3 up{0, 1, 0};
  double aspect = 1;
};

struct Background {
  Color color;  // multiplies the map, where there is one
  Image map;    // lat-long RGB
  double rotation = 0;
  Transform orientation;  // turns or mirrors the map, before the rotation
};

enum class UpAxis { y, z };

struct Scene {
  std::vector<Camera> cameras;
  UpAxis up = UpAxis::y;
  Background background;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::vector<Sphere> spheres;
  std::vector<ParticleSet> particles;
  std::vector<Quad> quads;
  std::vector<Mesh> meshes;
  std::vector<Instance> instances;
  std::vector<Light> lights;
  std::vector<VoxelModel> voxel_models;
  std::vector<VoxelInstance> voxel_instances;
  std::vector<Disc> discs;
  std::vector<Cylinder> cylinders;
  std::vector<std::string> names;  // an object's `name` counts into these from 1, and is 0 without one

  std::vector<Medium> media;
  std::vector<uint32_t> volumes;          // media with a density that stand free, and add to whatever else is there
  std::optional<uint32_t> fog;            // the medium outside all solids
  std::optional<Box> fog_box;             // that it ends at; by default one that holds the objects and the camera
  std::optional<uint32_t> camera_medium;  // for scenes whose materials state the media on their two sides
};

// Visits the scene's list of each general shape. Framing, hashing, counting and packing all go through this.
template <class SceneOrConst, class Visit>
void for_each_general_list(SceneOrConst& scene, Visit&& visit) {
  visit(scene.discs);
  visit(scene.cylinders);
}

template <class SceneOrConst, class Visit>
void for_each_general_shape(SceneOrConst& scene, Visit&& visit) {
  for_each_general_list(scene, [&](auto& list) {
    for (auto& shape : list) visit(shape);
  });
}

// Visits each list of objects that have a name and a place.
template <class SceneOrConst, class Visit>
void for_each_object_list(SceneOrConst& scene, Visit&& visit) {
  visit(scene.spheres), visit(scene.quads), visit(scene.particles), visit(scene.instances),
      visit(scene.voxel_instances);
  for_each_general_list(scene, visit);
}

// The `name` for an object that is called so.
inline uint32_t add_name(Scene& scene, std::string text) {
  if (text.empty()) return 0;
  if (scene.names.empty() || scene.names.back() != text) scene.names.push_back(std::move(text));
  return uint32_t(scene.names.size());
}
inline std::string name_text(const Scene& scene, uint32_t name) {
  return name > 0 && name <= scene.names.size() ? scene.names[name - 1] : "";
}

// In the order of those visits.
std::vector<Box> general_shape_bounds(const Scene& scene);
uint64_t general_shape_count(const Scene& scene);

Box bounds(const ParticleSet& set);
// A box round each instance, from the corners of its mesh's box, which is quick but loose under rotation.
std::vector<Box> instance_bounds(const Scene& scene);
// The same for each voxel instance that has voxels, and each volume that is not empty.
std::vector<Box> lattice_bounds(const Scene& scene);
// Of every object; empty for an empty scene. The first is exact for meshes, and the second rests on instance_bounds.
Box bounds(const Scene& scene);
Box loose_bounds(const Scene& scene);

inline uint32_t material_of(const Scene& scene, const Instance& instance) {
  return instance.material.value_or(scene.meshes[instance.mesh].material);
}

// After instancing.
uint64_t triangle_count(const Scene& scene);
uint64_t voxel_count(const Scene& scene);

// The model and its materials, with one instance that leaves it where it is.
Scene scene_of(VoxelAsset asset, UpAxis up);

}  // namespace raykiln
