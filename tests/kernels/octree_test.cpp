#include <cmath>
#include <random>
#include <tuple>

#include "kernels/octree_probe.h"
#include "support/catch.h"
#include "support/device.h"
#include "support/errors.h"
#include "support/process.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

enum Paint : VoxelEntry { red, blue, clear, green_glass, lamp };

struct Random {
  std::mt19937 engine{1};

  int below(int count) { return int(engine() % count); }
  double unit() { return double(engine()) * 0x1p-32; }
  Vec3 in_cube() { return {2 * unit() - 1, 2 * unit() - 1, 2 * unit() - 1}; }
};

void fill(VoxelCanvas& canvas, Cell first, Cell size, VoxelEntry entry) {
  for (int i = 0; i < size.x * size.y * size.z; i++)
    canvas.set(first + Cell{i % size.x, i / size.x % size.y, i / size.x / size.y}, entry);
}

VoxelAsset asset_of(const VoxelCanvas& canvas) {
  return {canvas.to_model({{0x0000ff, 0}, {0xff0000, 0}, {0xffffff, 1}, {0x00ff00, 1}, {0xffffff, 2}}),
          {{}, {.type = MaterialType::glass}, {.emission = Color::all(5)}}};
}

PackedVoxels pack(const VoxelAsset& asset, const std::vector<VoxelInstance>& instances = {{}}) {
  return pack_voxels({&asset.model, 1}, instances, asset.materials);
}

// Blocks of one medium that touch, boxes that overlap, and dust, in a grid that is as wide as its root or not.
VoxelAsset jumble(Cell size) {
  Random random;
  VoxelCanvas canvas;
  fill(canvas, {0, 0, 0}, {32, 16, 16}, clear);
  fill(canvas, {32, 0, 0}, {16, 16, 16}, red);
  fill(canvas, {48, 0, 0}, {16, 16, 16}, clear);
  fill(canvas, {53, 0, 0}, {6, 16, 16}, green_glass);
  const auto anywhere = [&](int margin) {
    return Cell{random.below(size.x - margin), random.below(size.y - margin), 16 + random.below(size.z - 16 - margin)};
  };
  for (int i = 0; i < 60; i++)
    fill(canvas, anywhere(12), {1 + random.below(12), 1 + random.below(12), 1 + random.below(12)}, random.below(5));
  for (int i = 0; i < 500; i++) canvas.set(anywhere(0), random.below(5));
  canvas.set(size - Cell::all(1), clear);
  return asset_of(canvas);
}

// Origins in and round the grid, and on its planes, edges and corners. Directions along axes, planes and diagonals.
std::vector<VoxelRay> awkward_rays(Cell size, size_t count) {
  Random random;
  std::vector<VoxelRay> rays;
  while (rays.size() < count) {
    const Vec3 middle = size.as<double>() / 2;
    Vec3 origin = middle + middle * random.in_cube() * (random.below(4) == 0 ? 2 : 1);
    Vec3 direction = middle + middle * random.in_cube() - origin;
    const int kind = random.below(4);
    for (int axis = 0; axis < 3 && kind > 0; axis++) {
      if (kind != 1 && random.below(3) > 0) origin[axis] = std::round(origin[axis]);
      if (kind == 3) direction[axis] = random.below(5) - 2;
      if (random.below(4) == 0) direction[axis] *= random.below(2) * 1e-9;
    }
    if (length(direction) > 0) rays.push_back({origin.as<float>(), normalize(direction).as<float>()});
  }
  return rays;
}

