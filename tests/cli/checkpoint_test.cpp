#include <csignal>
#include <random>
#include <thread>

#include "film/film_file.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

void await_file(const Workplace& place, const std::string& name) {
  for (int i = 0; i < 12000 && !place.has(name); i++) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  REQUIRE(place.has(name));
}

RenderState saved_state(const Workplace& place, const std::string& name) {
  return decode_film_file(place.read(name), name);
}

}  // namespace

TEST_CASE("a render that is killed at 20 random moments ends as one that is left alone", "[slow]") {
  const Workplace place;
  const std::string goal = GENERATE("", " --noise 1e-4"),
                    command =
                        room_command + goal + " --checkpoint c.rkfilm --checkpoint-every 5ms --dispatch-ms 2 -o a.pfm";
  std::mt19937 random(7);
  for (int run = 0; run < 20; run++) {
    Process render = place.start(command + " --spp 1e9");
    if (run == 0)
      await_file(place, "c.rkfilm");
    else
      REQUIRE(render.await_message("resuming"));
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 120));
    render.send_signal(SIGKILL);
    REQUIRE(render.wait().code == -SIGKILL);
  }
  const std::string samples = concat(" --spp ", count_samples(saved_state(place, "c.rkfilm").film).most + 10);
  const Report resumed = place.stats_of(command + samples),
               alone = place.stats_of(room_command + goal + samples + " -o b.pfm");
  CHECK(resumed.number("paths") < alone.number("paths"));
  CHECK(place.same("a.pfm", "b.pfm"));
}

TEST_CASE("a signal saves the checkpoint and the picture so far") {
  const int number = GENERATE(SIGINT, SIGTERM);
  const Workplace place;
  Process render = place.start(room_command + " --spp 1e9 --checkpoint c.rkfilm --preview-every 50ms -o a.png");
  await_file(place, "a.partial.png");
  CHECK(!place.has("c.rkfilm"));
  render.send_signal(number);
  render.send_signal(number);
  CHECK(render.wait().code == 128 + number);
  CHECK(place.written() == Names{"a.partial.png", "c.rkfilm"});

  CHECK(contains(place.succeed("merge c.rkfilm -o m.png").errors, "not finished"));
  CHECK(place.same("m.partial.png", "a.partial.png"));
  CHECK(!place.has("m.png"));
}

TEST_CASE("more samples refine a finished checkpoint and none are needed to develop it afresh") {
  const Workplace place;
  place.succeed(room_command + " --spp 40 --exposure 1 -o direct.png -o direct.pfm");
  place.succeed(room_command + " --spp 15 --checkpoint c.rkfilm -o a.pfm");
  CHECK(place.stats_of(room_command + " --spp 40 --checkpoint c.rkfilm -o a.pfm").number("paths") == 37 * 23 * 25);
  CHECK(place.same("a.pfm", "direct.pfm"));

  // It belongs to the scene's contents, wherever they are and however they are written.
  place.write("elsewhere/copy.json", "// a copy\n" + place.read("scenes/room.json"));
  CHECK(place.stats_of("render elsewhere/copy.json --size 37x23 --spp 40 --checkpoint c.rkfilm --exposure 1 -o b.png")
            .number("paths") == 0);
  CHECK(place.same("b.png", "direct.png"));
  place.succeed("merge c.rkfilm --exposure 1 -o c.png");
  CHECK(place.same("c.png", "direct.png"));
}

TEST_CASE("a checkpoint of something else is refused with the difference named") {
  const Workplace place;
  const std::string command = room_command + " --spp 2 --checkpoint c.rkfilm -o a.png ";
  place.succeed(command);
  const std::string before = place.read("c.rkfilm");
  const std::pair<const char*, const char*> changes[] = {{"--seed 3", "--seed is 0 there and 3 here"},
                                                         {"--size 23x37", "--size is 37x23 there"},
                                                         {"--max-depth 3", "--max-depth"},
                                                         {"--transparent", "--transparent"},
                                                         {"--zoom 1.01", "cameras differ"},
                                                         {"--env 0.5", "backgrounds differ"},
                                                         {"--set objects.0.radius=3", "objects differ"},
                                                         {"--set objects.0.material={\"color\":0.1}", "materials"}};
  for (const auto& change : changes) {
    CAPTURE(change.first);
    const Outcome outcome = place.run(command + change.first);
    CHECK(outcome.code == 3);
    CHECK(contains(outcome.errors, change.second));
  }
  CHECK(place.read("c.rkfilm") == before);
}

