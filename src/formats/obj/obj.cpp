#include "formats/obj/obj.h"

#include <span>
#include <unordered_map>

#include "formats/model.h"
#include "formats/obj/mtl.h"
#include "formats/obj/obj_statements.h"
#include "formats/polygon.h"
#include "formats/tangents.h"
#include "formats/wires.h"

namespace raykiln {
namespace {

// Calls visit(face, corners, indices of their positions).
template <class Visit>
void for_each_face(const ObjSurface& surface, const Visit& visit) {
  std::span<const ObjCorner> rest = surface.corners;
  std::vector<uint32_t> outline;
  for (const ObjFace& face : surface.faces) {
    const auto corners = rest.first(face.corner_count);
    rest = rest.subspan(face.corner_count);
    outline.clear();
    for (const ObjCorner& corner : corners) outline.push_back(corner.position);
    visit(face, corners, outline);
  }
}

// Gives a normal to each corner that lacks one, except in surfaces that are flat throughout. The faces of a smoothing
// group share the normal at a position, weighted by area, whatever their materials.
void complete_normals(ObjFile& obj) {
  std::unordered_map<uint64_t, uint32_t> shared_normals;  // by smoothing group and position
  for (ObjSurface& surface : obj.surfaces) {
    const auto without_normal = size_t(std::ranges::count(surface.corners, ObjCorner::none, &ObjCorner::normal));
    const bool smoothed = std::ranges::any_of(surface.faces, [](ObjFace face) { return face.smoothing_group != 0; });
    if (without_normal == 0 || (without_normal == surface.corners.size() && !smoothed)) continue;
    auto corner = surface.corners.begin();
    for_each_face(surface, [&](ObjFace face, auto /*corners*/, std::span<const uint32_t> outline) {
      const Vec3f area = area_vector(obj.positions, outline).as<float>();
      for (const uint32_t position : outline) {
        uint32_t& normal = corner++->normal;
        if (normal != ObjCorner::none) continue;
        normal = uint32_t(obj.normals.size());
        if (face.smoothing_group != 0)
          normal = shared_normals.try_emplace(uint64_t(face.smoothing_group) << 32 | position, normal).first->second;
        if (normal == obj.normals.size()) obj.normals.emplace_back();
        obj.normals[normal] += area;
      }
    });
  }
}

struct CornerHash {
  size_t operator()(ObjCorner corner) const noexcept {
    return corner.position +
           size_t(1000003) * (corner.uv - corner.position + size_t(1009) * (corner.normal - corner.position));
  }
};

// A vertex for each distinct combination of position, texture coordinate and normal.
Mesh make_mesh(const ObjFile& obj, const ObjSurface& surface) {
  const bool has_uvs = std::ranges::any_of(surface.corners, [](ObjCorner c) { return c.uv != ObjCorner::none; });
  Mesh mesh;
  std::unordered_map<ObjCorner, uint32_t, CornerHash> vertices(surface.faces.size());
  const auto vertex_of = [&](ObjCorner corner) {
    const auto [entry, is_new] = vertices.try_emplace(corner, uint32_t(mesh.positions.size()));
    if (is_new) {
      mesh.positions.push_back(obj.positions[corner.position]);
      if (!obj.colors.empty()) mesh.colors.push_back(obj.colors[corner.position]);
      if (corner.normal != ObjCorner::none) mesh.normals.push_back(obj.normals[corner.normal]);
      if (has_uvs) mesh.uvs[0].push_back(corner.uv == ObjCorner::none ? uv_from_bottom_left(0, 0) : obj.uvs[corner.uv]);
    }
    return entry->second;
  };
  mesh.triangles.reserve(surface.corners.size() - 2 * surface.faces.size());
  for_each_face(surface, [&](ObjFace, std::span<const ObjCorner> corners, std::span<const uint32_t> outline) {
    const size_t first = mesh.triangles.size();
    triangulate(obj.positions, outline, mesh.triangles);
    for (auto& triangle : std::span(mesh.triangles).subspan(first))
      for (uint32_t& place : triangle) place = vertex_of(corners[place]);
  });
  return mesh;
}

Wires wires_of(const ObjFile& obj, const ObjSurface& surface) {
  Wires wires;
  std::unordered_map<uint32_t, uint32_t> vertices;
  const auto vertex_of = [&](uint32_t position) {
    const auto [entry, is_new] = vertices.try_emplace(position, uint32_t(vertices.size()));
    if (is_new) wires.vertices.positions.push_back(obj.positions[position]);
    if (is_new && !obj.colors.empty()) wires.vertices.colors.push_back(obj.colors[position]);
    return entry->second;
  };
  for (const uint32_t point : surface.points) wires.points.push_back(vertex_of(point));
  for (const auto& [from, to] : surface.lines) wires.lines.push_back({vertex_of(from), vertex_of(to)});
  return wires;
}

// One surface without a material, whose faces then share their vertices.
void forget_materials(ObjFile& obj) {
  ObjSurface& whole = obj.surfaces[0];
  for (const ObjSurface& surface : std::span(obj.surfaces).subspan(1)) {
    whole.faces.insert(whole.faces.end(), surface.faces.begin(), surface.faces.end());
    whole.corners.insert(whole.corners.end(), surface.corners.begin(), surface.corners.end());
    whole.points.insert(whole.points.end(), surface.points.begin(), surface.points.end());
    whole.lines.insert(whole.lines.end(), surface.lines.begin(), surface.lines.end());
  }
  whole.material.clear();
  obj.surfaces.resize(1);
  obj.library_lines.clear();
}

void forget_smoothing_groups(ObjFile& obj) {
  for (ObjSurface& surface : obj.surfaces)
    for (ObjFace& face : surface.faces) face.smoothing_group = 0;
}

}  // namespace

bool looks_like_obj(const FileHead& head) {
  return std::ranges::any_of(head.rows, [](const FileHead::Row& row) { return trim(row.text).starts_with("v "); });
}

Scene read_obj(const std::filesystem::path& path, const ReadContext& context) {
  ObjFile obj = read_obj_statements(path, context.warn);
  if (context.skips_materials) forget_materials(obj);
  if (context.skips_smoothing) forget_smoothing_groups(obj);
  complete_normals(obj);
  Scene scene = read_obj_materials(path, obj, context);
  for (uint32_t i = 0; i < obj.surfaces.size(); i++) {
    const ObjSurface& surface = obj.surfaces[i];
    if (!surface.points.empty() || !surface.lines.empty())
      add_wires(scene, wires_of(obj, surface), translation(obj.origin), i);
    if (surface.faces.empty()) continue;
    Mesh mesh = make_mesh(obj, surface);
    mesh.material = i;
    add_at(scene, std::move(mesh), obj.origin);
  }
  size_wires(scene);
  add_missing_tangents(scene);
  return scene;
}

}  // namespace raykiln
