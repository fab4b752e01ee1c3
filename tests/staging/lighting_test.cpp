#include "staging/box_model.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

struct Shown {
  Image picture;  // from 0 to 255
  std::string messages;

  double level() const { return mean(mean_color(picture)); }
  double black_share() const {
    size_t black = 0;
    for (size_t pixel = 0; pixel < picture.pixel_count(); pixel++) black += max_component(picture.color(pixel)) < 10;
    return double(black) / double(picture.pixel_count());
  }
};

Shown show(BoxModel& model, const std::string& flags = "") {
  const Workplace place;
  place.write("a.glb", model.glb());
  const Outcome outcome = place.succeed("render a.glb --size 32x24 --spp 16 -o a.ppm " + flags);
  return {decode_bytes(place.read("a.ppm")), outcome.errors};
}

}  // namespace

TEST_CASE("a model under its own lamp looks the same whatever the lamp's unit") {
  std::vector<double> levels;
  for (const double candela : {0.01, 400.0, 401.0, 8000.0, 3e5}) {
    BoxModel model;
    add_cube_on_floor(model).add_light("point", candela, {5, 12, 6});
    const Shown shown = show(model);
    CHECK(contains(shown.messages, "lit by its own lights, at --exposure"));
    levels.push_back(shown.level());
    CHECK(levels.back() == Approx(levels[0]).epsilon(0.03));
  }
  CHECK(levels[0] > 15);
}

TEST_CASE("lights that leave the subject dark keep the studio") {
  BoxModel model;
  model.add_box({}, {1, 1, 2});
  SECTION("behind it") { model.add_light("point", 50, {0, 0, -5}); }
  SECTION("headlights") { model.add_lamp_box({0, 0, 2}, {0.8, 0.1, 0.01}, GENERATE(10, 12, 5000)); }
  const Shown shown = show(model);
  CHECK(contains(shown.messages, "lit by the studio"));
  CHECK(shown.black_share() == 0);
}

TEST_CASE("what the user says of background and exposure is kept") {
  BoxModel model;
  add_cube_on_floor(model).add_light("point", 0.01, {5, 12, 6});
  CHECK(show(model, "--exposure 0").black_share() == 1);
  CHECK(show(model, "--env studio").black_share() == 0);
  CHECK(show(model, "--env-intensity 2").black_share() == 0);
  CHECK(show(model, "--env 0").level() == Approx(show(model).level()));
}

TEST_CASE("a room that the camera sees into has light from every side of a turntable") {
  BoxModel model;
  model.add_box({}, {2, 1, 2}, BoxModel::inward);
  model.add_box({0, -0.5, 0}, Vec3::all(0.5));
  const Shown shown = show(model, GENERATE("", "--turntable 8 --frames 3", "--env 1", "--ortho"));
  CHECK(contains(shown.messages, "taking away the walls"));
  CHECK(shown.black_share() < 0.02);
}

TEST_CASE("a room on wide ground gets light, from the sun too") {
  BoxModel model;
  model.add_box({0, -0.1, 0}, {10, 0.05, 10});
  model.add_box({0, 1.5, 0}, {3, 1.5, 3}, BoxModel::inward);
  if (GENERATE(false, true)) model.add_light("directional", 3);
  CHECK(contains(show(model).messages, "taking away the walls"));
}

TEST_CASE("a model that walks away from its lamp stays lit") {
  BoxModel model;
  model.add_box({}, Vec3::all(0.5));
  model.add_light("point", 30, {2, 2, 2});
  model.add_floats("SCALAR", 2, {0, 1});
  model.add_floats("VEC3", 2, {0, 0, 0, 0, 0, 8});
  model.set("/animations", R"([{"samplers": [{"input": 4, "output": 5}],
      "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
  CHECK(contains(show(model, "--frames 0").messages, "lit by the studio"));
}

TEST_CASE("a one-sided card that faces away is shown") {
  BoxModel model;
  model.set("/materials", "[{}]");
  model.set_in_primitive("/material", "0");
  const std::string messages = show(model, "--orbit 180,0").messages;
  CHECK(contains(messages, "shown from behind"));
  CHECK_FALSE(contains(messages, "warning"));
}

TEST_CASE("a strong lamp beside the studio does not burn the picture out") {
  BoxModel model;
  model.add_box({}, {1, 1, 1});
  model.add_light("point", 300, {0, 4, 0});
  const Shown shown = show(model, "--tonemap none");
  CHECK(contains(shown.messages, "lit by the studio"));
  CHECK(shown.black_share() == 0);
  CHECK(mean_color(shown.picture, {14, 4, 4, 2}).y < 200);
}

TEST_CASE("a closed room with a lamp keeps its walls") {
  BoxModel model;
  model.add_box({}, {2, 1, 2}, BoxModel::inward);
  model.add_lamp_box({0, 0.9, 0}, {0.5, 0.01, 0.5}, 20);
  const Shown shown = show(model);
  CHECK(contains(shown.messages, "lit by its own lights, seen from the front"));
  CHECK(mean_color(shown.picture, {12, 12, 8, 4}).x > 60);
}

TEST_CASE("a camera in a closed room without lights gets a lamp") {
  BoxModel model;
  model.add_box({}, {2, 1, 2}, BoxModel::inward, R"(, "doubleSided": true)");
  const Shown shown = show(model, "--look-from 1,0,1 --look-at -2,0,-2");
  CHECK(contains(shown.messages, "a lamp at the camera"));
  CHECK(shown.black_share() == 0);
}

TEST_CASE("an automatic exposure suits any scene's subject and merge develops it so") {
  const Workplace place;
  place.write("a.json", R"({"render": {"size": [16, 16], "spp": 16}, "background": 1,
      "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": {"color": 0.15}}]})");
  CHECK(contains(place.succeed("render a.json --exposure auto -o a.ppm").errors, "at --exposure 1\n"));
  place.succeed("render a.json --exposure auto --env-intensity 1024 -o b.rkfilm");
  place.succeed("merge b.rkfilm -o b.ppm");
  CHECK(largest_difference(decode_bytes(place.read("a.ppm")), decode_bytes(place.read("b.ppm"))) <= 1);
}

TEST_CASE("a probe's paths are not counted, and the scene of init renders the same bytes") {
  BoxModel model;
  add_cube_on_floor(model).add_light("point", 5000, {5, 12, 6});
  const Workplace place;
  place.write("a.glb", model.glb());
  place.write("a.json", place.succeed("init a.glb").output);
  CHECK(place.stats_of("render a.glb --size 16x8 --spp 4 -o bare.png").number("paths") == 16 * 8 * 4);
  place.succeed("render a.json --size 16x8 --spp 4 -o scene.png");
  CHECK(place.same("bare.png", "scene.png"));
}