TEST_CASE("a damaged checkpoint or a full disk costs no good file") {
  const Workplace place;
  const std::string command = room_command + " --checkpoint c.rkfilm -o a.ppm --spp ";
  place.succeed(command + "2");
  const std::string checkpoint = place.read("c.rkfilm"), picture = place.read("a.ppm");

  std::string flipped = checkpoint;
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, checkpoint.substr(0, 5000), std::string()}) {
    place.write("c.rkfilm", damaged);
    const Outcome outcome = place.run(command + "4");
    CHECK(outcome.code == 3);
    CHECK(contains(outcome.errors, "damaged"));
    CHECK((place.read("c.rkfilm") == damaged && place.read("a.ppm") == picture));
  }

  // Files of up to 8 KiB leave room for the picture alone.
  place.write("c.rkfilm", checkpoint);
  const Outcome full = place.run(command + "4", {.wrapper = {"bash", "-c", R"(ulimit -f 8; exec "$0" "$@")"}});
  CHECK(full.code >= 4);
  CHECK((place.read("c.rkfilm") == checkpoint));
  CHECK(place.written() == Names{"a.ppm", "c.rkfilm"});
}

TEST_CASE("a sequence resumes in the middle of its frame", "[slow]") {
  const Workplace place;
  const std::string turn = room_command + " --turntable 3 --spp 4096 ";
  const double all_paths = place.stats_of(turn + "-o alone/#.pfm").number("paths");

  const std::string command = turn + "--checkpoint c.rkfilm --preview-every 10ms --dispatch-ms 2 -o out/#.pfm";
  Process render = place.start(command);
  await_file(place, "out/1.partial.pfm");
  render.send_signal(SIGTERM);
  REQUIRE(render.wait().code == 128 + SIGTERM);
  CHECK(place.run(command + " --seed 1").code == 3);

  CHECK(place.stats_of(command).number("paths") < all_paths * 2 / 3);
  for (const std::string name : {"0.pfm", "1.pfm", "2.pfm"}) CHECK(place.same("out/" + name, "alone/" + name));
  CHECK(place.written().size() == 7);
  CHECK(place.stats_of(command).number("paths") == 0);
  CHECK(place.stats_of(command + " --exposure 1").number("frames") == 3);
}

TEST_CASE("saving more often than is possible does not stall a render") {
  const Workplace place;
  const Report stats = place.stats_of(
      "render scenes/room.json --size 320x180 --spp 4 --checkpoint c.rkfilm --checkpoint-every 1e-6 --preview-every "
      "1e-6");
  CHECK(stats.number("dispatches/count") < 320 * 180 / 32.0);
}

TEST_CASE("a time limit is summed over resumes and lifts the scene's sample count") {
  const Workplace place;
  const std::string command = "render scenes/white.json --time-limit 0.2s --checkpoint c.rkfilm";
  CHECK(place.stats_of(command).number("spp") > 1);
  CHECK(place.stats_of(command).number("paths") == 0);
  CHECK(place.stats_of("render scenes/white.json --time-limit 1h --spp 7").number("spp") == 7);
}

TEST_CASE("a noise level spends samples where the noise is and reaches it") {
  const Workplace place;
  const std::string command = "render scenes/room.json --size 128x96 --noise 0.05 ";
  const Report stats = place.stats_of(command + "-o a.pfm");
  CHECK(stats.number("max_spp") >= 2 * stats.number("min_spp"));
  place.succeed(command + "--dispatch-ms 1 -o again.pfm");
  CHECK(place.same("a.pfm", "again.pfm"));

  place.succeed(command + "--seed 1 -o b.pfm");
  const Image a = read_pfm(place.path() / "a.pfm"), b = read_pfm(place.path() / "b.pfm");
  double sum = 0;
  for (size_t i = 0; i < a.values.size(); i++)
    sum += square(a.values[i] - b.values[i]) / 2 / (a.values[i] * b.values[i] + 0.01);
  const double error = std::sqrt(sum / double(a.values.size()));
  CHECK((error < 0.05 && error > 0.005));
}
