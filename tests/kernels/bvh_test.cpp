#include "accel/bvh_scenes.h"
#include "kernels/bvh_probe.h"
#include "shared/shape_kinds.h"
#include "support/catch.h"

namespace raykiln::test {
namespace {

BvhLayout each_layout() { return GENERATE(BvhLayout::wide, BvhLayout::compact); }

ProbeRay ray_towards(Vec3 origin, Vec3 target) {
  const Vec3f start = origin.as<float>();
  return {start, normalize(target - start.as<double>()).as<float>()};
}

size_t count_hits(const std::vector<ProbeHit>& hits) {
  return std::ranges::count_if(hits, [](const ProbeHit& hit) { return hit.primitive != BVH_NONE && hit.occluded; });
}

bool agree(const ProbeHit& a, const ProbeHit& b) {
  return a.primitive == b.primitive && a.instance == b.instance && a.occluded == b.occluded &&
         (a.t == b.t || std::abs(a.t - b.t) < 1e-4) && std::abs(a.u - b.u) < 1e-3 && std::abs(a.v - b.v) < 1e-3;
}

// Random rays, and for each that hits, one that leaves the hit and one that has it as its target.
void check_against_brute_force(const BvhInput& input, RandomPoints& random) {
  const BvhLayout layout = each_layout();
  std::vector<ProbeRay> rays;
  for (int index = 0; index < 600; index++) {
    rays.push_back(ray_towards(random.in_cube(1.5), random.in_cube(1)));
    if (index % 3 == 0) rays.back().t_max = float(random.between(0, 2));
    if (index % 5 == 0) rays.back().direction = {0, index % 2 ? 1.0F : -1.0F, -0.0F};
  }
  const std::vector<ProbeHit> first_hits = trace_by_brute_force(input, rays);
  REQUIRE(count_hits(first_hits) > 30);
  for (size_t index = 0; index < first_hits.size(); index++) {
    const ProbeHit& hit = first_hits[index];
    if (hit.primitive == BVH_NONE) continue;
    const Vec3f origin = rays[index].origin, direction = rays[index].direction;
    rays.push_back({origin + direction * hit.t, random.direction().as<float>(), INFINITY, hit.primitive, hit.instance});
    rays.push_back({origin, direction, hit.t * 1.2F, BVH_NONE, BVH_NONE, hit.primitive, hit.instance});
  }

  const std::vector<ProbeHit> expected = trace_by_brute_force(input, rays), hits = trace_on_device(input, layout, rays);
  size_t wrong = 0;
  for (size_t index = 0; index < rays.size(); index++) wrong += !agree(hits[index], expected[index]);
  CHECK(wrong == 0);
}

std::vector<float4> random_spheres(RandomPoints& random, size_t count) {
  std::vector<float4> spheres(count);
  for (float4& sphere : spheres) {
    const Vec3f center = random.in_cube(1).as<float>();
    sphere = {center.x, center.y, center.z, float(random.between(0.02, 0.3))};
  }
  return spheres;
}

// Of two shapes. They are turned and stretched, and every third is mirrored.
std::vector<BvhInstance> random_instances(RandomPoints& random, uint32_t count) {
  std::vector<BvhInstance> instances;
  for (uint32_t index = 0; index < count; index++) {
    const Transform stretch = scaling({random.between(0.2, 0.8), 0.5, index % 3 ? 0.4 : -0.4});
    instances.push_back(
        {index % 2, translation(random.in_cube(1)) * rotation(random.direction(), index) * stretch, 100 + index});
  }
  return instances;
}

// From inside a closed mesh at its vertices and edges, both from anywhere and along the axes.
std::vector<ProbeRay> rays_at_seams(const Mesh& mesh, const Transform& to_world, RandomPoints& random) {
  std::vector<ProbeRay> rays;
  for (size_t index = 0; index < mesh.positions.size(); index++) {
    const Vec3 vertex = mesh.positions[index].as<double>();
    const Vec3 neighbor = mesh.positions[index - index % 3 + (index + 1) % 3].as<double>();
    for (const Vec3 target : {vertex, vertex + (neighbor - vertex) * random.between(0, 1)}) {
      const auto aim_from = [&](Vec3 origin) {
        rays.push_back(ray_towards(to_world.point(origin), to_world.point(target)));
      };
      aim_from({});
      aim_from(random.in_cube(0.5));
      aim_from(target * 0.99 + random.in_cube(0.002));
      Vec3 along_axis = target;
      along_axis[int(index % 3)] = 0;
      if (max_component(abs(along_axis)) < 0.99) aim_from(along_axis);
    }
  }
  return rays;
}

}  // namespace

TEST_CASE("the BVH finds the triangles that brute force does") {
  RandomPoints random;
  const Mesh first = triangle_soup(random, 300, 0.2), second = triangle_soup(random, 100, 0.3);
  check_against_brute_force({.meshes = {view(first, 5), view(second, (1 << 30) - 100)}}, random);
}

TEST_CASE("the BVH finds the spheres that brute force does") {
  RandomPoints random;
  const std::vector<float4> spheres = random_spheres(random, GENERATE(6, 200));
  check_against_brute_force({.spheres = spheres, .sphere_id = [](uint32_t i) { return 40 + i; }}, random);
}

TEST_CASE("the BVH finds the instances that brute force does") {
  RandomPoints random;
  const Mesh soup = triangle_soup(random, 40, 0.4), single = triangle_soup(random, 1, 0.5);
  check_against_brute_force({.shapes = {view(soup), view(single, 40)}, .instances = random_instances(random, 24)},
                            random);
}

TEST_CASE("the BVH asks the filter about filtered meshes only in a scene of every kind") {
  RandomPoints random;
  const Mesh plain = triangle_soup(random, 30, 0.2), masked = triangle_soup(random, 100, 0.5);
  const std::vector<float4> spheres = random_spheres(random, 10);
  check_against_brute_force({.meshes = {view(plain), view(masked, 30, true)},
                             .spheres = spheres,
                             .sphere_id = [](uint32_t i) { return PRIMITIVE(PARTICLE, i); },
                             .shapes = {view(plain), view(masked, 30, true)},
                             .instances = random_instances(random, 6)},
                            random);
}

TEST_CASE("no ray slips out of a closed mesh") {
  const BvhLayout layout = each_layout();
  const bool round = GENERATE(false, true);
  const Transform turn = rotation(normalize(Vec3{1, 2, 3}), 1);
  const Transform to_world = GENERATE_COPY(Transform{}, scaling(Vec3::all(1e-4)), turn * scaling({1e4, 1e4, 30}),
                                           translation({1000, -2000, 500}));
  const auto shape_of = [&](Vec3 point) { return round ? normalize(point) * 1.8 : point; };
  const Mesh shape = closed_mesh(7, shape_of);
  const Mesh placed = closed_mesh(7, [&](Vec3 point) { return to_world.point(shape_of(point)); });
  RandomPoints random;
  const std::vector<ProbeRay> rays = rays_at_seams(shape, to_world, random);
  CHECK(count_hits(trace_on_device({.meshes = {view(placed)}}, layout, rays)) == rays.size());
  CHECK(count_hits(trace_on_device({.shapes = {view(shape)}, .instances = {{0, to_world}}}, layout, rays)) ==
        rays.size());
}

TEST_CASE("no ray from far away slips into a closed mesh") {
  const Mesh cube = closed_mesh(12, [](Vec3 point) { return point; });
  RandomPoints random;
  std::vector<ProbeRay> rays;
  for (const Vec3f& vertex : cube.positions) {
    const Vec3 target = vertex.as<double>(), origin = target * 1e3 + random.in_cube(50);
    rays.push_back(ray_towards(origin, target));
    rays.back().t_max = float(length(origin - target) + 0.1);  // well short of the far side
  }
  CHECK(count_hits(trace_on_device({.meshes = {view(cube)}}, each_layout(), rays)) == rays.size());
}

TEST_CASE("a small sphere far away keeps its outline in the BVH") {
  const std::vector<float4> sphere{{6e4, 0, 8e4, 1}};
  const auto hits = trace_on_device({.spheres = sphere}, each_layout(),
                                    {ray_towards({}, {6e4, 0.99, 8e4}), ray_towards({}, {6e4, 1.01, 8e4})});
  CHECK(hits[0].t == Approx(1e5).margin(0.2));
  CHECK(hits[1].primitive == BVH_NONE);
}

TEST_CASE("rays cross the deepest trees at both levels of the BVH") {
  const BvhLayout layout = each_layout();
  const ProbeRay ray{{0, 0, -1}, {0, 0, 1}};
  for (const Mesh& mesh : awkward_meshes()) {
    BvhInput instanced{.shapes = {view(mesh)}};
    for (uint32_t id = 0; id < 20; id++)
      instanced.instances.push_back({0, scaling(Vec3::all(std::exp2(-double(id)))), id});
    CHECK(trace_on_device({.meshes = {view(mesh)}}, layout, {ray})[0].t == Approx(1));
    CHECK(trace_on_device(instanced, layout, {ray})[0].t == Approx(1));
  }
}

TEST_CASE("rays that are not numbers miss everything in the BVH") {
  const Mesh cube = closed_mesh(4, [](Vec3 point) { return point; });
  const std::vector<ProbeRay> rays{{{NAN, 0, 0}, {0, 0, 1}},       {{}, {0, NAN, 1}},      {{}, {}},
                                   {{0, 0, INFINITY}, {0, 0, -1}}, {{}, {INFINITY, 0, 0}}, {{}, {0, 0, 1}, NAN},
                                   {{3e38F, 0, 0}, {0, 1, 0}},     {{}, {0, 0, 1}, -1}};
  const BvhInput input{.meshes = {view(cube)}, .shapes = {view(cube)}, .instances = {{}}};
  for (const ProbeHit& hit : trace_on_device(input, each_layout(), rays)) {
    CHECK(hit.primitive == BVH_NONE);
    CHECK_FALSE(hit.occluded);
  }
}

TEST_CASE("every ray misses an empty BVH") {
  const ProbeHit hit = trace_on_device({}, each_layout(), {{{}, {0, 0, 1}, 5}})[0];
  CHECK(agree(hit, {.t = 5}));
}

}  // namespace raykiln::test
