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

bool has_two_devices() {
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
  for (const char* call : {"context", "build", "allocation", "launch", "wait", "read"}) {
    CAPTURE(call);
    CHECK(place.run(tall_room + "-o a.pfm", with_faults({{call, 2 - (call[0] == 'c' || call[0] == 'b'), for_ever}}))
              .code == 4);
    CHECK(!place.has("a.pfm"));
  }
  // The first strip had arrived when reading failed.
  CHECK(place.written() == Names{"right.pfm", "a.partial.pfm", "a.partial.rkfilm"});
  CHECK(place.stats_of(tall_room + "--checkpoint a.partial.rkfilm -o a.pfm").number("paths") < all_paths);
  CHECK(place.same("a.pfm", "right.pfm"));
}

TEST_CASE("devices share a picture and take over from one that fails", "[slow]") {
  SKIP_UNLESS(has_two_devices(), "PoCL is not installed");
  const Workplace place;
  const std::string command = "render scenes/room.json --size 64x48 --spp 2048 --dispatch-ms 2 ";
  place.succeed(command + "--device portable -o right.pfm", two_devices);
  const Report both = place.stats_of(command + "--device portable,portable -o a.pfm", two_devices);
  CHECK(both.number("device_paths/0") * both.number("device_paths/1") > 0);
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
