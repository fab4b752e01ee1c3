#include "formats/pbrt/projection.h"

#include <utility>

#include "formats/model.h"

namespace raykiln::pbrt {
namespace {

void unshare_vertices(Mesh& mesh) {
  const auto unshare = [&](auto& values) {
    if (values.empty()) return;
    const auto shared = std::exchange(values, {});
    for (const auto& triangle : mesh.triangles)
      for (const uint32_t vertex : triangle) values.push_back(shared[vertex]);
  };
  unshare(mesh.positions), unshare(mesh.normals), unshare(mesh.uvs[0]), unshare(mesh.uvs[1]);
  for (uint32_t i = 0; i < mesh.triangles.size(); i++) mesh.triangles[i] = {3 * i, 3 * i + 1, 3 * i + 2};
}

std::array<float, 2> projected(Vec3 p, Projection::Kind kind) {
  using enum Projection::Kind;
  if (kind == planar) return uv_from_bottom_left(p.x, p.y);
  const double turns = std::atan2(p.y, p.x) / (2 * pi), from_pole = std::atan2(std::hypot(p.x, p.y), p.z);
  if (kind == spherical) return uv_from_bottom_left(from_pole / pi, turns - std::floor(turns));
  return uv_from_bottom_left(turns + 0.5, kind == cylindrical ? p.z : std::cos(from_pole));
}

}  // namespace

void project_uvs(Mesh& mesh, const Transform& to_world, const Projection& projection) {
  const bool has_seam = projection.kind != Projection::Kind::planar;
  if (has_seam) unshare_vertices(mesh);
  const Transform to_texture = projection.from_world * to_world;
  auto& uvs = mesh.uvs[1];
  for (const Vec3f position : mesh.positions)
    uvs.push_back(projected(to_texture.point(position.as<double>()), projection.kind));

  // A triangle that crosses the seam must not run back through the whole texture.
  const int around = projection.kind == Projection::Kind::spherical ? 1 : 0;
  for (size_t i = 0; has_seam && i < uvs.size(); i++)
    uvs[i][around] -= std::round(uvs[i][around] - uvs[i - i % 3][around]);
}

void add_default_uvs(Mesh& mesh) {
  unshare_vertices(mesh);
  for (size_t i = 0; i < mesh.positions.size(); i++)
    mesh.uvs[0].push_back(uv_from_bottom_left(i % 3 > 0 ? 1 : 0, i % 3 > 1 ? 1 : 0));
}

}  // namespace raykiln::pbrt
