#include "pack/recenter.h"

#include <span>

#include "core/threads.h"

namespace raykiln {
namespace {

void move_and_scale(ParticleSet& set, Vec3 origin, double scale) {
  const Vec3 shift = set.origin - origin;
  set.origin = {};
  parallel_for(set.particles.size(), 1 << 16, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++)
      set.particles[i] = {((set.exact_center(i) + shift) * scale).as<float>(), float(set.particles[i].radius * scale)};
  });
  parallel_for(set.sticks.size(), 1 << 16, [&](size_t begin, size_t end) {
    for (Stick& stick : std::span(set.sticks).subspan(begin, end - begin)) {
      for (Vec3f& point : stick.ends) point = ((point.as<double>() + shift) * scale).as<float>();
      for (float& radius : stick.radii) radius = float(radius * scale);
    }
  });
  set.remainders = std::vector<Vec3f>();
}

}  // namespace

void recenter(Scene& scene, const Anchor& anchor) {
  const Vec3 origin = anchor.origin;
  const double scale = anchor.scale();
  const auto move = [&](Vec3& point) { point = anchor.to_device(point); };
  for (Sphere& sphere : scene.spheres) move(sphere.center), sphere.radius *= scale;
  for (ParticleSet& set : scene.particles) move_and_scale(set, origin, scale);
  for (Quad& quad : scene.quads)
    move(quad.corner), quad.edge_u = quad.edge_u * scale, quad.edge_v = quad.edge_v * scale;
  for_each_general_shape(scene, [&](auto& shape) { raykiln::move_and_scale(shape, origin, scale); });
  const Transform change = scaling(Vec3::all(scale)) * translation(-origin);
  for (Instance& instance : scene.instances) instance.transform = change * instance.transform;
  for (VoxelInstance& instance : scene.voxel_instances) instance.transform = change * instance.transform;
  for (Material& material : scene.materials)
    material.absorption = material.absorption / scale, material.bump_scale *= scale;
  for (Medium& medium : scene.media) {
    for (Color* per_length : {&medium.scattering, &medium.absorption, &medium.emission})
      *per_length = *per_length / scale;
    for (PlacedGrid* grid : {&medium.density, &medium.tint, &medium.glow}) grid->transform = change * grid->transform;
  }
  if (scene.fog_box) move(scene.fog_box->lower), move(scene.fog_box->upper);
  for (Light& light : scene.lights) {
    move(light.position);
    if (light.type != LightType::directional) light.strength = light.strength * square(scale);
  }
}

}  // namespace raykiln
