// What holds for the readers of all model formats.
#include <nlohmann/json.hpp>

#include "core/os/files.h"
#include "formats/gltf/gltf.h"
#include "formats/model_support.h"
#include "formats/obj/obj.h"
#include "formats/ply/ply.h"
#include "formats/stl/stl.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static std::string untidy(const std::string& text) {
  return "\xEF\xBB\xBF" + replace_all(replace_all(std::string(trim(text)), " ", " \t"), "\n", " \r\n\r\n\t");
}

TEST_CASE("an untidy text model reads as the clean one") {
  const std::tuple<ModelReader, std::string, std::string> models[] = {
      {read_obj, "OBJ", "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n"},
      {read_ply, "PLY",
       "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
       "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n2 0 0\n0 1 0\n3 0 1 2\n"},
      {read_stl, "STL",
       "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 1 "
       "0\nendloop\nendfacet\nendsolid\n"}};
  for (const auto& [reader, extension, text] : models) {
    const Scene scene = ModelFile(reader, "modèle ❤/Ünï." + extension).read(untidy(text));
    CHECK(scene.meshes.at(0).positions == std::vector<Vec3f>{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}});
    CHECK(triangle_count(scene) == 1);
  }
}

TEST_CASE("an untidy MTL file reads as the clean one") {
  ModelFile file(read_obj, "a.obj");
  file.folder.write("Ünï.MTL", untidy("newmtl paint\nKd 1 0 0\nmap_Kd bois-é.tga\n"));
  file.folder.write("bois-é.tga", tga_image({1, 2, 3, 255}));
  const Scene scene = file.read(untidy("mtllib Ünï.MTL\nusemtl paint\nv 0 0 0\nf 1 1 1\n"));
  CHECK(scene.materials.at(0).color == Color{1, 0, 0});
  CHECK(scene.textures.size() == 1);
}

TEST_CASE("every public model has its known count of triangles") {
  SKIP_UNLESS(std::filesystem::exists(data_path("facts.json")), "the public models are not here");
  const std::map<std::string, ModelReader> readers{
      {".gltf", read_gltf}, {".glb", read_gltf}, {".obj", read_obj}, {".ply", read_ply}, {".stl", read_stl}};
  const auto facts = nlohmann::json::parse(read_file(data_path("facts.json")));
  int count = 0;
  for (const auto& model : facts.items()) {
    if (!model.value().contains("triangles")) continue;
    INFO(model.key());
    const Scene scene = readers.at(extension_of(model.key()))(data_path(model.key()), {});
    CHECK(triangle_count(scene) == model.value()["triangles"].get<uint64_t>());
    CHECK(is_valid(scene));
    count++;
  }
  CHECK(count > 0);
}

TEST_CASE("the public ring of one concave face has no triangle turned over") {
  const auto path = data_path("obj/concave_polygon/concave_polygon.obj");
  SKIP_UNLESS(std::filesystem::exists(path), "the public models are not here");
  Mesh mesh = read_obj(path, {}).meshes.at(0);
  for (Vec3f& position : mesh.positions) std::swap(position.x, position.z);  // it faces along X
  CHECK(std::ranges::min(facing_areas(mesh)) == 0);
}
