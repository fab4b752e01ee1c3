#include "core/text.h"
#include "render/every_feature.h"
#include "render/mesh_files.h"
#include "render/schedules/schedule.h"
#include "support/catch.h"
#include "support/errors.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

Rendered render_room(const std::string& schedule, const std::string& flags, const Launch& launch = {}) {
  return render_file(source_path("scenes/room.json"), concat("--schedule ", schedule, " ", flags), launch);
}

// A floor, a lamp, and enough glass balls to be instanced, beside a listed quad and a sphere in the tree.
Rendered render_meshes(const std::string& flags, Launch launch = {}) {
  const TempFolder folder;
  folder.write("ball.obj", smooth_ball_obj());
  folder.write("cube.obj", cube_obj());
  launch.folder = folder.path();
  std::string balls;
  for (int i = 0; i < 300; i++)
    balls += concat(R"(, {"type": "mesh", "file": "ball.obj", "material": {"type": "glass"},
      "transform": {"scale": [0.5, 0.5, 0.5], "translate": [0, 0.5, )",
                    1 - 2 * i, "]}}");
  return render_json(
      concat(R"({"camera": {"position": [2, 2, 6], "look_at": [0, 0.5, 0]}, "background": 0.2, "objects": [
    {"type": "quad", "corner": [-4, 0, -4], "edge_u": [8, 0, 0], "edge_v": [0, 0, 8]},
    {"type": "sphere", "center": [-1.5, 0.7, 0], "radius": 0.7, "material": {"type": "pbr", "color": [0.9, 0.5, 0.2]}},
    {"type": "mesh", "file": "cube.obj", "material": {"emission": 4},
     "transform": {"scale": [0.4, 0.4, 0.4], "translate": [1.5, 1.5, 0]}})",
             balls, "]}"),
      flags, launch);
}

// The samples are the same, but a compiler may round them differently in each kernel, and that can turn a path.
void check_agree(const Rendered& render, const Rendered& tiled) {
  CHECK(render.stats.number("paths") == tiled.stats.number("paths"));
  CHECK(render.stats.number("rays") == Approx(tiled.stats.number("rays")).epsilon(1e-3));
  const std::vector<float>& values = render.image.values;
  const std::vector<float>& wanted = tiled.image.values;
  REQUIRE(values.size() == wanted.size());
  size_t unlike = 0;
  for (size_t i = 0; i < values.size(); i++) unlike += values[i] != Approx(wanted[i]).epsilon(1e-3).margin(1e-5);
  CHECK(unlike <= values.size() / 50);
  CHECK(mean(mean_color(tiled.image)) > 0.05);
}

}  // namespace

#define FOR_EACH_QUEUED_SCHEDULE                                    \
  const std::string schedule = GENERATE("persistent", "wavefront"); \
  CAPTURE(schedule)

TEST_CASE("the schedules render the same samples") {
  FOR_EACH_QUEUED_SCHEDULE;
  for (const char* flags : {"--size 1x1 --spp 1", "--size 1x1 --spp 700", "--size 37x23 --spp 40",
                            "--size 37x23 --spp 40 --max-depth 1", "--size 37x23 --spp 10 --max-depth 200"}) {
    CAPTURE(flags);
    const Rendered render = render_room(schedule, flags);
    CHECK(render.stats.text("schedule") == schedule);
    check_agree(render, render_room("tiled", flags));
  }
}

TEST_CASE("each schedule repeats its bytes however the work is cut") {
  FOR_EACH_QUEUED_SCHEDULE;
  const std::string picture = "--size 37x23 --spp 30 ";
  const Rendered whole = render_room(schedule, picture + "--dispatch-ms 2000");
  for (const char* flags : {"--dispatch-ms 0.01", "--dispatch-ms 3", "--threads 1", "--threads 3"}) {
    CAPTURE(flags);
    const Rendered split = render_room(schedule, picture + flags);
    CHECK(split.image.values == whole.image.values);
    CHECK(split.stats.number("paths") == 37 * 23 * 30);
    CHECK(split.stats.number("rays") == whole.stats.number("rays"));
  }
}

TEST_CASE("auto chooses by the device and the scene") {
  const DeviceInfo cpu{.kind = DeviceKind::cpu}, gpu{.kind = DeviceKind::gpu};
  const DeviceInfo integrated{.kind = DeviceKind::gpu, .shares_host_memory = true};
  const Features usual{.roulette = true};
  CHECK(choose_schedule(cpu, true, usual) == ScheduleKind::persistent);
  CHECK(choose_schedule(cpu, false, {.many_spheres = true, .roulette = true}) == ScheduleKind::tiled);
  CHECK(choose_schedule(gpu, true, usual) == ScheduleKind::wavefront);
  CHECK(choose_schedule(gpu, true, {.volumes = true}) == ScheduleKind::persistent);
  CHECK(choose_schedule(integrated, true, usual) == ScheduleKind::persistent);
  CHECK(choose_schedule(gpu, false, usual) == ScheduleKind::persistent);
  CHECK(choose_schedule(gpu, false, {}) == ScheduleKind::tiled);
}

TEST_CASE("no schedule needs more than one work-item in a group") {
  SKIP_UNLESS(contains(run_raykiln({"devices"}).output, "Portable"), "only PoCL can be given the limit");
  FOR_EACH_QUEUED_SCHEDULE;
  const std::string flags = "--device portable --size 37x23 --spp 5";
  const Launch limited{.environment = {{"POCL_MAX_WORK_GROUP_SIZE", "1"}}};
  CHECK(render_room(schedule, flags, limited).image.values == render_room(schedule, flags).image.values);
}

TEST_CASE("the schedules are clean under Oclgrind", "[slow]") {
  SKIP_UNLESS(is_installed("oclgrind"), "oclgrind is not installed");
  FOR_EACH_QUEUED_SCHEDULE;
  const std::string flags =
      "--size 5x3 --spp 2 --max-depth 4 --caustics off --device auto --lanes 1 --backdrop 0 -q --schedule ";
  const Rendered render = render_meshes(flags + schedule, {.wrapper = {"oclgrind", "--data-races", "--uninitialized"}});
  CHECK(render.stats.text("devices/0") == "Oclgrind Simulator");
  CHECK(render.stats.number("paths") == 5 * 3 * 2);
  CHECK(mean(mean_color(render.image)) > 0.05);
  INFO(render.messages);
  CHECK(render.messages.empty());
}

// At one lane, the wavefront walks the tree by a loop of its own.
TEST_CASE("the schedules agree on meshes and instances", "[slow]") {
  FOR_EACH_QUEUED_SCHEDULE;
  const std::string flags = "--size 37x23 --spp 8 --lanes 1 --schedule ";
  check_agree(render_meshes(flags + schedule), render_meshes(flags + "tiled"));
}

TEST_CASE("the wavefront keeps every material and light and the alpha", "[slow]") {
  const std::string flags = "--spp 16 --backdrop 0.5 --clamp 5 --schedule ";
  check_agree(render_every_feature(flags + "wavefront"), render_every_feature(flags + "tiled"));
}
