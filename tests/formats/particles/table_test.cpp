#include <cmath>

#include "formats/model_support.h"
#include "formats/particles/reader_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("CSV: positions and radii and colours go by their usual names") {
  const std::string text = GENERATE(
      "x,y,z,radius,red,green,blue\n1,2,3,0.5,255,0,51\n", "R,G,B,Z,Y,X,diameter\n1,0,0.2,3,2,1,1\n",
      "\"Points:0\",\"Points:1\",\"Points:2\",\"Radius\",\"RGB:0\",\"RGB:1\",\"RGB:2\"\n1,2,3,0.5,255,0,51\n",
      "Position.X,Position.Y,Position.Z,r,Colour\n1,2,3,0.5,#FF0033\n",
      "color,pos_x,pos_y,pos_z,rad\n#ff0033,1,2,3,0.5\n",
      ",x [nm],y [nm],z [nm],radius (nm),hex\n0,1,2,3,0.5,\"#f03\"\n", "# x y z radius r g b\n1 2 3 0.5 255 0 51\n",
      "x,y,z,r,color\nm,m,m,m,-\n1,2,3,0.5,ff0033\n", "1,2,3,0.5,255,0,51\n", "1;2;3;0,5;#ff0033\n");
  CAPTURE(text);
  const ParticleFrame frame = ParticleFile("a.csv").first(text);
  CHECK(has_positions(frame, {{1, 2, 3}}));
  for (const auto& [name, value] : {std::pair{"radius", 0.5F}, {"red", 1}, {"green", 0}, {"blue", 0.2F}})
    CHECK(numbers(frame, name) == Floats{value});
}

TEST_CASE("A list of points without a header may have normals and a colour") {
  const std::string row = GENERATE("0 -.6 .8 255 0 51", "255 0 51 0 -.6 .8", "0 -.6 .8 1 0 0.2",
                                   "0 -.6 .8 255 0 51 255", "-900 255 0 51 0 -.6 .8");
  const std::string count = GENERATE("", "3\n");
  CAPTURE(row, count);
  const ParticleFrame frame = ParticleFile("a.pts").first(count + repeated("1.5 2 3 " + row + "\n", 3));
  CHECK(has_positions(frame, std::vector(3, Vec3{1.5, 2, 3})));
  for (const auto& [name, value] : {std::pair{"ny", -0.6F}, {"red", 1}, {"green", 0}, {"blue", 0.2F}})
    CHECK(numbers(frame, name) == Floats(3, value));
}

TEST_CASE("Normals without a header are no colour") {
  ParticleFile file("a.xyz");
  CHECK(numbers(file.first("1 2 3 0 .6 .8\n"), "red").empty());
  CHECK(numbers(file.first("1 2 3 0 0 1\n"), "blue") == Floats{1});
  CHECK(numbers(file.first("1 2 3 0 0 1 255 0 0\n"), "red") == Floats{1});
}

TEST_CASE("CSV: quoted fields hold separators and line ends") {
  const ParticleFrame frame =
      ParticleFile("a.csv").first("note,x,y,z\n\"a, b\",\"1,5\",2,3\n\"two\nlines\",4,5,6\n5\" nail,7,8,9\n");
  CHECK(has_positions(frame, {{1.5, 2, 3}, {4, 5, 6}, {7, 8, 9}}));
  CHECK(labels(frame, "note") == Labels{"a, b", "two lines", "5\" nail"});
}

TEST_CASE("CSV: a frame column splits rows that come frame by frame") {
  ParticleFile file("a.csv");
  const auto frames = file.frames("TimeStep,x,y\n0,1,1\n0,2,2\nTimeStep,x,y\n10,3,3\n");
  REQUIRE(frames.size() == 2);
  CHECK(has_positions(frames[1], {{3, 3, 0}}));
  CHECK(file.frames("frame,x,y\n0,1,1\n1,2,2\n0,3,3\n1,4,4\n").size() == 1);
  CHECK(file.frames("step,x,y\n0,1,1\n1,2,2\n").size() == 1);
}

