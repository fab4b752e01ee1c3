#include <zlib.h>

#include "film/image_file.h"
#include "formats/images/environment_map.h"
#include "formats/images/textures.h"
#include "formats/model_support.h"
#include "formats/obj/obj.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;
using namespace std::string_literals;

namespace {

std::vector<float> map_values(std::string_view bytes) {
  return read_environment_map(TempFolder().write("a.map", bytes)).values;
}

Texture scene_texture(std::string_view bytes) {
  const TempFolder folder;
  std::vector<Texture> textures{{.file = folder.write("a.image", bytes)}};
  load_texture_files(textures, "scene.xml");
  return textures[0];
}

// One texel of 16-bit grey and alpha.
std::string deep_png(uint16_t grey, uint16_t alpha) {
  const auto chunk = [](const char* type, const std::string& data) {
    return bytes_of({uint32_t(data.size())}, std::endian::big) + type + data + "crc.";
  };
  const std::string row = '\0' + bytes_of({grey, alpha}, std::endian::big);
  std::string packed(64, '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(row.data()), row.size());
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", bytes_of({1, 1}, std::endian::big) + "\x10\4\0\0\0"s) +
         chunk("IDAT", packed.substr(0, size)) + chunk("IEND", "");
}

}  // namespace

TEST_CASE("PFM: rows run from the bottom, in either byte order, times the scale") {
  CHECK(map_values("PF\n1 2\n-1.0\n" + bytes_of<float>({1, 2, 3, 4, 5, 6})) == std::vector<float>{4, 5, 6, 1, 2, 3});
  CHECK(map_values("Pf\r\n2\r\n1\r\n2\r\n" + bytes_of<float>({1, 2}, std::endian::big)) ==
        std::vector<float>{2, 2, 2, 4, 4, 4});
  const auto begins_with_a_line_feed = std::bit_cast<float>(0x3f80000a);
  CHECK(map_values("Pf 1 1 -1\n" + bytes_of({begins_with_a_line_feed})).at(0) == begins_with_a_line_feed);
}

TEST_CASE("PFM: a wrong header or a cut file is refused with its cause") {
  for (const auto& [file, cause] : {std::pair{"PF\n9000 9000\n-1\nabcd", "cut short"},
                                    {"PF\n1 1", "cut short"},
                                    {"Pf\n1 -1\n-1\nabcd", "size"},
                                    {"Pf\n1 1\n0\nabcd", "scale"}}) {
    const std::string_view bytes = file;
    CHECK(contains(error_message(ExitCode::input, [&] { map_values(bytes); }), cause));
    CHECK(contains(error_message(ExitCode::input, [&] { scene_texture(bytes); }), cause));
  }
}

TEST_CASE("an image of whole numbers is an sRGB map") {
  CHECK(map_values(tga_image({0, 188, 255, 9, 255, 0, 0, 9})) ==
        std::vector<float>{0, float(srgb_to_linear(188 / 255.0)), 1, 1, 0, 0});
  CHECK(map_values(deep_png(30000, 65535)).at(0) == Approx(srgb_to_linear(30000 / 65535.0)));
}

TEST_CASE("images of floats are precise and linear textures") {
  Image image(1, 2);
  image.values = {0.25, 0.5, 1, 96, 64, 32};
  for (const ImageFormat format : {ImageFormat::hdr, ImageFormat::exr, ImageFormat::pfm}) {
    const Texture texture = scene_texture(encode_image(image, format, {}));
    CHECK(texture.precise == image.values);
    CHECK((texture.is_linear && texture.height == 2 && texture.file.filename() == "a.image"));
  }
}

TEST_CASE("a 16-bit PNG keeps its bits, unless that would lose its alpha") {
  const Texture opaque = scene_texture(deep_png(1, 65535));
  CHECK(opaque.precise == std::vector<float>(3, 1.0F / 65535));
  CHECK_FALSE(opaque.is_linear);
  CHECK(scene_texture(deep_png(0x1200, 0x3400)).rgba == std::vector<uint8_t>{0x12, 0x12, 0x12, 0x34});
}

TEST_CASE("OBJ: maps may be images of floats, and a texture knows its file") {
  ModelFile file(read_obj, "a.obj");
  file.folder.write("a.pfm", "Pf 1 1 -1\n" + bytes_of({0.2F}));
  file.folder.write("a.mtl", "newmtl paint\nmap_Kd a.pfm\nmap_Pr a.pfm\n");
  const Scene scene = file.read("mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const auto texture = [&](TextureSlot slot) { return scene.textures.at(scene.materials.at(0).texture(slot).texture); };
  CHECK(texture(TextureSlot::color).precise.at(0) == 0.2F);
  CHECK(texture(TextureSlot::color).file.filename() == "a.pfm");
  CHECK(texture(TextureSlot::metallic_roughness).rgba.at(1) == 51);
  CHECK(texture(TextureSlot::metallic_roughness).file.empty());
}

TEST_CASE("pruning keeps textures without texels and those of lights, but none that is missing or unused") {
  Scene scene{.materials = {{}},
              .textures = {checker_texture(), {}, {.kind = TextureKind::vertex_colors}, {1, 1, {}, {1, 2, 3}}},
              .lights = {{.image = {.texture = 3}}}};
  Material& material = scene.materials[0];
  material.texture(TextureSlot::color).texture = 2;
  material.texture(TextureSlot::normal).texture = 1;
  prune_textures(scene);
  CHECK(scene.textures.size() == 2);
  CHECK(scene.textures.at(material.texture(TextureSlot::color).texture).kind == TextureKind::vertex_colors);
  CHECK(material.texture(TextureSlot::normal).texture < 0);
  CHECK(scene.textures.at(scene.lights[0].image.texture).precise.at(2) == 3);
}
