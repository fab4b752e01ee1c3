#include <meshoptimizer.h>
#include <sys/stat.h>

#include "formats/gltf_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static const std::vector<Vec3f> triangle{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}};
static const std::string triangle_bytes = bytes_of<float>({0, 0, 0, 2, 0, 0, 0, 1, 0});

TEST_CASE("glTF: a buffer is a file or a data URI") {
  GltfFile file;
  file.folder.write("a b+c.bin", triangle_bytes);
  file.set("/buffers/0/uri",
           GENERATE(R"("a%20b+c.bin")", R"("data:any/thing;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAgD8AAAAA")"));
  CHECK(file.read("\xEF\xBB\xBF" + replace_all(file.json(), "\n", "\r\n\t")).meshes.at(0).positions == triangle);
}

TEST_CASE("glTF: a URI opens only ordinary local files") {
  GltfFile file;
  REQUIRE(mkfifo((file.folder / "pipe.bin").c_str(), 0600) == 0);
  const std::string uri = GENERATE("pipe.bin", "absent.bin", "scheme://absent.bin");
  file.set("/buffers/0/uri", '"' + uri + '"');
  CHECK(contains(file.failure(), uri + "\" was not found"));
}

TEST_CASE("glTF: interleaved and quantised accessors") {
  GltfFile file;
  file.add_accessor("VEC3", 3, 5122, bytes_of<int16_t>({0, 0, 0,     9, 0, 0, -32768, 9, 2, 0, 0,     9,
                                                        0, 0, 32767, 9, 0, 1, 0,      9, 0, 0, 32767, 9}));
  file.set("/bufferViews/1/byteStride", "16");
  file.set(
      "/accessors/2",
      R"({"bufferView": 1, "byteOffset": 8, "type": "VEC3", "count": 3, "componentType": 5122, "normalized": true})");
  file.set_in_primitive("/attributes", R"({"POSITION": 1, "NORMAL": 2, "COLOR_0": 2})");
  const Mesh mesh = file.scene().meshes.at(0);
  CHECK(mesh.positions == triangle);
  CHECK(mesh.normals.at(0) == Vec3f{0, 0, -1});
  CHECK(mesh.colors.at(1) == std::array<float, 4>{0, 0, 1, 1});
}

TEST_CASE("glTF: a sparse accessor replaces values or zeros") {
  GltfFile file;
  file.add_view(bytes_of<uint8_t>({2}));
  file.add_view(bytes_of<float>({0, 5, 0}));
  const std::string sparse =
      R"({"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})";
  file.set("/accessors/0/sparse", sparse);
  CHECK(file.scene().meshes.at(0).positions == std::vector<Vec3f>{{}, {2, 0, 0}, {0, 5, 0}});
  file.set("/accessors/0", R"({"type": "VEC3", "count": 3, "componentType": 5126, "sparse": )" + sparse + "}");
  CHECK(file.scene().meshes.at(0).positions == std::vector<Vec3f>{{}, {}, {0, 5, 0}});
  file.set("/accessors/0/count", "2");
  CHECK(contains(file.failure(), "sparse index 2"));
  file.set("/accessors/0/count", "4000000000000");
  CHECK(contains(file.failure(), "promises more"));
}

TEST_CASE("glTF: strips and fans keep their winding beside points and lines") {
  GltfFile file;
  file.add_floats("VEC3", 4, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
  file.add_accessor("SCALAR", 4, 5121, bytes_of<uint8_t>({0, 1, 3, 2}));
  file.set("/meshes/0/primitives",
           R"([{"attributes": {"POSITION": 1}, "mode": 5}, {"attributes": {"POSITION": 1}, "mode": 0},
      {"attributes": {"POSITION": 1}, "mode": 6, "indices": 2}, {"attributes": {"POSITION": 1}, "mode": 1}])");
  const Scene scene = file.scene();
  REQUIRE(scene.meshes.size() == 2);
  for (const Mesh& mesh : scene.meshes) CHECK(facing_areas(mesh) == std::array{1.0, 0.0});
  CHECK(scene.particles.size() == 2);
  CHECK(file.warnings.empty());
}

