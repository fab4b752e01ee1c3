#include "formats/stl/stl.h"

#include "formats/model_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static const std::string ascii_stl =
    "solid a part\nfacet normal nan nan nan\nouter loop\nvertex 0 0 0\nvertex +2.0E+00 0 0\nvertex 0 1 0\n"
    "endloop\nendfacet\nendsolid a part\n";

static std::string binary_stl(uint32_t count, float x = 2) {
  return "solid" + std::string(75, ' ') + bytes_of({count}) + bytes_of<float>({0, 0, 1, 0, 0, 0, x, 0, 0, 0, 1, 0}) +
         "  ";
}

TEST_CASE("STL: ASCII and a binary file that begins with solid read alike") {
  const Scene scene =
      ModelFile(read_stl, "part.stl").read(GENERATE(as<std::string>(), ascii_stl, binary_stl(1), binary_stl(1) + "\n"));
  CHECK(scene.up == UpAxis::z);
  CHECK(scene.meshes.at(0).positions == std::vector<Vec3f>{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}});
  CHECK(facing_areas(scene.meshes[0]) == std::array{1.0, 0.0});
}

TEST_CASE("STL: broken files name the cause") {
  ModelFile file(read_stl, "part.stl");
  CHECK(
      contains(file.error(binary_stl(4'000'000'000)), "part.stl: the file is cut off: its header promises 4000000000"));
  CHECK(contains(file.error(binary_stl(1, NAN)), "not finite"));
  CHECK(contains(file.error(replace_all(ascii_stl, "0 1 0", "0 one 0")), "part.stl:6: expected a number"));
  CHECK(contains(file.error("solid\nendsolid\n"), "no triangles"));
  for (const std::string& whole : {ascii_stl.substr(0, ascii_stl.find("endsolid") + 1), binary_stl(1)})
    for (size_t size = 0; size < whole.size(); size++) CHECK(contains(file.error(whole.substr(0, size)), "part.stl"));
}
