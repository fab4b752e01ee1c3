// Guiding, and the promises that it and the photons have to keep.
#include "core/text.h"
#include "render/hard_light.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// A shade under the point light sends all its light to a small patch of a ceiling, which lights the stage.
const HardLight uplight{.more_objects = R"(,
  {"type": "quad", "corner": [-9, 2.45, -9], "edge_u": [0, 0, 18], "edge_v": [10.7, 0, 0], "material": {"color": 0}},
  {"type": "quad", "corner": [1.95, 2.49, -0.05], "edge_u": [0, 0, 0.1], "edge_v": [0.1, 0, 0], "material": {"color": 0}},
  {"type": "quad", "corner": [1.5, 2.6, -0.5], "edge_u": [0, 0, 1], "edge_v": [1, 0, 0]})"};
const std::string under_uplight = "--look-from 0,2,3 --look-at 1,0,0 ";

const HardLight glass_in_sun{"sun", R"({"type": "glass"})"};
const std::string both_on = "--caustics on --guiding on ";

}  // namespace

TEST_CASE("guiding finds the same light with far less noise", "[repetitive]") {
  const auto render = [](const std::string& flags) { return render_hard_light(uplight, under_uplight + flags).image; };
  const Image converged = render("--guiding on --spp 1024 --seed 1");
  const Image plain = render("--guiding off --spp 256"), guided = render("--guiding on --spp 256");
  CHECK(relative_error(mean_color(render("--guiding off --spp 4096")), mean_color(converged)) < 0.05);
  CHECK(relative_difference(guided, converged) < 0.4 * relative_difference(plain, converged));
}

TEST_CASE("guiding starts by itself where it pays, and only in a long render") {
  const auto trained_paths = [](const HardLight& scene, const std::string& flags) {
    return render_hard_light(scene, flags).stats.number("training_paths");
  };
  const bool is_gpu = render_hard_light({}, "--spp 1").stats.number("lanes") == 1;
  const std::string long_render = is_gpu ? "--spp 32768" : "--spp 1024";
  CHECK(trained_paths(uplight, under_uplight + long_render) > 0);
  CHECK(trained_paths(uplight, under_uplight + "--spp 64") == 0);
  CHECK(trained_paths({.caster = R"({"color": 0.5})"}, long_render) == 0);
}

TEST_CASE("photons and the guide repeat their bytes") {
  const TempFolder folder;
  const auto scene = write_hard_light(folder, glass_in_sun);
  const std::string flags = both_on + "--size 24x16 --spp ";
  const Rendered whole = render_file(scene, flags + "150");
  REQUIRE(whole.stats.number("photons") > 0);
  REQUIRE(whole.stats.number("training_paths") > 0);
  const auto run = [&](const std::string& command) {
    const Outcome outcome = run_raykiln(words(command), {.folder = folder.path()});
    INFO(outcome.errors);
    REQUIRE(outcome.code == 0);
  };

  CHECK(render_file(scene, flags + "150 --threads 1 --dispatch-ms 1").image.values == whole.image.values);

  run("render stage.json --checkpoint part.rkfilm -o part.pfm " + flags + "70");
  CHECK(render_file(scene, concat(flags, "150 --checkpoint ", (folder / "part.rkfilm").string())).image.values ==
        whole.image.values);

  for (const char* shard : {"0", "1"})
    run(concat("render stage.json --shard ", shard, "/2 -o ", shard, ".rkfilm ", flags, "150"));
  run("merge 0.rkfilm 1.rkfilm -o merged.pfm");
  CHECK(read_pfm(folder / "merged.pfm").values == whole.image.values);
}

TEST_CASE("the wavefront has the same photons and guide", "[slow]") {
  const std::string flags = both_on + "--spp 256 --schedule ";
  const Image usual = render_hard_light(glass_in_sun, flags + "auto").image;
  CHECK(relative_difference(render_hard_light(glass_in_sun, flags + "wavefront --lanes 1").image, usual) < 0.03);
}
