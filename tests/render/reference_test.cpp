#include <nlohmann/json.hpp>

#include "core/os/files.h"
#include "core/text.h"
#include "support/catch.h"
#include "support/lanes.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;
using nlohmann::json;

namespace {

std::string scaled_and_moved(const std::string& text, double scale, Vec3 offset) {
  json scene = json::parse(text);
  const auto move = [&](json& point) {
    for (int axis = 0; axis < 3; axis++) point[axis] = point[axis].get<double>() * scale + offset[axis];
  };
  json& camera = scene["camera"];
  move(camera["position"]);
  move(camera["look_at"]);
  camera["near"] = camera.value("near", 0.0) * scale;
  for (json& sphere : scene["objects"]) {
    move(sphere["center"]);
    sphere["radius"] = sphere["radius"].get<double>() * scale;
  }
  return scene.dump();
}

// The limits are meant for 16,384 samples. The default sampling keeps within them at a quarter of that.
void check_references(std::string_view flags, double scale = 1, Vec3 offset = {}) {
  for (const std::string name : {"room", "smallpt", "marbles"}) {
    const Image reference = read_pfm(source_path("tests/reference/" + name + ".pfm"));
    const Rendered render =
        render_json(scaled_and_moved(read_file(source_path("scenes/" + name + ".json")), scale, offset),
                    concat("--spp 4096 --size ", reference.width, "x", reference.height, " ", flags));
    const BlockComparison comparison = compare_blocks(render.image, reference);
    CAPTURE(name, comparison);
    CHECK(comparison.passes());
    CHECK(render.stats.number("rejected_samples") == 0);
  }
}

}  // namespace

TEST_CASE("the reference scenes match their references") { check_references(""); }

TEST_CASE("the reference scenes match at one lane", "[slow]") {
  SKIP_UNLESS(lane_widths().size() > 1, "one lane is this device's default");
  check_references("--lanes 1");
}

TEST_CASE("the reference scenes match when scaled by 1e-4", "[slow]") { check_references("", 1e-4); }
TEST_CASE("the reference scenes match when scaled by 1e4", "[slow]") { check_references("", 1e4); }
TEST_CASE("the reference scenes match 8e5 from the origin", "[slow]") { check_references("", 1, {8e5, -8e5, 8e5}); }

TEST_CASE("the comparison notices a tint and a blemish and a pixel that is not a number") {
  const Image reference = read_pfm(source_path("tests/reference/room.pfm"));
  CHECK(compare_blocks(reference, reference).passes());
  Image tinted = reference, blemished = reference, broken = reference;
  for (size_t i = 0; i < reference.pixel_count(); i++) tinted.values[3 * i + 2] *= 1.006f;
  blemished.values[3000] *= 3;
  broken.values[3000] = NAN;
  for (const Image& wrong : {tinted, blemished, broken}) CHECK_FALSE(compare_blocks(wrong, reference).passes());
}
