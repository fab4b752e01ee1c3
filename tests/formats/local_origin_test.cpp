#include "formats/local_origin.h"

#include <iomanip>

#include "formats/gltf_support.h"
#include "formats/obj/obj.h"
#include "formats/ply/ply.h"
#include "formats/stl/stl.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static Vec3 placed_vertex(const Scene& scene, size_t vertex) {
  const Instance& instance = scene.instances.at(0);
  return instance.transform.point(scene.meshes.at(instance.mesh).positions.at(vertex).as<double>());
}

TEST_CASE("A survey of 10 km keeps its centimetres in every mesh format") {
  const Vec3 corners[] = {{512340.02, 5403210.03, 231}, {512340.03, 5403210.03, 231}, {522340.07, 5413210.11, 260.5}};
  std::string obj, rows, stl = "solid\nfacet outer loop\n", doubles;
  for (const Vec3 p : corners) {
    const std::string row = concat(std::setprecision(12), p.x, ' ', p.y, ' ', p.z, '\n');
    obj += "v " + row, rows += row, stl += "vertex " + row, doubles += bytes_of({p.x, p.y, p.z});
  }
  const std::string elements =
      " 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\n"
      "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n";
  const std::pair<ModelReader, std::string> files[] = {
      {read_obj, obj + "f 1 2 3\n"},
      {read_stl, stl + "endloop endfacet endsolid\n"},
      {read_ply, "ply\nformat ascii" + elements + rows + "3 0 1 2\n"},
      {read_ply, "ply\nformat binary_little_endian" + elements + doubles + bytes_of<uint8_t>({3, 0, 1, 2})}};
  for (const auto& [reader, content] : files) {
    const Scene scene = ModelFile(reader, "site").read(content);
    for (size_t i = 0; i < 3; i++) CHECK(length(placed_vertex(scene, i) - corners[i]) < 1e-3);
  }
}

TEST_CASE("A far glTF node keeps its detail when it is flattened or is a joint") {
  GltfFile file;
  file.add_accessor("VEC4", 3, 5121, std::string(12, '\0'));
  file.add_floats("VEC4", 3, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  file.set_in_primitive("/attributes", R"({"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2})");
  file.set("/skins/0", R"({"joints": [0]})");
  file.set("/nodes/0", GENERATE(R"({"mesh": 0})", R"({"mesh": 0, "skin": 0})", R"({"mesh": 0, "scale": [1, 1, 0]})"));
  file.set("/nodes/0/translation", "[512340.02, 231, -5403210.13]");
  CHECK(is_near(placed_vertex(file.scene(), 1), {512342.02, 231, -5403210.13}));
}

TEST_CASE("Only positions that floats would spoil get an origin") {
  const auto row_from = [](Vec3 start, double step) {
    std::vector<Vec3> row(100);
    for (size_t i = 0; i < row.size(); i++) row[i] = start + Vec3::all(step * double(i));
    return row;
  };
  CHECK(local_origin(row_from({}, 0.1)) == Vec3{});
  CHECK(local_origin(row_from({}, 12345.678)) == Vec3{});
  CHECK(local_origin(row_from({900, 30, 0}, 0.1)) == Vec3{});
  CHECK(local_origin(row_from({5e6, 5e5, 0}, 0.5)) == Vec3{});
  CHECK(local_origin(row_from({48.1, 11.5, 0}, 1e-6)).x == Approx(48.1));
  std::vector<Vec3> with_stray = row_from({5e6, 5e5, 0}, 0.01);
  with_stray[0] = {};
  CHECK(local_origin(with_stray).x == Approx(5e6));
}
