#include "pack/shapes/analytic.h"

#include <span>

#include "pack/shapes/general.h"
#include "pack/shapes/primitives.h"
#include "pack/shapes/thin_walls.h"

namespace raykiln {
namespace {

// Its surface passes near the origin, and from everything in view it looks nearly flat.
bool is_huge(const Sphere& sphere, double view_radius) {
  return sphere.radius > 8 * view_radius && length(sphere.center) < 2 * sphere.radius;
}

HugeSphereRecord pack_huge_sphere(const Sphere& sphere) {
  const double distance = length(sphere.center);
  return {to_triple(sphere.center), float((distance - sphere.radius) * (distance + sphere.radius))};
}

QuadRecord pack_quad(const Quad& quad) {
  const Vec3 area = cross(quad.edge_u, quad.edge_v), normal = normalize(area);
  const Vec3 center = quad.corner + (quad.edge_u + quad.edge_v) / 2;
  const Vec3 u_axis = cross(quad.edge_v, normal) * (2 / length(area));
  const Vec3 v_axis = cross(normal, quad.edge_u) * (2 / length(area));
  return {.normal = to_triple(normal),
          .height = float(dot(normal, quad.corner)),
          .u_axis = to_triple(u_axis),
          .u_offset = float(-dot(u_axis, center)),
          .v_axis = to_triple(v_axis),
          .v_offset = float(-dot(v_axis, center)),
          .material = quad.material,
          .light = NO_INDEX};
}

// A mesh for each, so that it keeps an id and a name of its own.
void move_surplus_quads_into_meshes(Scene& scene) {
  constexpr size_t most_listed = 16;
  if (scene.quads.size() <= most_listed) return;
  const std::span surplus = std::span(scene.quads).subspan(most_listed);
  std::ranges::stable_sort(surplus, {}, &Quad::material);
  for (const Quad& quad : surplus) {
    scene.instances.push_back({.mesh = uint32_t(scene.meshes.size()), .material = quad.material, .name = quad.name});
    Mesh& mesh = scene.meshes.emplace_back();
    for (const Vec3 corner : corners(quad)) mesh.positions.push_back(corner.as<float>());
    mesh.uvs[0] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
  }
  scene.quads.resize(most_listed);
}

// Whether any sphere, quad, particle or general shape has alpha.
bool shapes_have_cutouts(const Scene& scene) {
  bool found = false;
  const auto note = [&](const auto& shape) {
    found |= scene.materials[shape.material].alpha_mode != AlphaMode::opaque;
  };
  std::ranges::for_each(scene.spheres, note);
  std::ranges::for_each(scene.quads, note);
  std::ranges::for_each(scene.particles, note);
  for_each_general_shape(scene, note);
  return found;
}

}  // namespace

void pack_geometry(Scene& scene, double view_radius, bool use_structure, PackedWorld& packed) {
  const auto huge_end = std::stable_partition(scene.spheres.begin(), scene.spheres.end(),
                                              [&](const Sphere& sphere) { return is_huge(sphere, view_radius); });
  std::transform(scene.spheres.begin(), huge_end, std::back_inserter(packed.huge_spheres), pack_huge_sphere);
  for (const Sphere& sphere : scene.spheres)
    packed.spheres.push_back({to_triple(sphere.center), float(sphere.radius), sphere.material, NO_INDEX});

  std::erase_if(scene.quads, [](const Quad& quad) { return length(cross(quad.edge_u, quad.edge_v)) == 0; });
  // The first of two equal hits wins, so a lamp that lies flush with a ceiling shows.
  std::stable_partition(scene.quads.begin(), scene.quads.end(),
                        [&](const Quad& quad) { return scene.materials[quad.material].emits(); });
  ThinWalls thin_walls(scene.materials);
  for (Quad& quad : scene.quads) quad.material = thin_walls.of(quad.material);
  if (use_structure) move_surplus_quads_into_meshes(scene);
  std::transform(scene.quads.begin(), scene.quads.end(), std::back_inserter(packed.quads), pack_quad);

  check_primitive_count(packed.spheres.size(), MOST_OF_KIND(SPHERE), "spheres");
  check_primitive_count(packed.quads.size(), MOST_OF_KIND(QUAD), "quads");
  packed.frame.z_is_up = scene.up == UpAxis::z;
  packed.frame.huge_sphere_count = uint32_t(packed.huge_spheres.size());
  packed.frame.sphere_count = uint32_t(packed.spheres.size());
  packed.frame.quad_count = uint32_t(packed.quads.size());
  constexpr size_t few_spheres = 12;
  for (SphereRecord& sphere : packed.spheres) {
    const Vec3 center = to_vector(sphere.center);
    sphere.sieve_power = float(dot(center, center) * (1 - SIEVE_MARGIN) - square(sphere.radius) * (1 + SIEVE_MARGIN));
  }
  packed.features.spheres = !packed.spheres.empty();
  packed.features.many_spheres = packed.spheres.size() - packed.huge_spheres.size() > few_spheres;
  packed.features.quads = !packed.quads.empty();
  packed.features.shape_cutouts = shapes_have_cutouts(scene);
  pack_general_shapes(scene, packed);
}

}  // namespace raykiln
