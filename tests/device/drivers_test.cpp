// The binary on machines whose drivers are missing, broken or limited.
#include "support/catch.h"
#include "support/errors.h"
#include "support/lanes.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// The loader sees the drivers in this folder alone, and lists their platforms as they come. The one that CUDA
// brings needs the final slash.
Launch with_drivers_in(const TempFolder& folder) {
  return {.folder = folder.path(),
          .environment = {{"OCL_ICD_VENDORS", folder / ""},
                          {"OCL_ICD_FILENAMES", ""},
                          {"OCL_ICD_PLATFORM_SORT", "none"},
                          {"RAYKILN_DEVICE", ""}}};
}

}  // namespace

TEST_CASE("without a driver a render names the package to install and help and info still work") {
  const TempFolder folder;
  folder.write("scene.json", "{}");
  folder.write("removed.icd", "libno-such-driver.so\n");
  const Launch launch = with_drivers_in(folder);
  for (const char* command : {"render scene.json", "devices", "selftest"}) {
    CAPTURE(command);
    const Outcome outcome = run_raykiln(words(command), launch);
    CHECK(outcome.code == 4);
    CHECK(contains(outcome.errors, "pocl-opencl-icd"));
  }
  for (const char* command : {"--help", "render --help", "--version", "info scene.json"}) {
    CAPTURE(command);
    const Outcome outcome = run_raykiln(words(command), launch);
    CHECK(outcome.code == 0);
    CHECK_FALSE(outcome.output.empty());
    CHECK(outcome.errors.empty());
  }
}

TEST_CASE("broken and empty platforms are skipped and a GPU listed last is the default") {
  const TempFolder folder;
  folder.write("scene.json", "{}");
  folder.write("fake.icd", RAYKILN_FAKE_DRIVER "\n");
  const Outcome listing = run_raykiln({"devices"}, with_drivers_in(folder));
  CHECK(listing.code == 0);
  CHECK(contains(listing.output, "0: Fake processor\n"));
  CHECK(contains(listing.output, "1: Fake card (default)\n"));
  CHECK(contains(listing.errors, "Broken platform"));
  CHECK(contains(listing.errors, "Empty platform"));
  CHECK(Report{run_raykiln({"devices", "--json"}, with_drivers_in(folder)).output}.text("1/type") == "gpu");

  const Outcome render = run_raykiln({"render", "scene.json"}, with_drivers_in(folder));
  CHECK(render.code == 4);
  CHECK(contains(render.errors, "CL_DEVICE_NOT_AVAILABLE"));
}

TEST_CASE("a work-group limit of 1 changes nothing") {
  const Launch limited{.environment = {{"POCL_MAX_WORK_GROUP_SIZE", "1"}}};
  SKIP_UNLESS(contains(run_raykiln({"devices"}).output, "Portable"), "only PoCL can be given the limit");
  for (const std::string size : {"1x1", "37x23"}) {
    const std::string flags = "--device portable --spp 5 --size " + size;
    const Rendered render = render_file(source_path("scenes/room.json"), flags, limited);
    CHECK(render.stats.number("paths") == 5 * render.image.pixel_count());
    CHECK(largest_difference(render.image, render_file(source_path("scenes/room.json"), flags).image) == 0);
  }
}

TEST_CASE("the selftest passes") {
  const Outcome outcome = run_raykiln({"selftest"});
  CAPTURE(outcome.output, outcome.errors);
  CHECK(outcome.code == 0);
  CHECK(contains(outcome.output, "ok      record layout"));
}

TEST_CASE("the host rests while a GPU renders") {
  SKIP_UNLESS(lane_widths().size() == 1, "the device is a CPU");
  const TempFolder folder;
  const auto run = [&](int samples) {
    return run_raykiln({"render", source_path("scenes/room.json"), "--stats", "-", "--spp", std::to_string(samples)},
                       {.folder = folder.path()});
  };
  run(1);  // compiles
  const Outcome brief = run(256);
  const double brief_seconds = Report{brief.output}.number("seconds/render");
  const Outcome lengthy = run(256 + int(256 * 4 / brief_seconds));
  const double extra_seconds = Report{lengthy.output}.number("seconds/render") - brief_seconds;
  CHECK(lengthy.cpu_seconds - brief.cpu_seconds < 0.25 * extra_seconds);
}