TEST_CASE("glTF: meshopt views decode and their fallback buffer is never read") {
  std::vector<uint8_t> packed(meshopt_encodeVertexBufferBound(3, 12));
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), triangle.data(), 3, 12));
  GltfFile file;
  file.add_view({packed.begin(), packed.end()});
  file.set("/buffers/1", R"({"byteLength": 4000000000})");
  file.set("/bufferViews/0", R"({"buffer": 1, "byteLength": 36})");
  const std::string extension = "/bufferViews/0/extensions/EXT_meshopt_compression";
  file.set(extension, R"({"buffer": 0, "byteOffset": 36, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"})");
  file.set(extension + "/byteLength", concat(packed.size()));
  CHECK(file.scene().meshes.at(0).positions == triangle);
  file.set(extension + "/count", "1000000000");
  CHECK(contains(file.failure(), "promises"));
  file.set(extension + "/byteStride", "3");
  CHECK(contains(file.failure(), "not valid"));
}

TEST_CASE("glTF: transforms compose and a mirroring one leaves the shared mesh alone") {
  GltfFile file;
  file.set("/meshes/1", R"({"primitives": [{"attributes": {"POSITION": 0}}]})");
  file.set("/nodes", R"([{"mesh": 0, "children": [1], "translation": [10, 0, 0], "rotation": [0, 0, 0.7071, 0.7071]},
                         {"mesh": 1, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 3, 1]}])");
  const Scene scene = file.scene();
  REQUIRE(scene.meshes.size() == 1);
  CHECK(facing_areas(scene.meshes[0]) == std::array{1.0, 0.0});
  CHECK(is_near(scene.instances.at(1).transform.point({2, 0, 0}), {10, -2, 3}));
  CHECK(is_near(scene.instances[1].transform.normal({0, 0, 1}), {0, 0, 1}));
}

TEST_CASE("glTF: no instance has a singular transform") {
  GltfFile file;
  file.set("/nodes/0/scale", "[3, 1, 0]");
  const Scene scene = file.scene();
  CHECK(scene.instances.at(0).transform == Transform{});
  CHECK(bounds(scene).upper == Vec3{6, 1, 0});
  file.set("/nodes/0/scale", "[0, 0, 0]");
  CHECK(file.scene().instances.empty());
}

TEST_CASE("glTF: GPU instances are placed inside their node") {
  GltfFile file;
  file.set(
      "/nodes/0",
      R"({"mesh": 0, "scale": [2, 2, 2], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}})");
  const Scene scene = file.scene();
  CHECK(scene.meshes.size() == 1);
  REQUIRE(scene.instances.size() == 3);
  CHECK(scene.instances[1].transform.origin == Vec3{4, 0, 0});
}

TEST_CASE("glTF: morphs take the weights of the node or else of the mesh") {
  GltfFile file;
  file.set_in_primitive("/targets", R"([{"POSITION": 0}])");
  file.set("/meshes/0/weights", "[0.5]");
  CHECK(bounds(file.scene()).upper.x == 3);
  file.set("/nodes/0/weights", "[2]");
  CHECK(bounds(file.scene()).upper.x == 6);
}

TEST_CASE("glTF: a skin follows its joints and not its node") {
  GltfFile file;
  file.add_accessor("VEC4", 3, 5121, bytes_of<uint8_t>({0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}));
  file.add_floats("VEC4", 3, {1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0});
  file.add_floats("MAT4", 2,
                  {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1});
  file.set_in_primitive("/attributes", R"({"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2})");
  file.set("/nodes",
           R"([{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {}, {"translation": [0, 0, 3], "scale": [1, 1, 2]}])");
  file.set("/skins/0", R"({"joints": [1, 2], "inverseBindMatrices": 3})");
  const Scene scene = file.scene();
  CHECK(scene.meshes.at(0).positions == std::vector<Vec3f>{{0, 0, 0}, {2, 0, 0.5}, {0, 1, 1}});
  CHECK(scene.instances.at(0).transform == Transform{});
  file.set("/skins/0/joints", "[1]");
  CHECK(contains(file.failure(), "joint 1 does not exist"));
}

