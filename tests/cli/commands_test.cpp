#include "cli/console.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("each kind of failure has its exit code and one message") {
  const TempFolder folder;
  folder.write("good.json", R"({"render": {"size": [2, 2]}})");
  folder.write("bad.json", "{\n\"objects\": 3 4}");
  struct Case {
    const char* arguments;
    int code;
    const char* message;
  };
  for (const Case& failure :
       {Case{"", 2, "render"}, Case{"rendr good.json", 2, "did you mean \"render\""}, Case{"render", 2, "SCENE"},
        Case{"render good.json --sp 4", 2, "--sp"}, Case{"render good.json --spp 0", 2, "--spp"},
        Case{"render good.json --size 4", 2, "--size"}, Case{"render good.json --lanes 3", 2, "--lanes"},
        Case{"render good.json --dispatch-ms 0", 2, "--dispatch-ms"},
        Case{"render good.json --transparent --backdrop 1", 2, "--backdrop"},
        Case{"render good.json -o a.gif", 2, "a.gif"}, Case{"render good.json -o - --stats -", 2, "standard output"},
        Case{"render good.json -o a.png -o ./a.png", 2, "a.png"},
        Case{"render good.json bad.json -o a.png", 2, "{stem}"},
        Case{"render good.json --stats good.json", 2, "overwritten"}, Case{"render missing.json", 3, "missing.json"},
        Case{"render bad.json", 3, "bad.json: line 2"}, Case{"info bad.json", 3, "bad.json: line 2"},
        Case{"render good.json --env missing.hdr", 3, "missing.hdr"},
        Case{"render good.json --look-from 0,1,0 --look-at 0,0,0", 3, "up vector"},
        Case{"render good.json --transparent -o a.jpg --strict", 3, "alpha"},
        Case{"render good.json --device no-such-device", 4, "no-such-device"},
        // The device would fail too, so the path is checked before any rendering.
        Case{"render good.json -o bad.json/a.png --device no-such-device", 5, "a.png"},
        Case{"render good.json --stats bad.json/s.json --device no-such-device", 5, "s.json"}}) {
    const Outcome outcome = run_raykiln(words(failure.arguments), {.folder = folder.path()});
    CAPTURE(failure.arguments, outcome.errors);
    CHECK(outcome.code == failure.code);
    CHECK(outcome.output.empty());
    CHECK(contains(outcome.errors, failure.message));
    CHECK(contains(outcome.errors, "raykiln: error"));
    CHECK(outcome.errors.find("raykiln: error") == outcome.errors.rfind("raykiln: error"));
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 2);
  }
}

TEST_CASE("the stats have every key and count the paths") {
  const Report stats = render_json(R"({"render": {"size": [9, 5], "spp": 64}})", "--spp 7").stats;
  CHECK(stats.number("width") == 9);
  CHECK(stats.number("height") == 5);
  CHECK(stats.number("spp") == 7);
  CHECK(stats.number("paths") == 9 * 5 * 7);
  CHECK(stats.number("rays") == 9 * 5 * 7);
  CHECK(stats.number("rejected_samples") == 0);
  for (const char* key : {"devices/0", "accel", "schedule"}) CHECK_FALSE(stats.text(key).empty());
  for (const char* key : {"lanes", "device_bytes", "dispatches/count"}) CHECK(stats.number(key) >= 1);
  CHECK(stats.number("dispatches/median_ms") <= stats.number("dispatches/longest_ms"));
  double stages = 0;
  for (const std::string stage : {"load", "build", "compile", "render", "write"})
    stages += stats.number("seconds/" + stage);
  CHECK(stages <= stats.number("seconds/total"));
}

TEST_CASE("info counts a scene and gives its bounds") {
  const TempFolder folder;
  const auto scene = folder.write("a.json", R"({"lights": [{"type": "point", "position": [9, 9, 9], "intensity": 1}],
    "objects": [{"type": "sphere", "center": [1, 2, 3], "radius": 0.5}]})");
  const Report info{run_raykiln({"info", scene, "--json"}).output};
  for (const char* key : {"spheres", "materials", "lights", "frames"}) CHECK(info.number(key) == 1);
  for (const char* key : {"triangles", "voxels"}) CHECK(info.number(key) == 0);
  CHECK(info.number("bounds/0/0") == 0.5);
  CHECK(info.number("bounds/1/2") == 3.5);
}

TEST_CASE("a name in a file cannot steer the terminal") {
  const TempFolder folder;
  const Outcome outcome = run_raykiln({"info", folder.write("a.json", R"({"\u001b[2J": 1})")});
  CHECK(outcome.code == 3);
  CHECK_FALSE(contains(outcome.errors, "\033"));
}

TEST_CASE("a locale with decimal commas gives the same picture") {
  const TempFolder locales;
  SKIP_UNLESS(is_installed("localedef") &&
                  Process({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales / "commas"}).wait().code == 0,
              "the German locale cannot be built here");
  const Launch german{.environment = {{"LOCPATH", locales.path()}, {"LC_ALL", "commas"}}};
  REQUIRE(Process({"locale", "decimal_point"}, german).wait().output == ",\n");
  const std::filesystem::path room = source_path("scenes/room.json");
  const char* flags = "--size 1001x2 --spp 2 --fov 20.5 --env 0.5,0.25,1.5 --set materials.red.color=0.5";
  CHECK(largest_difference(render_file(room, flags, german).image, render_file(room, flags).image) == 0);
}

TEST_CASE("durations and rates read naturally") {
  CHECK(format_duration(0.123) == "0.12 s");
  CHECK(format_duration(0.9999) == "1 s");
  CHECK(format_duration(125) == "2 min 05 s");
  CHECK(format_duration(7380) == "2 h 03 min");
  CHECK(format_rate(12.34e6) == "12.3 M paths/s");
  CHECK(format_rate(999.9e6) == "1 G paths/s");
}

TEST_CASE("the device flag overrides RAYKILN_DEVICE") {
  const Launch launch{.environment = {{"RAYKILN_DEVICE", "no-such-device"}}};
  const std::string scene = source_path("scenes/room.json").string();
  CHECK(run_raykiln({"selftest"}, launch).code == 4);
  CHECK(render_file(scene, "--size 2x2 --spp 1 --device auto", launch).stats.number("paths") == 4);
}