TEST_CASE("CSV: missing values are NaN and a stray word is reported") {
  ParticleFile file("a.csv");
  const Floats charges = numbers(file.first("x,y,z,q\n1,2,3,\n1,2,3,oops\n" + repeated("1,2,3,4\n", 20)), "q");
  CHECK((std::isnan(charges.at(0)) && std::isnan(charges.at(1)) && charges.at(2) == 4));
  REQUIRE(file.warnings.size() == 1);
  CHECK(contains(file.warnings[0], "a.csv:3: expected a number for \"q\""));
}

TEST_CASE("CSV: what is ambiguous is refused with its cause") {
  ParticleFile file("a.csv");
  CHECK(contains(file.error("x,y,z\n1,5,2,5,3,5\n"), "decimal commas need another separator"));
  CHECK(contains(file.error("id,mass,age,size\n1,2,3,4\n"), "a.csv:1: the header names no columns x, y and z"));
  CHECK(contains(file.error("x;y;z\n1.000,5;2;3\n"), "expected a number for \"x\""));
  CHECK(contains(file.error("x,y,z\n1,2,3\n\"4,5,6\n" + repeated("1,2,3\n", 100)), "quotation left open"));
  CHECK(contains(file.error("x,y,z\n"), "rows of numbers"));
}

static std::string ply(const std::string& format, const std::string& elements, const std::string& body) {
  return "ply\nformat " + format + " 1.0\n" + elements + "end_header\n" + body;
}

static const std::string vertices =
    "element vertex 2\nproperty double x\nproperty double y\nproperty double z\nproperty uchar red\n"
    "property uchar green\nproperty uchar blue\nproperty float radius\nproperty short label\n";

static std::string binary_rows(std::endian order, const std::string& after_each = "") {
  return repeated(bytes_of<double>({1, 2, 3}, order) + bytes_of<uint8_t>({1, 0, 0}) + bytes_of<float>({0.5}, order) +
                      bytes_of<int16_t>({-7}, order) + after_each,
                  2);
}

TEST_CASE("PLY points: properties are columns in every encoding") {
  const std::string list = "property list uchar uchar views\n",
                    no_faces = "element face 0\nproperty list uchar int vertex_indices\n";
  const std::vector<std::string> files{
      ply("ascii", vertices + no_faces, repeated("1 2 3 1 0 0 0.5 -7\n", 2)),
      ply("ascii", "element camera 1\nproperty float f\n" + vertices + list,
          "35\n" + repeated("1 2 3 1 0 0 0.5 -7 2 8 9\n", 2)),
      ply("binary_little_endian", vertices, binary_rows(std::endian::little)),
      gzipped(ply("binary_big_endian", vertices + no_faces, binary_rows(std::endian::big))),
      ply("binary_big_endian", vertices + list, binary_rows(std::endian::big, "\2ab"))};
  for (const std::string& content : files) {
    const ParticleFrame frame = ParticleFile("a.ply").first(content);
    CHECK(has_positions(frame, {{1, 2, 3}, {1, 2, 3}}));
    CHECK(numbers(frame, "red").at(1) == 1 / 255.0F);
    CHECK(numbers(frame, "radius") == Floats{0.5, 0.5});
    CHECK(numbers(frame, "label") == Floats{-7, -7});
  }
}

TEST_CASE("PLY points: a body that is too short is an error") {
  const std::string cut = ply("binary_little_endian", vertices, binary_rows(std::endian::little).substr(1));
  ParticleFile file("a.ply");
  CHECK(contains(file.error(cut), "cut off"));
  CHECK(contains(file.error(gzipped(cut)), "cut off"));
  CHECK(contains(file.error(replace_all(cut, "vertex 2", "vertex 4000000000")), "cut off"));
}