void check_against_dense_walk(Cell size, size_t count) {
  const VoxelAsset asset = jumble(size);
  const DenseGrid grid(asset);
  const std::vector<VoxelRay> rays = awkward_rays(size, count);
  const std::vector<VoxelHit> hits = trace_on_device(pack(asset), rays);
  Random random;
  size_t hit_count = 0, ties = 0, wrong = 0;
  for (size_t i = 0; i < count; i++) {
    const Vec3 origin = rays[i].origin.as<double>(), direction = rays[i].direction.as<double>();
    const VoxelHit expected = grid.walk(origin, direction);
    hit_count += expected.sheet != NO_INDEX;
    if (hits[i].is_same_face(expected)) {
      wrong += expected.sheet != NO_INDEX && !(std::abs(hits[i].t - expected.t) <= 1e-6F * expected.t);
      continue;
    }
    // It is a tie if the walk gives the device's answer once the origin and the planes are off by a few ulps.
    bool is_tie = false;
    for (int attempt = 0; attempt < 4000 && !is_tie; attempt++) {
      const double error = std::ldexp(2e-5, -(attempt % 4) * 8);
      const auto jitter = [&] { return (2 * random.unit() - 1) * error; };
      is_tie = hits[i].is_same_face(grid.walk(origin + random.in_cube() * error, direction, jitter));
    }
    (is_tie ? ties : wrong)++;
    if (!is_tie)
      UNSCOPED_INFO("ray " << i << " from " << origin.x << " " << origin.y << " " << origin.z << " along "
                           << direction.x << " " << direction.y << " " << direction.z);
  }
  CHECK(wrong == 0);
  CHECK(ties < count / 20);
  CHECK(hit_count > count / 4);
}

const Transform skewed =
    translation({30, -20, 10}) * rotation(normalize(Vec3{1, 2, 3}), 1) * scaling({0.01, -0.03, 0.02});

}  // namespace

TEST_CASE("the octree finds the face that a dense walk finds") {
  const size_t count = contains(test_device().info().name, "Oclgrind") ? 200 : 20'000;
  check_against_dense_walk({64, 64, 64}, count);
  check_against_dense_walk({90, 41, 67}, count);
}

TEST_CASE("the octree finds the face that a dense walk finds for a million rays", "[slow]") {
  check_against_dense_walk({90, 41, 67}, 1'000'000);
}

TEST_CASE("the octree is clean under Oclgrind", "[slow]") {
  SKIP_UNLESS(is_installed("oclgrind"), "Oclgrind is not installed");
  const std::string tests = std::filesystem::read_symlink("/proc/self/exe");
  const Outcome outcome = Process({"oclgrind", tests, "the octree finds the face that a dense walk finds"},
                                  {.environment = {{"RAYKILN_DEVICE", ""}}})
                              .wait();
  INFO(outcome.output);
  CHECK(outcome.code == 0);
  CHECK(contains(outcome.output, "All tests passed"));  // Catch2 2 also exits with 0 when no test has that name
  CHECK(outcome.errors.empty());
}

TEST_CASE("rays never leave a room whose walls meet only at edges") {
  constexpr int inside = 3;
  VoxelCanvas canvas;
  for (int side = 0; side < 6; side++) {
    Cell first = Cell::all(1), size = Cell::all(inside);
    first[side / 2] = side % 2 * (inside + 1), size[side / 2] = 1;
    fill(canvas, first, size, red);
  }
  const Transform transform = GENERATE(Transform{}, Transform(skewed));
  const PackedVoxels voxels =
      pack(asset_of(canvas), {{.transform = translation({0, 0, 1000})}, {.transform = transform}});

  Random random;
  const Vec3 middle = transform.point(Vec3::all(2.5));
  std::vector<VoxelRay> rays(4000, {middle.as<float>()});
  std::vector<VoxelHit> hits(rays.size());
  for (int bounce = 0; bounce < 10; bounce++) {
    for (size_t i = 0; i < rays.size(); i++) {
      if (bounce > 0) rays[i] = {hits[i].position, {}, INFINITY, hits[i].sheet, hits[i].place};
      // Most aim at an edge or a corner of the room.
      Vec3 direction;
      do {
        const Vec3 target = min(max(Vec3::all(2.5) + random.in_cube() * 4, Vec3::all(1)), Vec3::all(1 + inside));
        direction = normalize(transform.point(target) - rays[i].origin.as<double>());
      } while (bounce > 0 && !(dot(direction, hits[i].normal.as<double>()) > 1e-5));
      rays[i].direction = direction.as<float>();
    }
    hits = trace_on_device(voxels, rays);
    size_t faults = 0;
    for (size_t i = 0; i < rays.size(); i++)
      faults += hits[i].sheet == NO_INDEX || hits[i].sheet == rays[i].from_sheet ||
                dot(hits[i].normal, rays[i].direction) > 1e-5 ||
                dot(hits[i].normal, middle.as<float>() - hits[i].position) <= 0;
    REQUIRE(faults == 0);
  }
}

