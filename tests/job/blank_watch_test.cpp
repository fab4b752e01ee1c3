#include "job/job_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// The warnings for a ball of this material at the origin, with the camera turned to `target`.
std::string warnings_for(const std::string& material, const std::string& target, const std::string& settings) {
  const Workplace place;
  place.write(
      "scenes/a.json",
      R"({"camera": {"position": [0, 0, 5], "look_at": )" + target +
          R"(}, "render": {"size": [8, 8], "spp": 2}, "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": )" +
          material + "}]}");
  Recorder recorder;
  REQUIRE(!run_job(job_in(place, "scenes/a.json", "#.png", settings), recorder));
  return recorder.warnings;
}

const std::string matte = R"({"color": 0.5})", unlit = R"({"color": 0, "emission": 1})", at_it = "[0, 0, 0]",
                  away = "[0, 0, 9]";

}  // namespace

TEST_CASE("a picture of nothing but background is warned of") {
  for (const char* settings : {"env=1", "env=1 transparent=on"}) {
    CAPTURE(settings);
    CHECK(contains(warnings_for(matte, away, settings), "nothing but its background"));
    CHECK(warnings_for(matte, at_it, settings).empty());
  }
}

TEST_CASE("an object that scatters nothing is not taken for background", "[slow]") {
  for (const char* settings : {"env=1", "env=0.5", "env=studio"}) {
    CAPTURE(settings);
    CHECK(warnings_for(unlit, at_it, settings).empty());
    CHECK(warnings_for(R"({"color": 0})", at_it, settings).empty());
    CHECK(contains(warnings_for(unlit, away, settings), "nothing but its background"));
  }
}

TEST_CASE("a black picture is warned of once and is written even when that is an error") {
  const Workplace place;
  Recorder lenient, strict, bright;
  CHECK(!run_job(job_in(place, "scenes/grey.json", "#.png", "env=1e-6 turntable=3"), lenient));
  CHECK(split(trim(lenient.warnings), '\n').size() == 1);
  CHECK(contains(lenient.warnings, "all black"));

  strict.is_strict = true;
  CHECK(run_job(job_in(place, "scenes/grey.json", "strict#.png", "env=0 turntable=2"), strict) == FaultKind::input);
  CHECK(place.written() == Names{"0.png", "1.png", "2.png", "strict0.png", "strict1.png"});

  CHECK(!run_job(job_in(place, "scenes/grey.json", "a.png", "env=1e-6 exposure=16"), bright));
  CHECK(bright.warnings.empty());
}
