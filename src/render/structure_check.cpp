#include "render/structure_check.h"

#include <cmath>

#include "pack/pack.h"
#include "render/ray_probe.h"

namespace raykiln {
namespace {

constexpr uint32_t side = 12, sites = side * side * side;
constexpr float radius = 0.25F, triangle_height = 0.5F;

// Sites are a unit apart, x first. Each has a particle, and a level triangle above it. One more particle is a stray.
Scene lattice() {
  Scene scene{.cameras = {{.position = {5, 5, 30}, .look_at = {5, 5, 0}}},
              .materials = {{}},
              .particles = {{}},
              .meshes = {{}},
              .instances = {{}}};
  Mesh& mesh = scene.meshes[0];
  for (uint32_t site = 0; site < sites; site++) {
    const Vec3f center = Vector3<uint32_t>{site % side, site / side % side, site / side / side}.as<float>();
    scene.particles[0].particles.push_back({center, radius});
    for (const Vec3f corner :
         {Vec3f{-0.3F, -0.2F, triangle_height}, {0.3F, -0.2F, triangle_height}, {0, 0.3F, triangle_height}})
      mesh.positions.push_back(center + corner);
    mesh.triangles.push_back({3 * site, 3 * site + 1, 3 * site + 2});
  }
  scene.particles[0].particles.push_back({{-1e5F, -2e5F, -3e5F}, radius});
  return scene;
}

constexpr int32_t cube_side = 6, cube_spacing = 23;

// 4x4x4 cubes of voxels, which lie across the nodes of four levels in every way. Every other cube is striped. The
// camera keeps the cells' planes exact in floats.
Scene cubes() {
  VoxelCanvas canvas;
  for (int32_t site = 0; site < 64; site++) {
    for (int32_t i = 0; i < cube_side * cube_side * cube_side; i++) {
      const Cell within{i % cube_side, i / cube_side % cube_side, i / cube_side / cube_side};
      canvas.set(cell_in_brick(site) * cube_spacing + within, VoxelEntry(site & i & 1));
    }
  }
  Scene scene = scene_of({canvas.to_model({{}, {.color = 0}}), {{}}}, UpAxis::y);
  scene.cameras = {{.position = {0, 0, -8}, .look_at = {0, 0, -9}}};
  return scene;
}

std::string compare_answers(Device& device, PackedWorld packed, const std::vector<RayQuestion>& rays,
                            const std::vector<RayAnswer>& expected, float unit) {
  const std::vector<RayAnswer> answers = probe_rays(device, DeviceScene(device, std::move(packed)), rays);
  for (size_t i = 0; i < rays.size(); i++) {
    const RayAnswer &found = answers[i], &known = expected[i];
    if (found.primitive != known.primitive)
      return concat("ray ", i, " hits primitive ", int32_t(found.primitive), ", not ", int32_t(known.primitive));
    if (known.primitive != NO_INDEX && !(std::abs(found.distance / known.distance - 1) < 1e-3))
      return concat("ray ", i, " hits at ", found.distance / unit, ", not ", known.distance / unit);
    if (found.is_occluded != known.is_occluded) return concat("shadow ray ", i, " gets the wrong answer");
  }
  return {};
}

}  // namespace

std::string check_structure(Device& device, Accel accel) {
  PackedWorld packed = pack_scene(lattice(), {.accel = accel}, {device.info().kind == DeviceKind::cpu});
  const float unit = packed.balls[0].radius / radius;
  std::vector<RayQuestion> rays;
  std::vector<RayAnswer> expected;
  // Each site's particle sends a ray along x, which the last of a row loses, and one up to its triangle.
  for (uint32_t site = 0; site < sites; site++) {
    const Vec3f center = packed.balls[site].center;
    const uint32_t particle = PRIMITIVE(PARTICLE, site);
    const bool is_last = site % side == side - 1;
    rays.push_back({center + Vec3f{radius * unit, 0, 0}, unit, {1, 0, 0}, particle});
    expected.push_back({(1 - 2 * radius) * unit, is_last ? NO_INDEX : particle + 1, is_last ? 0U : 1U});
    rays.push_back({center + Vec3f{0, 0, radius * unit}, 0.2F * unit, {0, 0, 1}, particle});
    expected.push_back({(triangle_height - radius) * unit, PRIMITIVE(TRIANGLE, site), 0});
  }
  return compare_answers(device, std::move(packed), rays, expected, unit);
}

std::string check_octree(Device& device) {
  PackedWorld packed = pack_scene(cubes(), {}, {device.info().kind == DeviceKind::cpu});
  const auto& rows = packed.voxel_objects[0].to_cells;
  const float unit = 1 / rows[0].x;
  const Vec3f lowest = Vec3f{rows[0].w, rows[1].w, rows[2].w} * -unit;
  std::vector<RayQuestion> rays;
  std::vector<RayAnswer> expected;
  // From the gap beside each cube, a ray goes each way along each axis, on an edge between the cells of its middle.
  for (int32_t site = 0; site < 64; site++) {
    const Cell place = cell_in_brick(site);
    for (uint32_t face = 0; face < 6; face++) {
      const int axis = int(face / 2), sign = face % 2 == 1 ? 1 : -1;
      Vec3f direction;
      direction[axis] = float(sign);
      const Vec3f start =
          (place * cube_spacing + Cell::all(cube_side / 2)).as<float>() + direction * (cube_side / 2.0F + 1);
      const int32_t next = place[axis] + sign, plane = next * cube_spacing + (sign > 0 ? 0 : cube_side);
      const bool hits = next >= 0 && next < 4, reaches = site % 2 == 0;
      const float distance = (cube_spacing - cube_side - 1) * unit;
      rays.push_back({lowest + start * unit, distance * (reaches ? 1.01F : 0.99F), direction});
      expected.push_back(
          {distance, hits ? VOXEL_SHEET(0U, face, uint32_t(plane)) : NO_INDEX, hits && reaches ? 1U : 0U});
    }
  }
  return compare_answers(device, std::move(packed), rays, expected, unit);
}

}  // namespace raykiln