TEST_CASE("glTF: broken files name the cause") {
  const std::string cases[][3] = {
      {"/extensionsRequired", R"(["KHR_texture_basisu"])", "requires the extension KHR_texture_basisu"},
      {"/asset/version", R"("1.0")", "version \"1.0\""},
      {"/extras", std::string(200, '[') + std::string(200, ']'), "nested more than 64 deep"},
      {"/scene", "4", "scene 4 does not exist"},
      {"/nodes/0/children", "[0]", "cycle"},
      {"/nodes", R"([{"children": [1, 1]}, {}])", "two parents"},
      {"/nodes/0/mesh", "7", "mesh 7 does not exist"},
      {"/nodes/0/scale", "[1]", "does not have 3 numbers"},
      {"/nodes/0/scale", "[1e300, 1, 1]", "not finite"},
      {"/accessors/0/count", "4611686018427387904", "runs past the end of buffer view 0"},
      {"/accessors/0/byteOffset", "4", "runs past the end of buffer view 0"},
      {"/accessors/0/type", R"("VEC2")", "2 components"},
      {"/bufferViews/0/byteOffset", "400", "runs past the end of buffer 0"},
      {"/buffers/0/byteLength", "4000000000", "cut off"},
      {"/buffers/0/byteLength", "1e308", "byteLength of 1e+308 is out of range"},
      {"/images", R"([{"bufferView": 1e30}])", "bufferView of 1e+30 is out of range"},
      {"/meshes/0/primitives/0/indices", "1", "vertex index 3"},
      {"/meshes/0/primitives/0/attributes/POSITION", "2", "not finite"},
      {"/meshes/0/primitives/0/attributes/NORMAL", "2", "4 values of NORMAL for 3 vertices"},
      {"/meshes/0/primitives/0/material", "0", "material 0 does not exist"},
      {"/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression", R"({"bufferView": 0})",
       "Draco mesh is damaged"}};
  for (const auto& [pointer, value, cause] : cases) {
    GltfFile file;
    file.add_accessor("SCALAR", 3, 5121, bytes_of<uint8_t>({0, 1, 3}));
    file.add_floats("VEC3", 4, {NAN, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    file.set(pointer, value);
    const std::string message = file.failure();
    INFO(message);
    CHECK(contains(message, "a.gltf: "));
    CHECK(contains(message, cause));
  }
}

TEST_CASE("glTF: a file cut anywhere is an input error") {
  GltfFile file;
  for (const std::string& whole : {file.glb(), file.json()})
    for (size_t size = 0; size < whole.size(); size += 3) CHECK(contains(file.error(whole.substr(0, size)), "a.gltf"));
  CHECK(contains(file.error("{\n\"asset\": }"), "line 2"));
}

TEST_CASE("glTF: a hidden node hides the meshes and lights below it but not the cameras") {
  GltfFile file;
  file.set("/extensionsRequired", R"(["KHR_node_visibility"])");
  file.set("/extensions/KHR_lights_punctual/lights", R"([{"type": "point"}])");
  file.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}])");
  file.set("/nodes", R"([{"mesh": 0, "children": [1]},
      {"mesh": 0, "children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}},
      {"mesh": 0, "camera": 0,
       "extensions": {"KHR_node_visibility": {"visible": true}, "KHR_lights_punctual": {"light": 0}}}])");
  const Scene scene = file.scene();
  CHECK(triangle_count(scene) == 1);
  CHECK(scene.lights.empty());
  CHECK(scene.cameras.size() == 1);
  CHECK(file.warnings.empty());
}

TEST_CASE("glTF: three shorts may have a stride of 6") {
  GltfFile file;
  file.add_accessor("VEC3", 3, 5122, bytes_of<int16_t>({0, 0, 0, 2, 0, 0, 0, 1, 0}));
  file.set("/bufferViews/1/byteStride", "6");
  file.set_in_primitive("/attributes/POSITION", "1");
  CHECK(file.scene().meshes.at(0).positions == std::vector<Vec3f>{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}});
}

TEST_CASE("glTF: each extension that is passed over gives one warning") {
  GltfFile file;
  file.set("/extensionsUsed", R"(["KHR_materials_dispersion", "MSFT_lod", "KHR_texture_transform"])");
  file.set("/nodes/0/extensions", R"({"MSFT_lod": {"ids": [0]}, "ACME_undeclared": {}})");
  file.set("/nodes/0/extras", R"({"extensions": {"mine": 1}})");
  file.scene();
  REQUIRE(file.warnings.size() == 3);
  CHECK(contains(file.warnings[0], "ACME_undeclared"));
  CHECK(contains(file.warnings[1], "KHR_materials_dispersion"));
}

TEST_CASE("glTF: a camera keeps the shape of its frame") {
  GltfFile file;
  file.set("/nodes/0/camera", "0");
  const auto aspect_of = [&](const std::string& type, const std::string& keys) {
    file.set("/cameras/0",
             concat(R"({"type": ")", type, R"(", ")", type, R"(": {"znear": 1, "zfar": 9, )", keys, "}}"));
    return file.scene().cameras.at(0).aspect;
  };
  CHECK(aspect_of("perspective", R"("yfov": 1)") == 0);
  CHECK(aspect_of("perspective", R"("yfov": 1, "aspectRatio": 2.5)") == 2.5);
  CHECK(aspect_of("orthographic", R"("xmag": 3, "ymag": 2)") == 1.5);
}
