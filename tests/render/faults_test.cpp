#include "support/faults.h"

#include "support/catch.h"
#include "support/errors.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Tall enough to be read back in two strips.
const std::string tall_room = "render scenes/room.json --size 384x384 --max-depth 2 --spp 6 --dispatch-ms 2 ";

// Two devices of PoCL with a thread each.
const Launch two_devices{.environment = {{"POCL_DEVICES", "basic basic"}, {"RAYKILN_DEVICE", ""}}};

bool has_pocl() {
  return contains(run_raykiln({"devices", "--json"}, two_devices).output, "Portable Computing Language");
}

}  // namespace

TEST_CASE("a passing fault at any step still gives the right picture") {
  const Workplace place;
  place.succeed(tall_room + "-o right.pfm");
  const Fault faults[] = {{"context"},
                          {"build", 1, 1, CL_OUT_OF_RESOURCES, true},
                          {"allocation", 5, 1, CL_MEM_OBJECT_ALLOCATION_FAILURE},
                          {"launch", 6, 2},
                          {"wait", 7, 1, CL_OUT_OF_RESOURCES, true},
                          {"read", 1},
                          {"read", 2, 1, CL_DEVICE_NOT_AVAILABLE, true},
                          {"read", 3}};
  for (const Fault& fault : faults) {
    CAPTURE(fault.call, fault.first);
    const Outcome outcome = place.succeed(tall_room + "-o a.pfm", with_faults({fault}));
    CHECK(contains(outcome.errors, fault_message));
    CHECK(place.same("a.pfm", "right.pfm"));
  }
}

TEST_CASE("a lasting fault ends in exit 4 with the finished samples saved") {
  const Workplace place;
  const double all_paths = place.stats_of(tall_room + "-o right.pfm").number("paths");
  const Fault faults[] = {{"context", 1, for_ever}, {"build", 1, for_ever}, {"allocation", 2, for_ever},
                          {"launch", 2, for_ever},  {"wait", 2, for_ever},  {"read", 2, for_ever}};
  for (const Fault& fault : faults) {
    CAPTURE(fault.call);
    CHECK(place.run(tall_room + "-o a.pfm", with_faults({fault})).code == 4);
    CHECK(!place.has("a.pfm"));
  }
  // The first strip had arrived when reading failed.
  CHECK(place.written() == Names{"right.pfm", "a.partial.pfm", "a.partial.rkfilm"});
  CHECK(place.stats_of(tall_room + "--checkpoint a.partial.rkfilm -o a.pfm").number("paths") < all_paths);
  CHECK(place.same("a.pfm", "right.pfm"));
}

TEST_CASE("auto goes on to the next device when its first choice cannot compile") {
  SKIP_UNLESS(has_pocl(), "PoCL is not installed");
  const Workplace place;
  const std::string first = Report{run_raykiln({"devices", "--json"}, two_devices).output}.text("0/platform");
  SKIP_UNLESS(first == "Portable Computing Language", "another driver comes first");
  const Launch launch = with_faults({{"build", 1, for_ever, CL_BUILD_PROGRAM_FAILURE, false, "0"}}, two_devices);
  const Outcome outcome = place.succeed("render scenes/grey.json scenes/white.json --device cpu", launch);
  CHECK(contains(outcome.errors, "going on with"));
  CHECK(contains(outcome.errors, "cannot compile"));
  CHECK(place.written() == Names{"grey.png", "white.png"});
  CHECK(place.run("render scenes/grey.json --device 0", launch).code == 4);
}

TEST_CASE("dispatches are timed rightly whatever the device's clock says") {
  const Workplace place;
  for (const std::string schedule : {"persistent", "wavefront"}) {
    const std::string command = "render scenes/room.json --size 64x48 --spp 96 --dispatch-ms 20 --schedule " + schedule;
    place.succeed(command + " -o right.pfm");
    for (const char* clock : {"slow", "short", "backwards", "stopped", "absent"}) {
      CAPTURE(schedule, clock);
      const Report stats = place.stats_of(command + " -o a.pfm", with_clock(clock));
      // These hold however quick or busy the machine is: the dispatches account for the render, and fit into the run.
      const double longest = stats.number("dispatches/longest_ms") / 1e3;
      CHECK(longest * stats.number("dispatches/count") > stats.number("seconds/render") / 4);
      CHECK(longest < stats.number("seconds/total"));
      CHECK(place.same("a.pfm", "right.pfm"));
    }
  }
}

TEST_CASE("devices share a picture and take over from one that fails", "[slow]") {
  SKIP_UNLESS(has_pocl(), "PoCL is not installed");
  const Workplace place;
  const std::string command = "render scenes/room.json --size 64x48 --spp 2048 --dispatch-ms 2 --caustics off ";
  place.succeed(command + "--device portable -o right.pfm", two_devices);
  const auto both_worked = [](const Report& stats) {
    return stats.number("device_paths/0") * stats.number("device_paths/1") > 0;
  };
  // A device that is still compiling when the picture is done takes no part, so their kernels are cached first.
  for (const char* devices : {"portable,portable", "0,1"})
    for (int seconds = 1; seconds < 100; seconds *= 3)
      if (both_worked(place.stats_of(
              concat(command, "--spp 16000000 --time-limit ", seconds, "s --device ", devices, " -o warm.pfm"),
              two_devices)))
        break;
  const Report both = place.stats_of(command + "--device portable,portable -o a.pfm", two_devices);
  CHECK(both_worked(both));
  CHECK(both.number("paths") == 64 * 48 * 2048);
  CHECK(place.same("a.pfm", "right.pfm"));

  for (const char* call : {"launch", "wait", "read"}) {
    CAPTURE(call);
    const Outcome outcome =
        place.succeed(command + "--device 0,1 -o a.pfm",
                      with_faults({{call, 2, for_ever, CL_OUT_OF_RESOURCES, true, "1"}}, two_devices));
    CHECK(contains(outcome.errors, fault_message));
    CHECK(place.same("a.pfm", "right.pfm"));
  }
}
