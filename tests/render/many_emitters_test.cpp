#include "pack/pack.h"
#include "render/render.h"
#include "support/catch.h"
#include "support/device.h"
#include "support/images.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Calls visit(x, z) on a square of whole steps round 0.
template <class Visit>
void on_lattice(int reach, const Visit& visit) {
  for (int z = -reach; z <= reach; z++)
    for (int x = -reach; x <= reach; x++) visit(x, z);
}

// Red, and of three powers.
void add_glowing_particles(Scene& scene, double size) {
  ParticleSet& set = scene.particles.emplace_back();
  set.material = uint32_t(scene.materials.size());
  scene.materials.push_back({.color = {}, .emission = Color::all(1 / square(size))});
  on_lattice(130, [&](int x, int z) {
    set.particles.push_back({Vec3{x + 0.4, 6, z - 0.3}.as<float>(), float(size * (0.3 + 0.05 * ((x + z) % 2)))});
    set.colors.push_back(0x0000ff);
  });
}

// Green, facing down, in instances of which some are mirrored and brighter.
void add_glowing_instances(Scene& scene, double size) {
  Mesh& mesh = scene.meshes.emplace_back();
  on_lattice(16, [&](int x, int z) {
    const auto first = uint32_t(mesh.positions.size());
    for (const Vec3 corner : {Vec3{}, Vec3{0.4, 0, 0}, Vec3{0, 0.1, 0.4}})
      mesh.positions.push_back((Vec3{x * 0.25, 0, z * 0.25} + corner * size).as<float>());
    mesh.triangles.push_back({first, first + 1, first + 2});
  });
  const auto first_material = uint32_t(scene.materials.size());
  for (const double power : {0.6, 0.2})
    scene.materials.push_back({.color = {}, .emission = {0, power / square(size), 0}, .double_sided = false});
  on_lattice(16, [&](int x, int z) {
    const uint32_t odd = (x + z) & 1;
    const Transform shape = rotation({0, 1, 0}, 0.3 + x) * scaling({odd != 0 ? 1.5 : -2, 1, 1.5});
    scene.instances.push_back({0, translation({x * 9.0, 7 + 0.2 * odd, z * 9.0}) * shape, first_material + odd});
  });
}

// Blue, two voxels long, in placements of one model.
void add_glowing_voxels(Scene& scene, double size) {
  const int spacing = int(4 / size);
  VoxelCanvas canvas;
  on_lattice(16, [&](int x, int z) {
    for (const int along : {0, 1}) canvas.set({(x + 16) * spacing + along, 1, (z + 16) * spacing}, 0);
  });
  scene.voxel_models.push_back(canvas.to_model({{.material = uint32_t(scene.materials.size())}}));
  scene.materials.push_back({.color = {}, .emission = {0, 0, 3 / square(size)}});
  on_lattice(3, [&](int x, int z) {
    const Transform shape = rotation({0, 1, 0}, 0.2) * scaling(Vec3{1, 0.5, -1} / spacing);
    scene.voxel_instances.push_back({0, translation({x * 33 - 18.6, 5, z * 33 + 12.3}) * shape, {}});
  });
}

// One spot of a white floor, under too many emitters of each kind for a light each. At a size of 1 they fill the sky.
Scene under_many_emitters(double size) {
  Scene scene{.cameras = {{.position = {0, 0.1, 0}, .look_at = {}, .up = {0, 0, 1}, .ortho_height = 1e-3}},
              .materials = {{.color = Color::all(1)}},
              .quads = {{{-1, 0, -1}, {0, 0, 2}, {2, 0, 0}, 0}}};
  add_glowing_particles(scene, size);
  add_glowing_instances(scene, size);
  add_glowing_voxels(scene, size);
  return scene;
}

// The floor's radiance, if the emitters are as good as points.
Color sum_of_points(const Scene& scene) {
  Color sum;
  const auto add = [&](Vec3 position, uint32_t material, double projected_area, Color tint = Color::all(1)) {
    sum += scene.materials[material].emission * tint * (projected_area * position.y / std::pow(length(position), 3));
  };
  for (const auto& [center, radius] : scene.particles[0].particles)
    add(center.as<double>(), scene.particles[0].material, pi * square(radius), {1, 0, 0});
  for (const Instance& instance : scene.instances) {
    const std::vector<Vec3f>& corners = scene.meshes[0].positions;
    const Vec3 front = instance.transform.normal(cross(corners[1] - corners[0], corners[2] - corners[0]).as<double>());
    for (size_t i = 0; i < corners.size(); i += 3) {
      const Vec3 at = instance.transform.point(corners[i].as<double>());
      add(at, *instance.material, std::max(0.0, -dot(front, normalize(at)) / 2));
    }
  }
  const VoxelModel& model = scene.voxel_models[0];
  const int spacing = (model.size.z - 1) / 32;
  for (const VoxelInstance& instance : scene.voxel_instances) {
    const Transform t = instance.transform;
    on_lattice(16, [&](int x, int z) {
      const Vec3 at = t.point({(x + 16) * spacing + 1.0, 1.5, (z + 16) * spacing + 0.5});
      const auto seen = [&](Vec3 u, Vec3 v) { return std::abs(dot(cross(u, v), normalize(at))); };
      add(at, model.palette[0].material, seen(t.x * 2, t.y) + seen(t.y, t.z) + seen(t.z, t.x * 2));
    });
  }
  return sum / pi;
}

Image floor_spot(const Scene& scene, uint32_t spp, bool light_sampling = true) {
  const Settings settings{.width = 32, .height = 32, .spp = spp, .max_depth = 2, .light_sampling = light_sampling};
  return develop(PlainRenderer(test_device().info()).render(scene, settings).film);
}

}  // namespace

TEST_CASE("small emitters past the caps light a floor rightly and with little noise", "[slow]") {
  const Scene scene = under_many_emitters(0.03);
  const PackedWorld packed = pack_scene(scene, {});
  CHECK(packed.lights.size() == 1 + scene.instances.size() + scene.voxel_instances.size());
  CHECK(packed.emitters.size() < scene.particles[0].particles.size() + 10'000);  // placements share theirs

  const Image image = floor_spot(scene, 512);
  const Color expected = sum_of_points(scene);
  CAPTURE(mean_color(image), expected);
  CHECK(relative_error(mean_color(image), expected) < 0.03);
  for (int channel = 0; channel < 3; channel++) {
    double variance = 0;
    for (size_t i = 0; i < image.pixel_count(); i++)
      variance += square(image.color(i)[channel] / expected[channel] - 1) / double(image.pixel_count());
    CAPTURE(channel);
    CHECK(std::sqrt(variance) < 0.4);  // scattered rays alone would leave several times that
  }
}

TEST_CASE("large emitters past the caps share their light rightly with scattered rays", "[slow]") {
  const Scene scene = under_many_emitters(0.7);
  const Color sampled = mean_color(floor_spot(scene, 256)), scattered = mean_color(floor_spot(scene, 512, false));
  CAPTURE(sampled, scattered);
  CHECK(relative_error(sampled, scattered) < 0.02);
}
