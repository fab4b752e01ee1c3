// The binary on machines whose drivers are missing, broken or limited.
#include "support/catch.h"
#include "support/errors.h"
#include "support/lanes.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

const std::filesystem::path pocl_registration = "/etc/OpenCL/vendors/pocl.icd";

// The loader sees the drivers in this folder alone, and lists their platforms as they come. The one that CUDA
// brings needs the final slash.
Launch with_drivers_in(const TempFolder& folder) {
  return {.folder = folder.path(),
          .environment = {{"OCL_ICD_VENDORS", folder / ""},
                          {"OCL_ICD_FILENAMES", ""},
                          {"OCL_ICD_PLATFORM_SORT", "none"},
                          {"RAYKILN_DEVICE", ""}}};
}

// The fake driver as the one of FAKE_MACHINE, beside the machine's PoCL if that is wanted.
Launch with_fake_machine(const TempFolder& folder, const std::string& machine, bool with_pocl = false) {
  folder.write("scene.json", R"({"background": 0.5, "render": {"size": [2, 2], "spp": 1}})");
  folder.write("fake.icd", RAYKILN_FAKE_DRIVER "\n");
  if (with_pocl) std::filesystem::copy_file(pocl_registration, folder / "pocl.icd");
  Launch launch = with_drivers_in(folder);
  launch.environment["FAKE_MACHINE"] = machine;
  return launch;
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

TEST_CASE("a driver below OpenCL C 1.2 is refused with the reason when it is the only one") {
  const TempFolder folder;
  const Outcome alone = run_raykiln({"render", "scene.json"}, with_fake_machine(folder, "clover"));
  CHECK(alone.code == 4);
  CHECK(contains(alone.errors, "only OpenCL C 1.1"));
  CHECK(contains(alone.errors, "pocl-opencl-icd"));
}

TEST_CASE("a driver below OpenCL C 1.2 is passed over with the reason") {
  SKIP_UNLESS(std::filesystem::exists(pocl_registration), "PoCL is not installed");
  const TempFolder folder;
  const Launch launch = with_fake_machine(folder, "clover", true);
  const Outcome render = run_raykiln({"render", "scene.json"}, launch);
  CHECK(render.code == 0);
  CHECK(contains(render.errors, "passing over Old Radeon (Clover): its driver has only OpenCL C 1.1"));
  CHECK_FALSE(contains(render.errors, "CL_DEVICE_NOT_AVAILABLE"));
  CHECK(contains(run_raykiln({"devices"}, launch).output, "unusable: its driver has only OpenCL C 1.1"));
  CHECK(contains(run_raykiln(words("render scene.json --device clover"), launch).errors, "only OpenCL C 1.1"));
}

TEST_CASE("auto goes on from a device that cannot be opened and a named device does not") {
  SKIP_UNLESS(std::filesystem::exists(pocl_registration), "PoCL is not installed");
  const TempFolder folder;
  const Launch launch = with_fake_machine(folder, "", true);
  const Outcome render = run_raykiln(words("render scene.json --stats -"), launch);
  CHECK(render.code == 0);
  CHECK(contains(render.errors, "(Portable Computing Language), because Fake "));
  CHECK(Report{render.output}.number("device_paths/0") == 4);
  CHECK(run_raykiln(words("render scene.json --device card"), launch).code == 4);
}

TEST_CASE("all opens each GPU and CPU once however many drivers offer it") {
  const TempFolder folder;
  const Launch launch = with_fake_machine(folder, "crowded");
  const std::string errors = run_raykiln(words("render scene.json --device all"), launch).errors;
  CAPTURE(errors);
  for (const std::string name :
       {"NVIDIA twin 1", "NVIDIA twin 2", "AMD by ROCm", "AMD by Mesa alone", "Intel Arc", "Processor 1"})
    CHECK(contains(errors, "going on without " + name + ":"));
  for (const char* name : {"NVIDIA by PoCL", "AMD by Mesa too", "Processor 2"}) CHECK_FALSE(contains(errors, name));
  CHECK(contains(run_raykiln({"devices"}, launch).output, "NVIDIA twin 1 (default)"));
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
