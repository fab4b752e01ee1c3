#include "support/catch.h"
#include "support/errors.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

const std::string small = " --size 16x12 --spp 2 ";

std::string xyz_frame(int step) { return concat("2\n\nO 0 0 0\nH ", 1 + 0.2 * step, " 0 0\n"); }

void write_trajectory(const Workplace& place) {
  std::string frames;
  for (int step = 0; step < 5; step++) frames += xyz_frame(step);
  place.write("scenes/run.xyz", frames);
}

}  // namespace

TEST_CASE("frames go to numbered files and are the same however they are reached") {
  const Workplace place;
  write_trajectory(place);
  const Report stats = place.stats_of("render scenes/run.xyz --frames all -o all/####.pfm" + small);
  CHECK(stats.number("frames") == 5);
  CHECK(stats.number("paths") == 5 * 16 * 12 * 2);
  CHECK(!place.same("all/0001.pfm", "all/0003.pfm"));

  place.succeed("render scenes/run.xyz --frames 1-4:2 -o {stem}-{index}-#.pfm" + small);
  CHECK(place.same("run-0-1.pfm", "all/0001.pfm"));
  CHECK(place.same("run-1-3.pfm", "all/0003.pfm"));

  for (const int step : {0, 3}) place.write(concat("scenes/dump.", 9 + step, ".xyz"), xyz_frame(step));
  place.succeed("render scenes/dump.*.xyz -o series-#.pfm" + small);
  CHECK(place.same("series-1.pfm", "all/0003.pfm"));
}

TEST_CASE("frames that would share a name are refused before any is rendered") {
  const Workplace place;
  write_trajectory(place);
  const Outcome outcome = place.run("render scenes/run.xyz --frames all -o a.png" + small);
  CHECK(outcome.code == 2);
  CHECK(contains(outcome.errors, "####"));
  CHECK(place.written().empty());
}

TEST_CASE("frames whose files exist can be skipped") {
  const Workplace place;
  write_trajectory(place);
  place.succeed("render scenes/grey.json -o run_0001.png" + small);
  const std::string before = place.read("run_0001.png");
  CHECK(place.stats_of("render scenes/run.xyz --frames 0-2 --skip-existing" + small).number("frames") == 2);
  CHECK(place.written() == Names{"run_0000.png", "run_0001.png", "run_0002.png"});
  CHECK((place.read("run_0001.png") == before));
}

TEST_CASE("a sequence streams its frames in order and writes its colour bar") {
  const Workplace place;
  write_trajectory(place);
  const std::string command = "render scenes/run.xyz --color-by x -o -" + small;
  const std::string stream = place.succeed(command + "--frames 3-4 --colorbar bar.svg").output;
  CHECK((stream == place.succeed(command + "--frames 3").output + place.succeed(command + "--frames last").output));
  CHECK(contains(place.read("bar.svg"), "<svg"));
}
