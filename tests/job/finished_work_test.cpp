#include <csignal>

#include "core/os/file_lock.h"
#include "film/film_file.h"
#include "job/job_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

void write_frame(const Workplace& place, int frame, double background) {
  place.write(concat("scenes/f", frame, ".json"),
              concat(R"({"render": {"size": [3, 2], "spp": 1}, "background": )", background, "}"));
}

JobOptions three_frames(const Workplace& place) {
  for (const int frame : {0, 1, 2}) write_frame(place, frame, 0.25);
  JobOptions options = job_in(place, "scenes/f*.json", "#.pfm");
  options.checkpoint = place.path() / "c.rkfilm";
  return options;
}

double brightness(const Workplace& place, const std::string& name) {
  return mean_color(read_pfm(place.path() / name)).x;
}

}  // namespace

// The checkpoint's own frame is always developed again.
TEST_CASE("a finished frame is rendered again when its scene or its file has changed") {
  const Workplace place;
  JobOptions options = three_frames(place);
  CHECK(frames_rendered(options) == 3);
  CHECK(frames_rendered(options) == 1);

  options.skip_existing = GENERATE(false, true);
  write_frame(place, 1, 0.5);
  frames_rendered(options);
  CHECK(brightness(place, "1.pfm") == 0.5);
  place.write("0.pfm", place.read("0.pfm").substr(0, 30));
  frames_rendered(options);
  CHECK(brightness(place, "0.pfm") == 0.25);
  CHECK(frames_rendered(options) == (options.skip_existing ? 0 : 1));
}

TEST_CASE("a checkpoint without fingerprints resumes and trusts no finished frame") {
  const Workplace place;
  const JobOptions options = three_frames(place);
  frames_rendered(options);
  RenderState old = decode_film_file(place.read("c.rkfilm"), "");
  old.finished_frames = {{0, std::nullopt}, {1, std::nullopt}};
  place.write("c.rkfilm", encode_film_file(old));
  write_frame(place, 0, 0.5);
  Recorder recorder;
  CHECK(!run_job(options, recorder));
  CHECK(recorder.stats.render.counts.paths == 2 * 6);
  CHECK(brightness(place, "0.pfm") == 0.5);
}

TEST_CASE("only a whole picture of the right size is skipped") {
  const Workplace place;
  const std::string name = GENERATE("a.png", "a.ppm", "a.jpg", "a.pfm", "a.exr", "a.hdr", "a.rkfilm");
  CAPTURE(name);
  frames_rendered(job_in(place, "scenes/grey.json", name, "size=40x19"));
  REQUIRE(place.has(name));
  JobOptions options = job_in(place, "scenes/grey.json", name, "size=19x40");
  options.skip_existing = true;
  CHECK(frames_rendered(options) == 1);
  CHECK(frames_rendered(options) == 0);
  const std::string whole = place.read(name);
  for (const size_t size : {size_t(0), whole.size() / 2, whole.size() - 1}) {
    place.write(name, whole.substr(0, size));
    CHECK(frames_rendered(options) == 1);
  }
}

TEST_CASE("a checkpoint serves one job at a time and is free once that is killed") {
  const Workplace place;
  const std::string command = "render scenes/white.json -o a.png --checkpoint ";
  place.succeed(command + "c.rkfilm");
  std::filesystem::create_symlink("c.rkfilm", place.path() / "link.rkfilm");
  Process first = place.start(command + "c.rkfilm --checkpoint-every 5ms --time-limit 1h --size 5x4");
  REQUIRE(first.await_message(" left"));
  for (const char* name : {"c.rkfilm", "link.rkfilm"}) {
    const Outcome second = place.run(command + name);
    CHECK(second.code == 3);
    CHECK(contains(second.errors, "in use"));
  }
  first.send_signal(SIGKILL);
  first.wait();
  place.succeed(command + "c.rkfilm");
  CHECK(place.written() == Names{"a.png", "c.rkfilm", "link.rkfilm"});
}

TEST_CASE("the samples are saved when the picture cannot be written") {
  const Workplace place;
  place.write("out/a.partial.rkfilm", "older samples");
  Recorder recorder;
  recorder.on_progress = [&](uint64_t) { std::filesystem::create_directories(place.path() / "out/a.pfm"); };
  CHECK(run_job(job_in(place, "scenes/grey.json", "out/a.pfm"), recorder) == FaultKind::output);
  CHECK(contains(recorder.errors, "raykiln merge " + (place.path() / "out/a-2.partial.rkfilm").string()));
  CHECK(place.read("out/a.partial.rkfilm") == "older samples");
  place.succeed("merge out/a-2.partial.rkfilm -o b.pfm");
  CHECK(brightness(place, "b.pfm") == 0.5);
}

TEST_CASE("the samples go to the working folder when the picture's is gone") {
  const Workplace place;
  Process render = place.start("render scenes/white.json --time-limit 1h --checkpoint out/c.rkfilm -o out/a.png");
  REQUIRE(render.await_message(" left"));
  std::filesystem::remove_all(place.path() / "out");
  place.write("out", "no folder");
  render.send_signal(SIGTERM);
  CHECK(contains(render.wait().errors, "--checkpoint a.partial.rkfilm"));
  CHECK(decode_film_file(place.read("a.partial.rkfilm"), "").film.has_samples());
}
