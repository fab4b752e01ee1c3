#include "job/job_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

namespace fs = std::filesystem;

const std::string tiny = "size=4x4 spp=1";

// A triangle in NAME.obj, with this texture.
void write_textured(const Workplace& place, const std::string& name, const std::string& texture) {
  place.write(name + ".obj", "mtllib " + name + ".mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
  place.write(name + ".mtl", "newmtl a\nmap_Kd " + texture + "\n");
  place.write(texture, encode_image(Image(2, 2), ImageFormat::png, {}));
}

}  // namespace

TEST_CASE("no output replaces an input by any link") {
  const Workplace place;
  const fs::path scene = place.path() / "scenes/grey.json";
  const std::string before = read_file(scene);
  fs::create_symlink(scene, place.path() / "soft.png");
  fs::create_hard_link(scene, place.path() / "hard.png");
  fs::create_hard_link(scene, place.path() / "deleted.partial.png");
  for (const char* output : {"soft.png", "hard.png", "deleted.png", "missing/../soft.png"})
    CHECK(contains(refusal_of(job_in(place, "scenes/grey.json", output)), "is an input"));
  for (std::string JobOptions::*name : {&JobOptions::stats, &JobOptions::checkpoint}) {
    JobOptions options = job_in(place, "scenes/grey.json", "a.png");
    options.*name = place.path() / "hard.png";
    CHECK(contains(refusal_of(options), "is an input"));
  }
  CHECK(place.read("hard.png") == before);
  CHECK(place.written() == Names{"soft.png", "hard.png", "deleted.partial.png"});
}

TEST_CASE("merging replaces and deletes none of its parts") {
  const Workplace place;
  frames_rendered(job_in(place, "scenes/grey.json", "a.partial.rkfilm"));
  fs::create_hard_link(place.path() / "a.partial.rkfilm", place.path() / "hard.png");
  CHECK(place.run("merge a.partial.rkfilm -o hard.png").code == 2);
  place.succeed("merge a.partial.rkfilm -o a.rkfilm");
  CHECK(place.same("a.partial.rkfilm", "a.rkfilm"));
}

TEST_CASE("a default name replaces only what raykiln wrote") {
  const Workplace place;
  place.succeed("render scenes/grey.json");
  place.succeed("render scenes/grey.json --size 2x2");
  const std::string foreign = replace_all(place.read("grey.png"), "raykiln", "another");
  const std::string name = GENERATE("white.png", "white.partial.png");
  place.write(name, foreign);
  const Outcome outcome = place.run("render scenes/white.json");
  CHECK(outcome.code == 2);
  CHECK(contains(outcome.errors, "with -o"));
  CHECK((place.read(name) == foreign));
  place.succeed("render scenes/white.json -o white.png");
}

TEST_CASE("no output replaces a file that the scene links to") {
  const Workplace place;
  const std::string texture = GENERATE("skin.png", "skin.partial.png");
  write_textured(place, "crate", texture);
  const std::string before = place.read(texture);
  CHECK(contains(refusal_of(job_in(place, "crate.obj", "skin.png", tiny)), "is an input"));
  JobOptions options = job_in(place, "crate.obj", "a.png", tiny);
  options.stats = place.path() / "crate.mtl";
  CHECK(contains(refusal_of(options), "is an input"));
  CHECK((place.read(texture) == before));
}

TEST_CASE("no output replaces a file that another input or frame links to") {
  const Workplace place;
  write_textured(place, "f0", "other.png");
  write_textured(place, "f1", "f0.png");
  const std::string before = place.read("f0.png");
  CHECK(contains(refusal_of(job_in(place, "f0.obj f1.obj", "{stem}.png", tiny)), "is an input"));
  CHECK(contains(refusal_of(job_in(place, "f1.obj f0.obj", "{stem}.png", tiny)), "is an input"));
  CHECK(contains(refusal_of(job_in(place, "f*.obj", "f#.png", tiny + " frames=0")), "is an input"));
  CHECK((place.read("f0.png") == before));
}
