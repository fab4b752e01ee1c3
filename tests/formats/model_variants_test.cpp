#include <map>

#include "cli/exit_code.h"
#include "formats/model_support.h"
#include "formats/text_variants.h"
#include "staging/load.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Each has 1.500, 0.500 and 5.000 among its numbers, and a name that is not ASCII.
const std::map<std::string, std::string> samples{
    {"a.obj",
     "mtllib a.mtl\nv 1.500 0.500 5.000\nv 0 0 0\nv 0 1 0\nvt 0.500 1\nusemtl \xC3\x85\ns on\nf 1/1 2/1 3/1\n"},
    {"a.mtl", "newmtl \xC3\x85\nKd 1 0.500 0\nKe 0 5.000 1.500\nmap_Kd -s 1.500 -clamp on \xC3\x85.tga\n"},
    {"a.stl",
     "solid \xC3\x85\nfacet normal 0 0 1\nouter loop\nvertex 1.500 0.500 5.000\nvertex 0 0 0\nvertex 0 1 0\nendloop\n"
     "endfacet\nendsolid\n"},
    {"a.ply",
     "ply\nformat ascii 1.0\ncomment TextureFile \xC3\x85.tga\nelement vertex 3\nproperty float x\nproperty float y\n"
     "property float z\nproperty float s\nproperty float t\nelement face 1\nproperty list uchar int vertex_indices\n"
     "end_header\n1.500 0.500 5.000 0 0\n0 0 0 0 1\n0 1 0 1 1\n3 0 1 2\n"},
    {"a.json",
     "{\n// by hand\n\"materials\": {\"\xC3\x85\": {\"color\": 0.500}},\n\"objects\": [{\"type\": \"sphere\", "
     "\"center\": "
     "[1.500, 0, 0],\n\"radius\": 5.000, \"material\": \"\xC3\x85\"}]}\n"},
    {"a.gltf",
     "{\n\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [{\"mesh\": 0, \"translation\": [1.500, 0.500, 5.000]}],\n"
     R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],)"
     "\"materials\": [{\"name\": \"\xC3\x85\"}],\n"
     R"("accessors": [{"bufferView": 0, "type": "VEC3", "count": 3, "componentType": 5126}],)"
     R"("bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, )"
     R"("uri": "data:;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})"
     "\n"}};

struct Variant {
  std::string name;
  Change change;
  std::string only_for;  // extensions; all when empty
  std::string cause;     // what the message names, where the file must be refused
};

const std::string wordy = ".obj .mtl .stl .ply", json_kinds = ".json .gltf";

const std::vector<Variant> variants{
    {"CRLF", crlf},
    {"CR", replacing({{"\n", "\r"}})},
    {"CRLF converted twice", replacing({{"\n", "\r\r\n"}})},
    {"UTF-8 mark", between("\xEF\xBB\xBF", "")},
    {"marks of joined files", replacing({{"\n", "\n\xEF\xBB\xBF"}}), ".obj .mtl"},
    {"UTF-16 LE with CRLF", [](const std::string& text) { return utf16(crlf(text), false); }},
    {"UTF-16 BE", [](const std::string& text) { return utf16(text, true); }},
    {"UTF-16 LE without a mark", [](const std::string& text) { return utf16(text, false).substr(2); }, "",
     "byte-order mark"},
    {"UTF-16 BE without a mark", [](const std::string& text) { return utf16(text, true).substr(2); }, "",
     "byte-order mark"},
    {"UTF-32", [](const std::string& text) { return utf32(text, false); }},
    {"Latin-1", latin1, ".stl"},
    {"Latin-1", latin1, ".json", "save the file as UTF-8"},
    {"tabs", replacing({{" ", "\t"}})},
    {"more blanks", replacing({{" ", "   "}})},
    {"indented", replacing({{"\n", "\n  "}})},
    {"trailing blanks", replacing({{"\n", " \t\n"}})},
    {"blank lines around", between("\n \n", "\n\n \n")},
    {"blank lines between rows", replacing({{"\n", "\n\n"}})},
    {"no final line end", [](const std::string& text) { return text.substr(0, text.size() - 1); }},
    {"DOS end of file", between("", "\x1A")},
    {"zeros at the end", between("", std::string(3, '\0'))},
    {"upper case", upper_case, wordy},
    {"a title", between("Part 7 of the bridge\n", ""), ".obj .mtl"},
    {"comments after statements", replacing({{"\n", " # 2 3\n"}}), ".obj .mtl"},
    {"comments against numbers", replacing({{"0\n", "0#note\n"}, {"1\n", "1#note\n"}}), ".obj .mtl"},
    {"continued lines", replacing({{" 5.000", " \\\n5.000"}}), ".obj"},
    {"exponents", replacing({{"1.500", "15E-1"}, {"5.000", "0.5e+001"}})},
    {"many digits", replacing({{"1.500", "1.50000000000000000000000"}})},
    {"too small for a double", replacing({{" 0 ", " 1e-999 "}}), wordy},
    {"plus signs", replacing({{"1.500", "+1.5"}}), wordy},
    {"Fortran exponents", replacing({{"1.500", "15D-1"}, {"5.000", "5d+00"}}), wordy},
    {"bare points", replacing({{"0.500", ".5"}, {"5.000", "5."}}), wordy},
    {"decimal commas", replacing({{"1.500", "1,500"}, {"0.500", "0,500"}}), wordy},
    {"integers with a point", replacing({{": 0,", ": 0.0,"}, {": 3,", ": 3e0,"}}), ".gltf"},
    {"a data URI in upper case", replacing({{"data:;base64", "DATA:;BASE64"}}), ".gltf"},
    {"commas in place of blanks", replacing({{" 0.500 ", " 0.500,0,"}}), wordy, "expected a number"},
    {"plus signs", replacing({{"1.500", "+1.5"}}), json_kinds, "write numbers as in"},
    {"bare points", replacing({{"0.500", ".5"}}), json_kinds, "write numbers as in"},
    {"decimal commas", replacing({{"5.000, ", "5,000, "}, {": 3,", ": 3,0,"}}), json_kinds, "not a comma"},
    {"a trailing comma", replacing({{"}]}\n", "},]}\n"}}), json_kinds, "remove the comma"},
    {"single quotation marks", replacing({{"\"", "'"}}), json_kinds, "straight double"},
    {"curly quotation marks", replacing({{"\"", "\xE2\x80\x9C"}}), json_kinds, "straight double"},
    {"no-break spaces", replacing({{": ", ":\xC2\xA0"}}), json_kinds, "no-break space"},
    {"a Windows path", replacing({{"\xC3\x85", "C:\\models"}}), json_kinds, "write a path with /"},
    {"True", replacing({{"1.500", "True"}}), json_kinds, "lower case"},
    {"a key in upper case", replacing({{"radius", "Radius"}}), ".json", "did you mean \"radius\""}};

