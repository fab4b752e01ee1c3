#include <csignal>

#include "support/catch.h"
#include "support/errors.h"
#include "support/workplace.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("the default output is a PNG named after the scene in the current folder") {
  const Workplace place;
  const Outcome outcome = place.run("render scenes/grey.json --quiet");
  CHECK(outcome.code == 0);
  CHECK(outcome.output.empty());
  CHECK(outcome.errors.empty());
  CHECK(place.written() == Names{"grey.png"});
}

TEST_CASE("one render goes to several formats and into new folders") {
  const Workplace place;
  const std::map<std::string, std::string> signatures{{"a.png", "\x89PNG"}, {"a.PPM", "P6"}, {"a.jpg", "\xff\xd8"},
                                                      {"a.pfm", "PF"},      {"a.hdr", "#?"}, {"new/er/a.exr", "v/1"}};
  std::string arguments = "render scenes/grey.json";
  for (const auto& [name, signature] : signatures) arguments += " -o " + name;
  REQUIRE(place.run(arguments).code == 0);
  CHECK(place.written().size() == signatures.size());
  for (const auto& [name, signature] : signatures) CHECK(place.read(name).starts_with(signature));
}

TEST_CASE("standard output can carry a PPM and nothing else") {
  const Workplace place;
  CHECK(place.run("render scenes/grey.json -o -").output == "P6\n3 2\n255\n" + std::string(18, char(188)));
  CHECK(place.written().empty());

  const Outcome full =
      place.start("render scenes/grey.json -o -", {.wrapper = {"sh", "-c", R"(exec "$0" "$@" >/dev/full)"}}).wait();
  CHECK(full.code == 5);
  CHECK(contains(full.errors, "standard output"));
}

TEST_CASE("a batch goes on past a failure and exits with its code") {
  const Workplace place;
  const Outcome outcome =
      place.run("render scenes/grey.json missing.json scenes/white.json -o out/{stem}.png --stats stats.json");
  CHECK(outcome.code == 3);
  CHECK(place.written() == Names{"out/grey.png", "out/white.png", "stats.json"});
  CHECK(decode_bytes(place.read("out/white.png")).color(0) == Color::all(255));

  const std::string stats = place.read("stats.json");
  const std::vector<std::string_view> lines = split(trim(stats), '\n');
  REQUIRE(lines.size() == 2);
  CHECK(Report{std::string(lines[0])}.number("paths") == 3 * 2);
  CHECK(Report{std::string(lines[1])}.number("paths") == 5 * 4);
}

TEST_CASE("a signal stops a render with its code and leaves the picture so far under another name") {
  const int number = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const Workplace place;
  REQUIRE(place.run("render scenes/grey.json -o a.png").code == 0);
  const std::string before = place.read("a.png");

  Process render = place.start("render scenes/white.json --size 512x512 --spp 1e9 -o a.png -o b.exr --stats s.json");
  REQUIRE(render.await_message(" left"));
  render.send_signal(number);
  CHECK(render.wait().code == 128 + number);
  CHECK(place.written() == Names{"a.png", "a.partial.png", "b.partial.exr"});
  CHECK(place.read("a.png") == before);
  CHECK(mean_color(decode_bytes(place.read("a.partial.png"))) == Color::all(255));

  place.succeed("render scenes/white.json -o a.png -o b.exr");
  CHECK(place.written() == Names{"a.png", "b.exr"});
}

TEST_CASE("a hangup does not stop a render under nohup") {
  const Workplace place;
  Process render = place.start("render scenes/white.json --size 512x512 --spp 1e9", {.wrapper = {"nohup"}});
  REQUIRE(render.await_message(" left"));
  render.send_signal(SIGHUP);
  render.send_signal(SIGTERM);
  CHECK(render.wait().code == 128 + SIGTERM);
}
