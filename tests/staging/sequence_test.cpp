#include <nlohmann/json.hpp>

#include "core/os/files.h"
#include "formats/file_pattern.h"
#include "formats/sequence_support.h"
#include "staging/summary.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

using Frames = std::vector<uint32_t>;

// Two particles that part and sink, and a kind that is new in each frame.
std::string moving_frame(int n) {
  return xyz_frame("type:S:1:pos:R:3:heat:R:1",
                   concat("k", 9 - n, " 0 0 ", -n, " 0\nsame ", 2 + n, " 0 0 ", 1 + n, "\n"));
}

std::string trajectory(int frames) {
  std::string text;
  for (int n = 0; n < frames; n++) text += moving_frame(n);
  return text;
}

std::string triangle_at(int x) { return concat("v ", x, " 0 0\nv ", x, " 1 0\nv ", x, " 0 1\nf 1 2 3\n"); }

Camera camera_of(const Shot& shot) { return shot.view.camera; }

// Which frame of the trajectory it is.
int number_of(const Shot& loaded) {
  const ParticleSet& set = loaded.world->scene.particles.at(0);
  return int(std::lround(set.origin.x + set.particles.at(1).center.x)) - 2;
}

}  // namespace

TEST_CASE("frames are chosen with both ends included") {
  const InputFile file("run.xyz", trajectory(6));
  CHECK_FALSE(file.sequence().is_sequence());
  CHECK(file.sequence().frames() == Frames{0});
  CHECK(file.sequence("frames 0").is_sequence());
  CHECK(file.sequence("frames all").frames() == Frames{0, 1, 2, 3, 4, 5});
  CHECK(file.sequence("frames last").frames() == Frames{5});
  CHECK(file.sequence("frames 1-5:2").frames() == Frames{1, 3, 5});
  CHECK(file.sequence("frames 2-last:2").frames() == Frames{2, 4});
  for (const char* flag : {"frames 6", "frames 2-6", "frames 6-last", "fit-frame 6"})
    CHECK(contains(file.error(flag), "no frame 6; frames count from 0, and the last is 5"));
  for (const char* flag : {"frames 3-1", "frames -1", "frames 1-2-3", "frames 0-4:0", "frames some", "turntable 0"})
    CHECK(file.error(flag, ExitCode::usage).starts_with("--"));
}

TEST_CASE("a trajectory is read no further than the chosen frames") {
  const InputFile file("run.xyz", trajectory(3) + "this is no frame\n" + trajectory(1));
  CHECK(number_of(file.sequence("frames 0-1").load(1)) == 1);
}

TEST_CASE("what is automatic comes from the fit frame whatever is loaded") {
  const InputFile file("run.xyz", trajectory(6));
  const Shot still = file.sequence("color-by heat").load(0);
  Sequence sequence = file.sequence("frames 2-5 color-by heat ground on");
  for (const int frame : {4, 2, 5, 5, 3}) {
    const Shot loaded = sequence.load(frame);
    CHECK(number_of(loaded) == frame);
    CHECK(camera_of(loaded).position == camera_of(still).position);
    CHECK(loaded.world->scene.particles[0].particles[0].radius == 1);
    CHECK(loaded.world->scene.particles[0].colors == still.world->scene.particles[0].colors);
    CHECK(loaded.world->scene.quads.at(0).corner.z == Approx(-1).margin(1e-3));
    CHECK_FALSE(loaded.settings.ground);
  }
  CHECK(file.particles("frames 3").colors[1] == file.particles().colors[1]);
  CHECK(file.particles("fit-frame 2").particles[0].radius == Approx(std::hypot(4, 2) / 2));
  CHECK(camera_of(file.sequence("fit-frame 5").load(0)).position ==
        camera_of(file.sequence("frames 5 fit-frame 5").load(5)).position);
}

TEST_CASE("the automatic view holds every frame of an animated model, and of a trajectory when asked") {
  const TempFolder folder;
  for (const int n : {0, 1, 2}) folder.write(concat(n, ".obj"), triangle_at(n == 1 ? 40 : 0));
  const auto target = [](const std::filesystem::path& input, std::string_view flags) {
    return camera_of(Sequence(input.string(), with_flags(flags)).load(0)).look_at.x;
  };
  CHECK(target(folder / "*.obj", "frames 0") > 10);
  CHECK(target(folder / "*.obj", "frames 0 fit-frame 0") < 1);
  const auto run = folder.write("run.xyz", trajectory(30));
  CHECK(target(run, "frames all") < 2);
  CHECK(target(run, "frames all fit-frame all") > 5);
}

TEST_CASE("the frames of a sequence share what does not move") {
  const InputFile file("run.xyz", trajectory(3));
  Sequence turn = file.sequence("turntable 3 ground on"), run = file.sequence("frames all");
  const Shot view = turn.load(0), other_view = turn.load(2), frame = run.load(0), next_frame = run.load(1);
  CHECK(view.world == other_view.world);
  CHECK(frame.view.background == next_frame.view.background);
  CHECK(frame.world->anchor.origin == next_frame.world->anchor.origin);
}