std::string describe(const Scene& scene) {
  std::string text;
  const auto add = [&](auto v) { text += concat(v.x, ' ', v.y, ' ', v.z, '\n'); };
  for (const Mesh& mesh : scene.meshes) {
    std::ranges::for_each(mesh.positions, add);
    std::ranges::for_each(mesh.normals, add);
    for (const auto& [u, v] : mesh.uvs[0]) text += concat(u, ' ', v, '\n');
    for (const auto& [a, b, c] : mesh.triangles) text += concat(a, ' ', b, ' ', c, '\n');
  }
  for (const Instance& instance : scene.instances) add(instance.transform.origin);
  for (const auto& sphere : scene.spheres) add(sphere.center * sphere.radius);
  for (const Material& material : scene.materials) {
    add(material.color);
    add(material.emission);
    const TextureUse& use = material.texture(TextureSlot::color);
    text += concat(material.name, ' ', use.texture, ' ', use.uv_transform[0], ' ', int(use.wrap_u), '\n');
  }
  return text;
}

// The scene and the warnings, or the error.
std::string outcome(const std::string& name, const std::string& content) {
  const TempFolder folder;
  for (const auto& [other, text] : samples) folder.write(other, other == name ? content : text);
  folder.write("\xC3\x85.tga", tga_image({1, 2, 3, 255}));
  std::string warnings;
  const LoadOptions options{.warn = [&](const std::string& message) { warnings += "warning: " + message; }};
  try {
    const Scene scene = load_scene(folder / (name == "a.mtl" ? "a.obj" : name), options).scene;
    return describe(scene) + warnings;
  } catch (const Error& error) {
    return concat("exit ", int(exit_code_of(error.kind())), ": ", error.what());
  }
}

}  // namespace

TEST_CASE("Models and scenes as people save them give the clean file's result or name the cause") {
  for (const auto& [name, text] : samples) {
    const std::string clean = outcome(name, text);
    REQUIRE_FALSE((contains(clean, "exit") || contains(clean, "warning")));
    for (const Variant& variant : variants) {
      if (!variant.only_for.empty() && !contains(variant.only_for, name.substr(1))) continue;
      const std::string changed = variant.change(text), result = outcome(name, changed);
      INFO(name + ": " + variant.name + ": " + result);
      REQUIRE(changed != text);
      const bool is_refused = result.starts_with("exit 3") && contains(result, name) && contains(result, variant.cause);
      CHECK((variant.cause.empty() ? result == clean : is_refused));
    }
  }
}

TEST_CASE("An error's line is right whatever the encoding and the line ends") {
  CHECK(contains(outcome("a.json", utf16("{\r\r\"objects\": x}", false)), "line 3, column 12"));
  CHECK(contains(outcome("a.obj", utf16("v 0 0 0\r\n\r\nv 0 x 0\r\n", true)), "a.obj:3:"));
}
