#include "formats/json/scene_file.h"
#include "formats/json/scene_writer.h"
#include "formats/sequence_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("JSON media: they come back from the scene that is written of them") {
  const InputFile file("a.json", R"({
    "render": {"count_scatterings": true}, "fog": {"scattering": 0.1, "box": [[1, 1, 1], [0, 0, 0]]}, "camera_medium": "ink",
    "media": {"ink": {"absorption": [1, 2, 3], "anisotropy": -0.5},
              "smoke": {"scattering": 2, "emission": 1, "scale": 2,
                        "density": {"size": [2, 1, 1], "values": [[1, 2]], "edge": "cut", "nearest": true, "transform": {"scale": 4}},
                        "glow": {"size": [2, 1, 1], "values": [1, 2, 3, 4, 5, 6]}}},
    "materials": {"a": {"color": 0.8, "medium": {"preset": "milk"}}, "b": {"type": "pbr", "medium": "ink"},
                  "c": {"type": "invisible", "nests": false, "outer_medium": "ink"}},
    "objects": [{"type": "volume", "medium": "smoke"}]})");
  const Document first = read_json_scene(file.path, {}, {});
  const Document second = read_json_scene(file.folder.write("b.json", json_scene_text(first)), {}, {});
  for (const Document* document : {&first, &second}) {
    const Scene& scene = document->scene;
    CHECK(document->settings.counts_scatterings);
    CHECK(scene.media.at(scene.fog.value()).scattering == Color::all(0.1));
    CHECK(scene.fog_box.value().upper == Vec3::all(1));
    CHECK(scene.media.at(scene.camera_medium.value()).anisotropy == -0.5);
    CHECK((scene.materials[0].color.x == 0.8 && scene.materials[1].color.x == 1));
    CHECK(scene.media.at(scene.materials[0].medium.value()).scattering.x == 2.55);
    CHECK(scene.materials[2].outer_medium == scene.camera_medium);
    const Medium& smoke = scene.media.at(scene.volumes.at(0));
    CHECK((smoke.scattering.x == 4 && smoke.density.grid->is_nearest && smoke.density.grid->edge == GridEdge::cut));
    CHECK((is_near(bounds(smoke).lower, {}) && is_near(bounds(smoke).upper, Vec3::all(4))));
    std::array<float, 2> green{};
    smoke.glow.grid->read({{}, {2, 1, 1}}, 1, green);
    CHECK(green == std::array<float, 2>{2, 5});
  }
}

TEST_CASE("JSON media: a colour and a depth give the albedo that Chandrasekhar's slab has") {
  const Medium medium =
      InputFile("a.json", R"({"fog": {"color": [0, 0.478, 1], "depth": [1, 0.5, 2]}})").scene().media.at(0);
  CHECK(is_near(medium.scattering + medium.absorption, {1, 2, 0.5}));
  CHECK(medium.scattering.x == Approx(0).margin(1e-9));
  CHECK(medium.scattering.y / 2 == Approx(0.9).epsilon(0.002));
  CHECK(medium.absorption.z == 0);
}

TEST_CASE("JSON media: what makes no sense is refused with its cause") {
  const std::pair<const char*, const char*> faults[] = {
      {R"({"materials": {"a": {"type": "mirror", "medium": {}}}})", "cannot hold a medium"},
      {R"({"materials": {"a": {"type": "glass", "thin_walled": true, "medium": {}}}})", "thin wall"},
      {R"({"materials": {"a": {"outer_medium": {}}}})", "nests"},
      {R"({"fog": "milk"})", "unknown medium"},
      {R"({"fog": {"preset": "milk", "scattering": 1}})", "just one of"},
      {R"({"fog": {"anisotropy": 1}})", "fog.anisotropy"},
      {R"({"fog": {"density": {"size": [1, 1, 1], "values": [1]}}})", "is uniform"},
      {R"({"media": {"a": {"density": {"size": [2, 1, 1], "values": [1]}}}})", "needs 2, or 6"},
      {R"({"objects": [{"type": "volume", "medium": {}}]})", "needs a \"file\""}};
  for (const auto& [scene, cause] : faults) {
    CAPTURE(scene);
    CHECK(contains(InputFile("a.json", scene).error(""), cause));
  }
}
