#include "formats/tangents.h"

#include "formats/model.h"
#include "formats/model_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

// Two triangles in the plane z = 0 that share the edge along +Y, with the map upright.
static Mesh kite() {
  return {.positions = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 1, 0}},
          .normals = std::vector<Vec3f>(4, {0, 0, 1}),
          .uvs = {{{{0, 0}, {0, -1}, {1, 0}, {-1, -1}}, {}}},
          .triangles = {{0, 2, 1}, {0, 1, 3}}};
}

static Mesh with_tangents(Mesh mesh, TextureUse map = {}) {
  Scene scene = scene_of(std::move(mesh), UpAxis::y);
  scene.textures = {{1, 1, {128, 128, 255, 255}}};
  map.texture = 0;
  scene.materials[0].texture(TextureSlot::normal) = map;
  add_missing_tangents(scene);
  REQUIRE(is_valid(scene));
  return scene.meshes[0];
}

static bool has_tangent(const Mesh& mesh, int face, Vec3 direction, float sign) {
  const auto [x, y, z, w] = mesh.tangents.at(mesh.triangles[face][0]);
  return is_near({x, y, z}, normalize(direction)) && w == sign;
}

TEST_CASE("Tangents follow the map's transform and lie across the normal") {
  Mesh mesh = kite();
  CHECK(has_tangent(with_tangents(mesh), 0, {1, 0, 0}, 1));
  CHECK(with_tangents(mesh).positions.size() == 4);
  CHECK(has_tangent(with_tangents(mesh, {.uv_transform = {-1, 0, 0, 0, 1, 0}}), 0, {-1, 0, 0}, -1));
  mesh.normals[0] = {0.6F, 0, 0.8F};
  CHECK(has_tangent(with_tangents(mesh), 0, {0.8, 0, -0.6}, 1));
  mesh.normals.clear();
  CHECK(has_tangent(with_tangents(mesh, {.uv_transform = {0, 1, 0, -1, 0, 0}}), 0, {0, -1, 0}, 1));
}

TEST_CASE("Tangents are averaged by angle whether or not the file shares vertices") {
  Mesh mesh = kite();
  mesh.uvs[0][3] = {-1, -2};
  const Vec3 expected = Vec3{1, 0, 0} * 90 + normalize(Vec3{1, 1, 0}) * 45;
  CHECK(has_tangent(with_tangents(mesh), 1, expected, 1));
  mesh.positions.push_back(mesh.positions[0]);
  mesh.normals.push_back(mesh.normals[0]);
  mesh.uvs[0].push_back(mesh.uvs[0][0]);
  mesh.triangles[1][0] = 4;
  CHECK(has_tangent(with_tangents(mesh), 1, expected, 1));
}

TEST_CASE("Tangents part at a mirror seam and pass to triangles that cover none of the map") {
  Mesh mesh = kite();
  mesh.uvs[0][3] = {1, -1};
  const Mesh mirrored = with_tangents(mesh);
  CHECK(mirrored.positions.size() == 6);
  CHECK(has_tangent(mirrored, 0, {1, 0, 0}, 1));
  CHECK(has_tangent(mirrored, 1, {-1, 0, 0}, -1));
  mesh.uvs[0][3] = mesh.uvs[0][1];
  CHECK(has_tangent(with_tangents(mesh), 1, {1, 0, 0}, 1));
}

TEST_CASE("A mesh's own tangents are kept") {
  Mesh mesh = kite();
  mesh.tangents.assign(4, {0, 1, 0, -1});
  CHECK(with_tangents(mesh).tangents == mesh.tangents);
}
