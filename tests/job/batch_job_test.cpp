#include "job/frame_plan.h"
#include "job/job_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("a job renders to a stream of its caller's and reports its figures") {
  const Workplace place;
  JobOptions options = job_in(place, "scenes/grey.json", "");
  std::string streamed;
  options.outputs = {"-"};
  options.stream = [&](std::string_view bytes) { streamed += bytes; };
  Recorder recorder;
  CHECK(!run_job(options, recorder));
  CHECK(streamed == "P6\n3 2\n255\n" + std::string(18, char(188)));
  CHECK(recorder.stats.render.counts.paths == 6);
}

TEST_CASE("a job that is asked to stop saves its work and leaves the other inputs") {
  const Workplace place;
  JobOptions options = job_in(place, "scenes/white.json scenes/grey.json", "{stem}.png", "spp=1e9");
  options.checkpoint = place.path() / "{stem}.rkfilm";
  Recorder recorder;
  recorder.on_progress = [&](uint64_t paths) { recorder.stops = paths > 0; };
  CHECK(!run_job(options, recorder));
  CHECK(place.written() == Names{"white.partial.png", "white.rkfilm"});
}

TEST_CASE("a shard plans only its own frames of a long sequence") {
  const Workplace place;
  JobOptions options = job_in(place, "scenes/room.json", "{shard}/#.png", "turntable=1000000");
  options.placement.shard = {7, 400'000};
  const Sequence sequence(options.inputs[0], options.load);
  NameRegister names;
  const FramePlan plan(sequence, options, names);
  CHECK(plan.size() == 3);
  CHECK(plan.frame(2).outputs[0].path == place.path() / "7/800007.png");
  CHECK(plan.place_of(400'007) == size_t(1));
  CHECK(!plan.place_of(8));
  CHECK_NOTHROW(names.add(place.path() / "8/8.png"));
}

TEST_CASE("names that another shard or a partial picture would take are refused") {
  const Workplace place;
  JobOptions options = job_in(place, "scenes/room.json", GENERATE("a.png", "{shard}.png"), "turntable=3");
  options.placement.shard = {1, 2};
  CHECK(contains(refusal_of(options), "two outputs"));
  CHECK(contains(refusal_of(job_in(place, "scenes/grey.json", "a.partial.png a.png")), "two outputs"));
}

TEST_CASE("a name can hold the letters of a placeholder") {
  CHECK(fill_placeholders("C{#}{#}/{{}stem}-{stem}-##", {.stem = "a##", .frame = 7}) == "C##/{stem}-a##-07");
}
