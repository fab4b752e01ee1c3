#include <sys/stat.h>

#include "film/image_file.h"
#include "formats/gltf_support.h"
#include "formats/images/environment_map.h"
#include "formats/images/textures.h"
#include "formats/obj/obj.h"
#include "formats/particles/reader_support.h"
#include "formats/text/text_encoding.h"
#include "staging/load.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;
using namespace std::string_literals;

namespace {

std::string list_of(const std::string& item, size_t count) {
  return "[" + repeated(item + ",", count - 1) + item + "]";
}

// Of nodes that lie in no scene, all are shown.
GltfFile& with_nodes(GltfFile& file, const std::string& nodes) {
  file.set("/scenes", "[]");
  file.set("/nodes", nodes);
  return file;
}

// Accessor 1, of 100,000 points.
void add_many_points(GltfFile& file) { file.add_accessor("VEC3", 100'000, 5120, std::string(300'000, '\1')); }

std::string png_header(uint32_t width, uint32_t height) {
  return "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s + bytes_of({width, height}, std::endian::big) + "\x08\0\0\0\0crc."s;
}

std::string texture_refusal(const std::vector<EncodedImage>& images) {
  return error_message(ExitCode::input, [&] { decode_textures(images, "a.obj", [](const std::string&) {}); });
}

std::string scene_refusal(const TempFolder& folder, const std::string& text) {
  return error_message(ExitCode::input, [&] { load_scene(folder.write("a.json", text), {}); });
}

}  // namespace

TEST_CASE("Limits: JSON that is too deep or has too long a list") {
  const TempFolder folder;
  CHECK(contains(scene_refusal(folder, std::string(1'000'000, '[')), "nested more than 64"));
  CHECK(contains(GltfFile().error(std::string(1'000'000, '[')), "nested more than 64"));
  CHECK(contains(GltfFile().error(list_of("0", 4'000'001)), "limit of 4000000"));
}

TEST_CASE("Limits: a small glTF file that multiplies its data") {
  GltfFile file;
  add_many_points(file);
  SECTION("by instancing") {
    const std::string node =
        R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}})";
    CHECK(contains(with_nodes(file, list_of(node, 501)).failure(), "limit of 50000000 instances"));
  }
  SECTION("by a shape for each node") {
    file.set_in_primitive("/attributes/POSITION", "1");
    std::string nodes = "[{}";
    for (int i = 0; i <= 5000; i++) nodes += concat(R"(, {"mesh": 0, "weights": [)", i, "]}");
    CHECK(contains(with_nodes(file, nodes + "]").failure(), "in distinct meshes"));
  }
  SECTION("by flattening") {
    file.set_in_primitive("/attributes/POSITION", "1");
    CHECK(contains(with_nodes(file, list_of(R"({"mesh": 0, "scale": [1, 1, 0]})", 5001)).failure(), "flattened"));
    CHECK(with_nodes(file, list_of(R"({"mesh": 0})", 5001)).scene().instances.size() == 5001);
  }
  SECTION("by default weights") {
    file.set("/meshes/0/weights", list_of("0", 10'000));
    CHECK(contains(with_nodes(file, list_of(R"({"mesh": 0})", 1001)).failure(), "morph weights"));
  }
  SECTION("by channels that share a sampler") {
    file.set("/animations/0/samplers", R"([{"input": 1, "output": 1}])");
    file.set("/animations/0/channels", list_of(R"({"sampler": 0, "target": {"node": 0, "path": "scale"}})", 5001));
    const auto model = open_gltf(file.folder.write("b.glb", file.glb()), {.plays = true}, {});
    CHECK(contains(error_message(ExitCode::input, [&] { model->read(0); }), "keyframes"));
  }
  SECTION("by meshopt views that share their bytes") {
    file.set("/bufferViews", list_of(R"({"buffer": 0, "byteLength": 4, "extensions": {"EXT_meshopt_compression":
        {"buffer": 0, "byteLength": 300000, "mode": "ATTRIBUTES", "count": 4000000, "byteStride": 4}}})",
                                     1100));
    CHECK(contains(file.failure(), "once its meshopt data is unpacked"));
  }
}

