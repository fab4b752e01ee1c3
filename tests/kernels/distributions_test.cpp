#include "kernels/distribution_checks.h"
#include "pack/lights/emitter_tree.h"
#include "pack/lights/environment.h"
#include "pack/pack.h"
#include "support/lanes.h"

using namespace raykiln;
using namespace raykiln::test;

// The probes NAME_chosen and NAME_chance agree on how often each of `count` lights is chosen from a point.
static void check_choices(const Probes& probes, const std::string& name, size_t count, const std::vector<float>& point,
                          const std::vector<float>& other_point) {
  Rows<1> numbers, lights;
  for (const auto& row : random_numbers()) numbers.push_back({row[0]});
  for (size_t i = 0; i < count; i++) lights.push_back({float(i)});
  const auto expected_at = [&](const std::vector<float>& where) {
    std::vector<double> counts;
    for (const auto& [chance] : probes.run<1>(name + "_chance", lights, where))
      counts.push_back(chance * double(numbers.size()));
    return counts;
  };

  const std::vector<double> expected = expected_at(point);
  std::vector<double> observed(count);
  double worst_label = 0;
  for (const auto& [light, chance] : probes.run<2>(name + "_chosen", numbers, point)) {
    observed.at(size_t(light))++;
    worst_label = std::max(worst_label, std::abs(chance * double(numbers.size()) / expected[size_t(light)] - 1));
  }
  CHECK(misfit(observed, expected) < misfit_limit);
  CHECK(misfit(observed, expected_at(other_point)) > misfit_limit);
  CHECK(worst_label < 1e-4);
  CHECK(*std::min_element(expected.begin(), expected.end()) > 0);
}

// One test, because its sections share a program that takes seconds to compile.
TEST_CASE("every distribution draws its samples by its pdf", "[slow]") {
  AT_EACH_WIDTH;
  Probes probes("distributions.cl", lanes);

  SECTION("cosine") {
    check_distribution(probes, "cosine", {0, 0, 1}, {0.05, 0, 1});
    check_distribution(probes, "cosine", {0.3, -0.5, -0.8}, {0.35, -0.5, -0.8});
  }

  SECTION("cone") {
    check_distribution(probes, "cone", {0.6, 0.3, 0.5, 0.1}, {0.6, 0.3, 0.5, 0.103});
    check_distribution(probes, "cone", {-0.2, 0.7, -0.5, 1.4}, {-0.2, 0.7, -0.5, 1.43});
    check_distribution(probes, "cone", {0, 0, -1, 2}, {0, 0, -1, 1.98});
  }

  SECTION("sphere cap") {
    struct Case {
      const char* mode;
      bool by_area;
      std::vector<float> parameters;  // axis, height, centre, radius
    };
    for (const Case& cap : {Case{"whole from outside", false, {0, 0, 1, 2, 1.2, 0.9, 0.7, 1}},
                            Case{"whole from inside", false, {0, 0, 1, 2, 0.3, 0.2, -0.4, 1}},
                            Case{"large from outside", false, {-1, 0.4, 0.2, 0.7, 1.2, 0.9, 0.7, 1}},
                            Case{"large from inside", false, {-1, 0.4, 0.2, 0.9, 0.3, 0.2, -0.4, 1}},
                            Case{"small from outside", true, {-1, -0.7, -0.5, 0.1, 1.2, 0.9, 0.7, 1}},
                            Case{"small and partly beyond the horizon", true, {-1, 0, -0.4, 0.15, 1.2, 0.9, 0.7, 1}},
                            Case{"small from inside", true, {-1, 0.4, 0.2, 0.3, 0.3, 0.2, -0.4, 1}}}) {
      CAPTURE(cap.mode);
      CHECK(probes.run<1>("cap_mode", Rows<3>(1), cap.parameters)[0][0] == float(cap.by_area));
      std::vector<float> smaller_cap = cap.parameters;
      smaller_cap[3] *= smaller_cap[3] == 2 ? 0.6f : 0.9f;
      check_distribution(probes, "cap", cap.parameters, smaller_cap);
    }
  }

  SECTION("parallelogram") {
    check_distribution(probes, "parallelogram", {-1, -0.7, 0.6, 2, 0.3, 0.2, 0.5, 1.5, -0.1},
                       {-1, -0.7, 0.63, 2, 0.3, 0.2, 0.5, 1.5, -0.1});
    check_distribution(probes, "parallelogram", {0.5, -1, -1, 0.4, 0.2, 2, 1, 2, 0.3},
                       {0.5, -1, -1, 0.4, 0.2, 2, 1, 2.1, 0.3});
  }

  SECTION("visible normals of GGX") {
    for (const float roughness : {0.25f, 0.5f, 1.0f})
      for (const float height : {20.0f, 1.0f, 0.05f})
        check_distribution(probes, "ggx", {0.8, 0.6, height, roughness}, {0.8, 0.6, height, 0.93f * roughness});
  }

  SECTION("lat-long map") {
    // Of an odd size, with a sun, a black band and bright poles.
    Image map(13, 7);
    for (uint32_t i = 0; i < map.pixel_count(); i++)
      map.set_color(i, Color::all(i / 13 >= 3 && i / 13 <= 5 ? 0 : 1 + i * 7 % 5));
    map.set_color(2 * 13 + 12, Color::all(40));
    const PackedEnvironment packed = pack_environment({.color = Color::all(1), .map = map}, UpAxis::y, true);
    probes.set_table(packed.cdf);
    const auto columns = float(packed.record.columns), rows = float(packed.record.rows);
    check_distribution(probes, "lat_long", {0.3, 0.2, 1, columns, rows}, {0.35, 0.2, 1, columns, rows});
  }

  SECTION("light tree") {
    constexpr size_t count = 37;
    Scene scene;
    for (size_t i = 0; i < count; i++) {
      const auto& [x, y, z] = random_numbers()[i];
      scene.lights.push_back({.position = Vec3{x, y, z} * 4, .strength = Color::all(double(1 + i % 4 * 5))});
    }
    const PackedWorld packed = pack_scene(scene, {});
    probes.set_table(packed.light_nodes);
    const Triple near = packed.lights[5].position;
    const std::vector<float> point{near.x + 0.1f, near.y, near.z}, other_point{near.x + 0.4f, near.y, near.z};
    check_choices(probes, "light", count, point, other_point);
  }

  SECTION("emitter tree") {
    constexpr uint32_t count = 2000;
    const size_t most_leaves = GENERATE(2000, 400);
    std::vector<Emitter> emitters;
    emitters.reserve(count);
    for (uint32_t i = 0; i < count; i++) {
      const auto& [x, y, z] = random_numbers()[i];
      emitters.push_back({{x, y, z}, 0.01f, float(1 + i % 4), {i, 0}});
    }
    PackedWorld packed;
    add_emitter_tree(emitters, packed, most_leaves);
    CHECK(packed.emitter_nodes.size() < 2 * most_leaves);
    probes.set_table(packed.emitter_nodes);
    check_choices(probes, "emitter", count, {0.3f, 0.5f, 0.6f, count}, {0.6f, 0.5f, 0.6f, count});
  }
}