TEST_CASE("touching glass voxels are one body in which an opaque voxel is seen") {
  VoxelCanvas canvas;
  fill(canvas, {0, 0, 0}, {3, 2, 1}, clear);
  fill(canvas, {3, 0, 0}, {6, 2, 1}, green_glass);
  canvas.set({7, 1, 0}, blue);
  const PackedVoxels voxels = pack(asset_of(canvas));
  std::vector<VoxelRay> rays{{{-1, 0.5, 0.5}, {1, 0, 0}}, {{-1, 1.5, 0.5}, {1, 0, 0}}};
  std::vector<VoxelHit> hits = trace_on_device(voxels, rays);
  for (int i = 0; i < 2; i++) rays[i] = {hits[i].position, {1, 0, 0}, INFINITY, hits[i].sheet, hits[i].place};
  hits = trace_on_device(voxels, rays);
  CHECK(std::tuple(hits[0].t, hits[0].normal.x, hits[0].color, hits[0].material) == std::tuple(9, 1, 0x00ff00U, 1U));
  CHECK(std::tuple(hits[1].t, hits[1].normal.x, hits[1].color, hits[1].beside) ==
        std::tuple(7, -1, 0xff0000U, green_glass));
}

TEST_CASE("the octree misses for broken rays and beyond a ray's end") {
  VoxelCanvas canvas;
  canvas.set({max_voxel_side - 1, 0, 0}, red);
  const Vec3f origin{0, 0.5, 0.5};
  const std::vector<VoxelHit> hits = trace_on_device(pack(asset_of(canvas)), {{origin, {1, 0, 0}},
                                                                              {origin, {1, 0, 0}, 65534},
                                                                              {origin, {}},
                                                                              {origin, {NAN, 0, 0}},
                                                                              {{-INFINITY, 0.5, 0.5}, {1, 0, 0}}});
  CHECK(hits[0].t == 65534);
  for (size_t i = 1; i < hits.size(); i++) CHECK(hits[i].sheet == NO_INDEX);
}

TEST_CASE("every emissive face that is hit lies in the light that it names") {
  const Cell size{64, 64, 64};
  const PackedVoxels voxels = pack(jumble(size), {{.transform = translation({0, 0, 1000})}, {.transform = skewed}});
  Random random;
  std::vector<VoxelRay> rays(20'000);
  for (VoxelRay& ray : rays)
    ray = {skewed.point((random.in_cube() + Vec3::all(1)) * 32).as<float>(), normalize(random.in_cube()).as<float>()};
  size_t lit = 0, faults = 0;
  for (const VoxelHit& hit : trace_on_device(voxels, rays)) {
    if (hit.sheet == NO_INDEX) continue;
    faults += (hit.entry == lamp) != (hit.light != NO_INDEX);
    if (hit.light == NO_INDEX) continue;
    const auto& [quad, sheet] = voxels.lights.single.at(hit.light);
    const Vec3 at =
        inverse({quad.edge_u, quad.edge_v, hit.normal.as<double>(), quad.corner}).point(hit.position.as<double>());
    lit++;
    faults += sheet != hit.sheet || std::max(std::abs(at.x - 0.5), std::abs(at.y - 0.5)) > 0.502 ||
              std::abs(at.z) > 1e-4 || dot(normalize(cross(quad.edge_u, quad.edge_v)), hit.normal.as<double>()) < 0.999;
  }
  CHECK(lit > 500);
  CHECK(faults == 0);
}

TEST_CASE("a box of emissive voxels on a floor is five lights") {
  VoxelCanvas canvas;
  fill(canvas, {0, 0, 0}, {9, 9, 1}, red);
  fill(canvas, {1, 2, 1}, {7, 5, 3}, lamp);
  const PackedVoxels voxels = pack(asset_of(canvas));
  double area = 0;
  for (const VoxelLight& light : voxels.lights.single) area += length(cross(light.quad.edge_u, light.quad.edge_v));
  CHECK(voxels.lights.single.size() == 5);
  CHECK(area == 7 * 5 + 2 * 3 * (7 + 5));
  CHECK(pack(asset_of(canvas), {{.material = 0}}).lights.single.empty());
}