TEST_CASE("Limits: a Draco header is judged before it is decoded") {
  const auto failure = [](const std::string& method_and_counts) {
    GltfFile file;
    file.add_view("DRACO\2\2\1" + method_and_counts);
    file.set_in_primitive("/extensions/KHR_draco_mesh_compression", R"({"bufferView": 1})");
    return file.failure();
  };
  CHECK(contains(failure("\1\0\0\0\3\x80\x80\x80\x80\1"s), "limit of 100000000"));
  CHECK(contains(failure("\0\0\0\x80\x80\x80\1\3"s), "promises 2097152"));
}

TEST_CASE("Limits: a long chain of nodes is fine") {
  std::string nodes = "[";
  for (int i = 1; i < 10'000; i++) nodes += concat(R"({"children": [)", i, "]},");
  GltfFile file;
  file.set("/nodes", nodes + R"({"mesh": 0}])");
  CHECK(file.scene().instances.size() == 1);
}

TEST_CASE("Limits: textures are judged by their headers") {
  CHECK(contains(texture_refusal({{"big.png", png_header(60000, 60000)}}), "\"big.png\" is 60000x60000"));
  CHECK(contains(texture_refusal({17, {"a.png", png_header(16384, 16384)}}), "its textures have"));
}

TEST_CASE("Limits: a PNG is not inflated far beyond its picture") {
  const auto is_decoded = [](size_t bytes) {
    // Between its header and its trailer, gzip holds the same stream as zlib.
    const std::string packed = gzipped(std::string(bytes, '\0')), data = "\x78\x9C" + packed.substr(10);
    const std::string png = png_header(1, 1) + bytes_of({uint32_t(data.size())}, std::endian::big) + "IDAT" + data +
                            "crc.\0\0\0\0IENDcrc."s;
    return !decode_textures({{"a.png", png}}, "a.obj", [](const std::string&) {})[0].rgba.empty();
  };
  CHECK(is_decoded(2));
  CHECK_FALSE(is_decoded(4 << 20));
}

TEST_CASE("Limits: an OpenEXR map is judged by its header") {
  std::string exr = encode_image(Image(2, 2), ImageFormat::exr, {});
  const std::string attribute = "dataWindow\0box2i\0"s;
  exr.replace(exr.find(attribute) + attribute.size() + 4, 16, bytes_of({0, 0, 99'999, 99'999'999}));
  CHECK(contains(error_message(ExitCode::input, [&] { read_environment_map(TempFolder().write("a.exr", exr)); }),
                 "100000x100000000"));
}

TEST_CASE("A file that a scene or a model names is never a pipe") {
  ModelFile file(read_obj, "b.obj");
  for (const char* name : {"p.obj", "p.hdr", "p.mtl"}) REQUIRE(mkfifo((file.folder / name).c_str(), 0600) == 0);
  for (const char* scene : {R"({"objects": [{"type": "mesh", "file": "p.obj"}]})",
                            R"({"background": {"file": "p.hdr"}})", R"({"render": {"env": "p.hdr"}})"})
    CHECK(contains(scene_refusal(file.folder, scene), "is a pipe or a device"));
  CHECK(
      contains(scene_refusal(file.folder, R"({"objects": [{"type": "mesh", "file": "p*.obj"}]})"), "no file matches"));
  file.read("mtllib p.mtl\nv 0 0 0\nf 1 1 1\n");
  CHECK(contains(file.warnings.at(0), "not found"));
}

TEST_CASE("A name from a file becomes text without control codes") {
  CHECK(printable_utf8("a\x1B[2J\x9B\xC2\x9B\xC5\xC3\x85") == "a?[2J%X9B?%XC5\xC3\x85");
  CHECK(valid_utf8("\xC0\xA2") == "%XC0%XA2");  // not the quotation mark that it spells at too great a length
}
