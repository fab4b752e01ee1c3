#include "formats/ply/ply.h"

#include "formats/model_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static const std::string three_vertices = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
static const std::string faces = "element face 1\nproperty list uchar int vertex_indices\n";
static const std::string rgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
static const std::string three_rows = "0 0 0\n2 0 0\n0 1 0\n";

static std::string ply(const std::string& elements, const std::string& body, const std::string& format = "ascii") {
  return "ply\nformat " + format + " 1.0\n" + elements + "end_header\n" + body;
}

static std::string binary_body(float first, std::endian order = std::endian::little) {
  return bytes_of<float>({first, 0, 0, 2, 0, 0, 0, 1, 0}, order) + "\3" + bytes_of<int>({0, 1, 2}, order);
}

TEST_CASE("PLY: a binary body may begin with a line feed after any line ending") {
  const std::string ending = GENERATE("\n", "\r\n", "\r");
  const std::endian order = GENERATE(std::endian::little, std::endian::big);
  const std::string header =
      ply(three_vertices + faces, "", order == std::endian::big ? "binary_big_endian" : "binary_little_endian");
  const auto first = std::bit_cast<float>(0x0A00000A);
  const Scene scene = ModelFile(read_ply, "a.ply").read(replace_all(header, "\n", ending) + binary_body(first, order));
  CHECK(scene.meshes.at(0).positions == std::vector<Vec3f>{{first, 0, 0}, {2, 0, 0}, {0, 1, 0}});
  CHECK(facing_areas(scene.meshes[0]) == std::array{1.0, 0.0});
}

TEST_CASE("PLY: vertices have normals and texture coordinates and sRGB colours") {
  const std::string more =
      "property float nx\nproperty float ny\nproperty float nz\nproperty float s\nproperty float t\n";
  const std::string body = replace_all(three_rows, "\n", " 0 0 2 0.5 0.25 128 0 255\n") + "3 0 1 2\n";
  const Scene scene = ModelFile(read_ply, "a.ply").read(ply(three_vertices + more + rgb + faces, body));
  const Mesh& mesh = scene.meshes.at(0);
  CHECK(mesh.normals.at(2) == Vec3f{0, 0, 1});
  CHECK(mesh.uvs[0].at(2) == std::array{0.5F, 0.75F});
  CHECK(mesh.colors.at(2) == std::array<float, 4>{float(srgb_to_linear(128 / 255.0)), 0, 1, 1});
  CHECK(scene.materials.at(0).color == Color::all(1));
}

TEST_CASE("PLY: faces bring colours and a texture") {
  ModelFile file(read_ply, "a.ply");
  file.folder.write("skin.tga", tga_image({1, 2, 3, 255}));
  const std::string elements = "comment TextureFile skin.tga\n" + three_vertices + replace_all(faces, "1", "2") + rgb +
                               "property list uchar float texcoord\n";
  const Scene scene = file.read(ply(elements, three_rows + "3 0 1 2 255 0 0 6 0 0 1 0 0 1\n3 2 1 0 0 255 0 0\n"));
  REQUIRE(is_valid(scene));
  const Mesh& mesh = scene.meshes.at(0);
  CHECK(mesh.colors.at(mesh.triangles.at(0)[0]) == std::array<float, 4>{1, 0, 0, 1});
  CHECK(mesh.colors.at(mesh.triangles.at(1)[2]) == std::array<float, 4>{0, 1, 0, 1});
  CHECK(mesh.uvs[0].at(mesh.triangles[0][1]) == std::array<float, 2>{1, 1});
  CHECK(scene.materials[0].texture(TextureSlot::color).texture == 0);
}

TEST_CASE("PLY: elements come in any order and polygons may be concave") {
  const std::string edges = "element edge 1\nproperty list uchar short ends\n";
  const Scene scene = ModelFile(read_ply, "a.ply")
                          .read(ply(faces + edges + replace_all(three_vertices, "3", "4"),
                                    "4 0 1 2 3\n2 0 1\n0 0 0\n2 1 0\n0 2 0\n1 1 0\n"));
  CHECK(facing_areas(scene.meshes.at(0)) == std::array{1.0, 0.0});
}

TEST_CASE("PLY: triangle strips") {
  const std::string elements = replace_all(three_vertices, "3", "4") + replace_all(faces, "face", "tristrips");
  const Scene scene = ModelFile(read_ply, "a.ply").read(ply(elements, three_rows + "2 1 0\n8 0 1 2 3 -1 0 1 2\n"));
  CHECK(facing_areas(scene.meshes.at(0)) == std::array{3.0, 0.0});
}

TEST_CASE("PLY: broken files name the cause") {
  ModelFile file(read_ply, "a.ply");
  CHECK(contains(file.error(ply(three_vertices + faces, three_rows + "3 0 1 3\n")),
                 "a.ply:13: face 0: the vertex index 3 is out"));
  CHECK(contains(file.error(ply(three_vertices, three_rows)), "no faces"));
  CHECK(contains(file.error(ply(three_vertices + faces, binary_body(INFINITY), "binary_little_endian")), "not finite"));
  CHECK(contains(file.error(ply(replace_all(three_vertices, "3", "9000000000000000000") + faces, three_rows)),
                 "promises"));
  CHECK(contains(file.error(ply(replace_all(three_vertices, "float", "real") + faces, three_rows)),
                 "a.ply:4: expected a type"));
  for (const std::string& whole : {ply(three_vertices + faces, three_rows + "3 0 1 2"),
                                   ply(three_vertices + faces, binary_body(0), "binary_little_endian")})
    for (size_t size = 0; size < whole.size(); size++) CHECK(contains(file.error(whole.substr(0, size)), "a.ply"));
}

TEST_CASE("PLY: texnumber chooses each face's texture") {
  ModelFile file(read_ply, "a.ply");
  file.folder.write("red.tga", tga_image({255, 0, 0, 255}));
  file.folder.write("green.tga", tga_image({0, 255, 0, 255}));
  const std::string elements = "comment TextureFile red.tga\ncomment TextureFile green.tga\n" + three_vertices +
                               replace_all(faces, "1", "4") +
                               "property list uchar float texcoord\nproperty int texnumber\n";
  std::string body = three_rows;
  for (const int number : {1, 0, -1, 1}) body += concat("3 0 1 2 6 0 0 1 0 0 1 ", number, "\n");
  const Scene scene = file.read(ply(elements, body));
  REQUIRE(is_valid(scene));
  REQUIRE(scene.meshes.size() == 3);
  const auto texture_of = [&](int mesh) {
    return scene.materials.at(scene.meshes[mesh].material).texture(TextureSlot::color).texture;
  };
  CHECK(texture_of(0) < 0);
  CHECK(scene.textures.at(texture_of(1)).rgba[0] == 255);
  CHECK(scene.textures.at(texture_of(2)).rgba[1] == 255);
  CHECK(facing_areas(scene.meshes[2]) == std::array{2.0, 0.0});
  CHECK(file.warnings.empty());
}
