#include <iomanip>

#include "formats/sequence_support.h"
#include "staging/summary.h"
#include "support/catch.h"
#include "support/rendering.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Scattered points on a site of 10 km, and then a row of 200 that are 1 mm apart.
std::string survey_rows(Vec3 site, std::string_view before = "") {
  std::string rows;
  const auto add = [&](Vec3 point) {
    rows += concat(before, std::fixed, std::setprecision(4), point.x, ' ', point.y, ' ', point.z, '\n');
  };
  for (int i = 0; i < 100; i++) add(site + Vec3{i * 37 % 100 * 100.0, i * 100.0, 0});
  for (int i = 0; i < 200; i++) add(site + Vec3{9000, 9000 + i * 0.001, 0});
  return rows;
}

}  // namespace

TEST_CASE("a wide survey keeps its millimetres in every point format") {
  const Vec3 site = GENERATE(Vec3{}, Vec3{500000, 5000000, 300});
  const std::string rows = survey_rows(site);
  const std::pair<std::string, std::string> files[] = {
      {"a.csv", "x y z\n" + rows},
      {"a.xyz", "300\n\n" + survey_rows(site, "P_ ")},
      {"a.dump", "ITEM: NUMBER OF ATOMS\n300\nITEM: ATOMS x y z\n" + rows},
      {"a.ply",
       "ply\nformat ascii 1.0\nelement vertex 300\nproperty double x\nproperty double y\nproperty double z\n"
       "end_header\n" +
           rows}};
  for (const auto& [name, text] : files) {
    CAPTURE(name, site.x);
    const InputFile file(name, text);
    const ParticleSet set = file.particles();
    for (const int i : {0, 1, 77, 199})
      CHECK(length(set.origin + set.exact_center(100 + i) - site - Vec3{9000, 9000 + i * 0.001, 0}) < 6e-5);
    CHECK(set.particles[0].radius == Approx(0.0005).margin(5e-5));
    CHECK(file.particles(concat("select y==", std::setprecision(12), site.y + 9000.077)).particles.size() == 1);
  }
}

TEST_CASE("a close view of a wide survey shows the points where they are") {
  // The view lies within one sphere, which a float would have moved out of it.
  const InputFile file("a.csv", "x,y,z\n0,0,0\n0,1,0\n0,0,1\n9000.0005,0,0\n");
  const char* flags =
      "--size 8x8 --spp 4 --radius 0.0002 --env 1 --color 0 --fov 0.1 "
      "--look-from 9000.0005,0.05,0 --look-at 9000.0005,0,0";
  CHECK(render_file(file.path, flags).image.color(4, 4).x < 0.5);
}

TEST_CASE("particles carry remainders only where floats would show") {
  const InputFile ordinary("a.csv", "x,y,z\n0.123456789,200.123456789,3\n-90,1,900.987654321\n");
  CHECK(ordinary.particles("radius 1e-6").remainders.empty());
  const ParticleSet coarse = InputFile("a.csv", "x y z\n" + survey_rows({})).particles("radius 1");
  CHECK(coarse.remainders.empty());
  CHECK(coarse.origin == Vec3{});
}

TEST_CASE("ids and times compare exactly") {
  const InputFile file("a.csv",
                       "id,time,stamp,source_id,x,y\n16777216,0.100000001,1700000000.25,9007199254740992,0,0\n"
                       "16777217,0.100000002,1700000000.5,9007199254740993,1,0\n"
                       "100000001,0.1,1700000000.75,9007199254740994,5000000.62,0\n");
  for (const char* test : {"id==16777217", "id>100000000", "time==0.1", "time>0.100000001", "stamp<1700000000.3",
                           "source_id==9007199254740993"}) {
    CAPTURE(test);
    CHECK(file.particles(concat("select ", test)).particles.size() == 1);
  }
  const auto colors = file.particles("color-by stamp colormap gray").colors;
  CHECK((colors[0] < colors[1] && colors[1] < colors[2]));
  const auto columns = summarize(file.path, {}).columns;
  CHECK(columns.at(0).range.highest == 5000000.62);
  CHECK(columns.at(3).range.highest == 100000001);
  CHECK(columns.at(5).range.lowest == 1700000000.25);
}

TEST_CASE("a time that the file holds as a float is found by its decimal") {
  const InputFile file("a.ply",
                       "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
                       "property float time\nend_header\n" +
                           bytes_of<float>({0, 0, 0.1F}, std::endian::little));
  CHECK(file.particles("select time==0.1").particles.size() == 1);
}
