#include "formats/mitsuba/serialized.h"

#include <zlib.h>

#include "formats/model_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static std::string serialized_mesh(uint16_t version, const std::string& contents) {
  uLongf size = compressBound(contents.size());
  std::string packed(size, 0);
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(contents.data()),
           contents.size());
  return bytes_of<uint16_t>({0x041C, version}) + packed.substr(0, size);
}

// Version 3 has no name.
static std::string serialized_triangle(uint64_t vertex_count = 3, uint32_t last = 2, float x = 2) {
  return serialized_mesh(3, bytes_of<uint32_t>({0x1000}) + bytes_of<uint64_t>({vertex_count, 1}) +
                                bytes_of<float>({0, 0, 0, x, 0, 0, 0, 1, 0}) + bytes_of<uint32_t>({0, 1, last}));
}

TEST_CASE("Serialized: meshes of both versions and precisions follow each other") {
  const std::string rich = serialized_mesh(
      4, bytes_of<uint32_t>({0x200B}) + std::string("name\0", 5) + bytes_of<uint64_t>({1, 1}) +
             bytes_of<double>({1, 2, 3, 0, 0, 2, 0.25, 0.75, 0.5, 0, 1}) + bytes_of<uint32_t>({0, 0, 0}));
  const Scene scene =
      ModelFile(read_serialized, "a.serialized").read(serialized_triangle() + rich + bytes_of({0, 9, 2}));
  REQUIRE(scene.meshes.size() == 2);
  CHECK(is_valid(scene));
  CHECK(facing_areas(scene.meshes[0]) == std::array{1.0, 0.0});
  CHECK(scene.meshes[1].normals.at(0) == Vec3f{0, 0, 1});
  CHECK(scene.meshes[1].uvs[0].at(0) == std::array{0.25F, 0.75F});
  CHECK(scene.meshes[1].colors.at(0) == std::array<float, 4>{0.5, 0, 1, 1});
}

TEST_CASE("Serialized: broken files name the cause") {
  ModelFile file(read_serialized, "a.serialized");
  CHECK(contains(file.error("solid"), "a.serialized: it is no Mitsuba mesh"));
  CHECK(contains(file.error(serialized_triangle() + serialized_triangle().substr(0, 20)), "mesh 1 is cut off"));
  CHECK(contains(file.error(serialized_triangle(uint64_t(1) << 62)), "less data than its counts call for"));
  CHECK(contains(file.error(serialized_triangle(3, 3)), "vertex index 3"));
  CHECK(contains(file.error(serialized_triangle(3, 2, NAN)), "not finite"));
  CHECK(contains(file.error(serialized_mesh(4, std::string(24 << 20, 0))), "more than 200 times its size"));
}
