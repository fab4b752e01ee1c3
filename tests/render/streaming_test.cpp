// Scenes that are larger than --device-memory.
#include <set>

#include "core/os/files.h"
#include "core/text.h"
#include "render/mesh_files.h"
#include "render/streaming/slot_ledger.h"
#include "shared/record.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// In Mitsuba's format, filling the unit cube.
std::string rippled_cloud(int32_t side) {
  std::string file = "VOL\3";
  const auto append = [&](auto value) { file.append(reinterpret_cast<const char*>(&value), sizeof value); };
  for (const int32_t word : {1, side, side, side, 1}) append(word);
  for (const float bound : {0.0f, 0.0f, 0.0f, 1.0f, 1.0f, 1.0f}) append(bound);
  for (int32_t i = 0; i < side * side * side; i++) append(float(uint32_t(i) * 2654435761u >> 28) / 16);
  return file;
}

void check_streaming(const std::filesystem::path& scene, const std::string& flags, double megabytes) {
  const std::string limit = concat(" --device-memory ", megabytes, "M");
  const Rendered whole = render_file(scene, flags), streamed = render_file(scene, flags + limit);
  CHECK(whole.stats.number("device_bytes") > 4 * megabytes * (1 << 20));
  CHECK(whole.stats.number("streamed_bytes") == 0);
  CHECK(streamed.stats.text("schedule") == "streamed");
  CHECK(streamed.stats.number("streamed_bytes") > megabytes * (1 << 20));
  if (streamed.stats.number("photons") == 0) CHECK(streamed.stats.number("device_bytes") <= megabytes * (1 << 20));
  CHECK(streamed.stats.number("rays") == whole.stats.number("rays"));
  CHECK(streamed.image.values == whole.image.values);
  CHECK(mean(mean_color(whole.image)) > 0.05);
}

std::filesystem::path write_cloud_scene(const TempFolder& folder, std::string_view more_objects = {}) {
  folder.write("cloud.vol", rippled_cloud(160));
  return folder.write("cloud.json",
                      concat(R"({"render": {"size": [24, 24], "spp": 16, "guiding": "off"}, "background": 0.2,
    "lights": [{"type": "directional", "direction": [0, -1, 0], "irradiance": 3}],
    "objects": [{"type": "volume", "medium": {"scattering": 8, "density": "cloud.vol"}})",
                             more_objects, "]}"));
}

}  // namespace

TEST_CASE("the slots that were read longest ago are used next") {
  SlotLedger ledger(9);
  for (uint32_t page = 100; page < 108; page++) CHECK(ledger.place(page).evicted == NO_INDEX);
  CHECK(ledger.room() == 0);
  CHECK(ledger.rank(std::vector<uint32_t>{0, 9, 9, 4, 9, 9, 2, 9, 9}) == 4);
  REQUIRE(ledger.room() == 2);
  CHECK(std::set{ledger.place(200).evicted, ledger.place(201).evicted} == std::set<uint32_t>{102, 105});
}

TEST_CASE("a volume that is streamed gives the same bytes") {
  const TempFolder folder;
  const std::filesystem::path scene = write_cloud_scene(folder);
  check_streaming(scene, "", 1.5);
  const Outcome refused =
      run_raykiln({"render", scene.string(), "--device-memory", "100K", "-o", (folder.path() / "a.pfm").string()});
  CHECK(refused.code == 2);
  CHECK(contains(refused.errors, "--device-memory"));
}

TEST_CASE("voxels that are streamed give the same bytes", "[slow]") {
  const TempFolder folder;
  folder.write("ball.obj", smooth_ball_obj());
  const std::filesystem::path scene =
      folder.write("ball.json", R"({"render": {"size": [48, 48], "spp": 16, "caustics": "off"}, "background": 1,
    "objects": [{"type": "voxels", "file": "ball.obj", "voxelize": 4000}]})");
  check_streaming(scene, "", 1);
}

TEST_CASE("photons and layers are the same when bricks are streamed", "[slow]") {
  const TempFolder folder;
  const std::filesystem::path scene = write_cloud_scene(
      folder, R"(, {"type": "sphere", "center": [0.5, 1.3, 0.5], "radius": 0.3, "material": {"type": "glass"}})");
  const auto layers = [&](const std::string& memory) {
    const std::filesystem::path output = folder.path() / (memory + ".exr");
    const Outcome outcome = run_raykiln({"render", scene.string(), "--caustics", "on", "--aov",
                                         "albedo,normal,depth,id", "--device-memory", memory, "-o", output.string()});
    REQUIRE(outcome.code == 0);
    return read_file(output);
  };
  CHECK((layers("2M") == layers("1G")));
}