TEST_CASE("a frame can be loaded twice") {
  const InputFile file("a.obj", triangle_at(1));
  Sequence sequence = file.sequence(GENERATE("", "frames 0", "turntable 3"));
  CHECK(triangle_count(sequence.load(0).world->scene) == 1);
  CHECK(triangle_count(sequence.load(0).world->scene) == 1);
}

TEST_CASE("still files are read once and short ones hold their last frame") {
  const InputFile file("a.json", R"({"objects": [{"type": "particles", "file": "long.xyz"},
      {"type": "particles", "file": "short.xyz"}, {"type": "mesh", "file": "a.obj"}]})");
  file.folder.write("long.xyz", trajectory(4));
  file.folder.write("short.xyz", trajectory(2));
  const auto mesh = file.folder.write("a.obj", triangle_at(1));
  Sequence sequence = file.sequence("frames all");
  std::filesystem::remove(mesh);
  REQUIRE(sequence.frames().size() == 4);
  for (const uint32_t frame : sequence.frames()) {
    Shot loaded = sequence.load(frame);
    CHECK(triangle_count(loaded.world->scene) == 1);
    loaded.world->scene.particles.erase(loaded.world->scene.particles.begin());
    CHECK(number_of(loaded) == std::min(int(frame), 1));
  }
}

TEST_CASE("a pattern is one sequence in numeric order") {
  const TempFolder folder;
  for (const int n : {10, 9, 100}) {
    folder.write(concat("dump[a].", n, ".xyz"), moving_frame(n));
    folder.write(concat("mesh_", n, ".obj"), triangle_at(n));
    folder.write(concat(n, ".json"),
                 concat(R"({"objects": [{"type": "sphere", "center": [0, 0, 0], "radius": )", n, "}]}"));
  }
  Sequence particles((folder / "dump[a].*.xyz").string(), {});
  CHECK(particles.is_sequence());
  CHECK(particles.frames() == Frames{0, 1, 2});
  CHECK(stem_of(particles.name()) == "dump[a]");
  CHECK(particles.files().at(2).filename() == "dump[a].100.xyz");
  CHECK(number_of(particles.load(1)) == 10);

  CHECK(bounds(Sequence((folder / "mesh_*.obj").string(), with_flags("frames last")).load(2).world->scene).lower.x ==
        100);
  CHECK(Sequence((folder / "*.json").string(), {}).load(1).world->scene.spheres.at(0).radius == 10);
  CHECK(summarize(folder / "mesh_?*.obj", {}).frames == 3);
  CHECK(contains(error_message(ExitCode::input, [&] { load_scene(folder / "*.pdb", {}); }), "no file matches"));
  CHECK_FALSE(InputFile("what?.obj", triangle_at(0)).sequence().is_sequence());
}

TEST_CASE("a stem has no extension and no wildcard") {
  CHECK(stem_of("a/run.1.xyz.gz") == "run.1");
  CHECK(stem_of("dump.*.gz") == "dump");
  CHECK(stem_of("out/step_???.ply") == "step");
  CHECK(stem_of("*.xyz") == "frame");
}

TEST_CASE("a turntable goes round one frame or plays a range") {
  const InputFile file("run.xyz", trajectory(6));
  CHECK(file.sequence("turntable 3").frames() == Frames{0, 1, 2});
  CHECK(number_of(file.sequence("turntable 3").load(2)) == 0);
  CHECK(file.sequence("turntable 3 frames last").frames() == Frames{0, 1, 2});
  CHECK(number_of(file.sequence("turntable 3 frames last").load(1)) == 5);
  CHECK(file.sequence("turntable 3 frames 4-4").frames() == Frames{4});
  Sequence playing = file.sequence("turntable 3 frames all");
  CHECK(playing.frames().size() == 6);
  CHECK(number_of(playing.load(4)) == 4);
  CHECK(camera_of(playing.load(4)).position == camera_of(playing.load(1)).position);

  const InputFile still("a.obj", triangle_at(0));
  CHECK(still.sequence("turntable 8 frames 5-last").frames() == Frames{5, 6, 7});
  CHECK(contains(still.error("turntable 8 frames 8"), "no frame 8"));
}

TEST_CASE("every public particle file has its known spheres and frames") {
  SKIP_UNLESS(std::filesystem::exists(data_path("facts.json")), "the public files are not here");
  const auto facts = nlohmann::json::parse(read_file(data_path("facts.json")));
  int count = 0;
  for (const auto& file : facts.items()) {
    if (!file.value().contains("spheres")) continue;
    INFO(file.key());
    const Summary summary = summarize(data_path(file.key()), {});
    CHECK(summary.first_frame.particles.at(0).particles.size() == file.value()["spheres"].get<size_t>());
    CHECK(summary.frames == file.value()["frames"].get<uint32_t>());
    count++;
  }
  CHECK(count > 0);
}
