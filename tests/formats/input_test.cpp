#include "formats/input.h"

#include "formats/file_format.h"
#include "formats/gltf_support.h"
#include "formats/images/environment_map.h"
#include "formats/particles/reader_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("gzip is read whole or refused by its cause") {
  const TempFolder folder;
  const std::string text(200'000, 'a'), packed = gzipped(text);
  CHECK((read_input(folder.write("a", packed + gzipped("b") + std::string(9, '\0'))) == text + "b"));
  const auto refusal = [&](const std::string& bytes, uint64_t limit = most_piped_bytes) {
    return error_message(ExitCode::input, [&] { read_input(folder.write("a", bytes), limit); });
  };
  for (size_t size = 3; size < packed.size(); size += 7) CHECK(contains(refusal(packed.substr(0, size)), "cut off"));
  CHECK(contains(refusal(packed.substr(0, packed.size() - 4) + "size"), "damaged"));
  CHECK(contains(refusal(packed, text.size() - 1), "limit"));
  CHECK(contains(refusal(gzipped(std::string(32 << 20, 'a'))), "limit"));
}

TEST_CASE("Models with their linked files and maps may all be gzipped") {
  const TempFolder folder;
  const auto read = [&](const std::string& name, const std::string& content) {
    const std::filesystem::path path = folder.write(name, gzipped(content));
    return format_of(path, nullptr).open_model(path, {}, {})->read(0).value();
  };
  folder.write("a.mtl.gz", gzipped("newmtl a\nmap_Kd a.tga\n"));
  folder.write("a.tga.gz", gzipped(tga_image({1, 2, 3, 255})));
  CHECK(read("a.OBJ.gz", "mtllib a.mtl\nusemtl a\nv 0 0 0\nf 1 1 1\n").textures.size() == 1);
  for (const char* format : {"gltf/a.glb", "gltf/a.gltf", "ply/ascii.ply"}) {
    const std::string content = read_file(source_path("tools/src/fuzz/seeds") / format);
    CHECK(triangle_count(read("nameless", content)) > 0);
  }
  CHECK(triangle_count(read("a.stl.gz", std::string(80, ' ') + bytes_of({1}) + std::string(50, '\0'))) == 1);
  const std::string map = "#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x81";
  CHECK(read_environment_map(folder.write("a.hdr.gz", gzipped(map))).color(0) == Color::all(1));
}

TEST_CASE("A known format that is not read is named, with what to do") {
  const TempFolder folder;
  const std::string points = "1 2 3\n4 5 6\n";
  const std::string cases[][4] = {{"a.usd", "{}", "USD", "glTF"},
                                  {"misnamed.obj", "BLENDER-v300", "Blender", "glTF"},
                                  {"a.USDZ", "PK\3\4", "USD", "glTF"},
                                  {"download", "PK\3\4", "zip", "unpack"},
                                  {"a.x3d", "<?xml version", "X3D", "glTF"},
                                  {"a.vtk.gz", gzipped("title\n"), "VTK", "PLY"},
                                  {"run.tpr", points, "GROMACS", "gmx"},
                                  {"a.las", points, "LAS", "PLY"},
                                  {"a.glb", "version https://git-lfs.github.com/spec/v1\n", "LFS", "git lfs pull"},
                                  {"sky.hdr", "#?RADIANCE\n", "Radiance", "--env"}};
  for (const auto& [name, content, format, advice] : cases) {
    const std::filesystem::path path = folder.write(name, content);
    const std::string message = error_message(ExitCode::input, [&] { format_of(path, nullptr); });
    INFO(message);
    CHECK((contains(message, format) && contains(message, advice)));
  }
  CHECK(format_of(folder.write("points.data", points), nullptr).name == "xyz");
  CHECK(format_of(folder.write("poscar-points", points), nullptr).name == "xyz");
}
