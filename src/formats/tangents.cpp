#include "formats/tangents.h"

#include <algorithm>
#include <tuple>

namespace raykiln {
namespace {

Vec3 unit_or_zero(Vec3 vector) { return is_finite(normalize(vector)) ? normalize(vector) : Vec3{}; }
Vec3 unit_across(Vec3 normal, Vec3 vector) { return unit_or_zero(vector - normal * dot(normal, vector)); }

// Corners are numbered three to a triangle.
size_t next_corner(size_t corner) { return corner - corner % 3 + (corner + 1) % 3; }

class TangentBuilder {
 public:
  TangentBuilder(Mesh& mesh, const TextureUse& map) : mesh_(mesh), map_(map), corners_(3 * mesh.triangles.size()) {}

  void build() {
    for (size_t corner = 0; corner < corners_.size(); corner += 3) measure_triangle(corner);
    weld();
    join_across_edges();
    for (size_t corner = 0; corner < corners_.size(); corner++) add_to_fan(corner);
    adopt_corners_without_area();
    write_tangents();
  }

 private:
  // A fan is the triangles round a point that touch along edges and have the same handedness. It has one tangent.
  struct Corner {
    Vec3f along_u;         // of its triangle
    float handedness = 0;  // likewise; 0 if it covers none of the map
    uint32_t point = 0;    // the same for corners that agree in position, normal and texture coordinates
    size_t parent = 0;     // leads to the corner that stands for its fan
    Vec3f fan_sum;         // in that corner
  };

  uint32_t& vertex(size_t corner) const { return mesh_.triangles[corner / 3][corner % 3]; }
  Vec3 edge(size_t from, size_t to) const {
    return mesh_.positions[vertex(to)].as<double>() - mesh_.positions[vertex(from)].as<double>();
  }
  Vec3 normal(size_t corner) const {
    if (!mesh_.normals.empty()) return mesh_.normals[vertex(corner)].as<double>();
    const size_t first = corner - corner % 3;
    return unit_or_zero(cross(edge(first, first + 1), edge(first, first + 2)));
  }
  // In x and y. A normal map's y points up, against a Mesh's v.
  Vec3 map_edge(size_t from, size_t to) const {
    const auto &a = mesh_.uvs[map_.uv_set][vertex(from)], &b = mesh_.uvs[map_.uv_set][vertex(to)];
    const double u = double(b[0]) - a[0], v = double(b[1]) - a[1];
    const auto& t = map_.uv_transform;
    return {t[0] * u + t[1] * v, -(t[3] * u + t[4] * v), 0};
  }

  void measure_triangle(size_t first) {
    const Vec3 a = map_edge(first, first + 1), b = map_edge(first, first + 2);
    const double area = cross(a, b).z;
    const Vec3 along_u = unit_or_zero((edge(first, first + 1) * b.y - edge(first, first + 2) * a.y) / area);
    const float handedness = along_u == Vec3{} ? 0 : float(std::copysign(1, area));
    for (size_t corner = first; corner < first + 3; corner++)
      corners_[corner] = {.along_u = along_u.as<float>(), .handedness = handedness, .parent = corner};
  }

  // The result must not depend on which vertices the file happens to share.
  void weld() {
    std::vector<std::pair<std::array<float, 8>, size_t>> sorted(corners_.size());
    for (size_t corner = 0; corner < corners_.size(); corner++) {
      const Vec3f p = mesh_.positions[vertex(corner)], n = normal(corner).as<float>();
      const auto [u, v] = mesh_.uvs[map_.uv_set][vertex(corner)];
      sorted[corner] = {{p.x, p.y, p.z, n.x, n.y, n.z, u, v}, corner};
    }
    std::sort(sorted.begin(), sorted.end());
    for (size_t i = 0; i < sorted.size(); i++) {
      if (i == 0 || sorted[i].first != sorted[i - 1].first) point_count_++;
      corners_[sorted[i].second].point = point_count_ - 1;
    }
  }

  size_t fan_of(size_t corner) {
    while (corners_[corner].parent != corner)
      corner = corners_[corner].parent = corners_[corners_[corner].parent].parent;
    return corner;
  }

  // Neighbours run along their common edge in opposite directions.
  void join_across_edges() {
    std::vector<std::pair<std::tuple<uint32_t, uint32_t, float>, size_t>> edges;
    for (size_t corner = 0; corner < corners_.size(); corner++)
      if (const Corner& from = corners_[corner]; from.handedness != 0)
        edges.push_back({{from.point, corners_[next_corner(corner)].point, from.handedness}, corner});
    std::sort(edges.begin(), edges.end());
    for (const auto& [key, corner] : edges) {
      const auto [from, to, handedness] = key;
      const std::pair reverse{std::tuple{to, from, handedness}, size_t(0)};
      const auto other = std::lower_bound(edges.begin(), edges.end(), reverse);
      if (other == edges.end() || other->first != reverse.first) continue;
      const size_t fan = fan_of(next_corner(other->second));
      corners_[fan_of(corner)].parent = fan;
    }
  }

  // Weighted by the corner's angle, so that it does not matter how finely a face is cut.
  void add_to_fan(size_t corner) {
    const Vec3 up = normal(corner);
    const size_t next = next_corner(corner), previous = next_corner(next);
    const double cosine = dot(unit_across(up, edge(corner, next)), unit_across(up, edge(corner, previous)));
    const Vec3 tangent = unit_across(up, corners_[corner].along_u.as<double>());
    corners_[fan_of(corner)].fan_sum += (tangent * std::acos(std::clamp(cosine, -1.0, 1.0))).as<float>();
  }

  void adopt_corners_without_area() {
    std::vector<size_t> fan_at(point_count_, none);
    for (size_t corner = 0; corner < corners_.size(); corner++)
      if (corners_[corner].handedness != 0) fan_at[corners_[corner].point] = fan_of(corner);
    for (size_t corner = 0; corner < corners_.size(); corner++) {
      if (corners_[corner].handedness != 0) continue;
      size_t& fan = fan_at[corners_[corner].point];
      if (fan == none) fan = corner;
      corners_[corner].parent = fan;
    }
  }

  uint32_t copy_of(uint32_t source) {
    const auto copy = [&](auto&... lists) { ((lists.empty() ? void() : lists.push_back(lists[source])), ...); };
    copy(mesh_.positions, mesh_.normals, mesh_.tangents, mesh_.uvs[0], mesh_.uvs[1], mesh_.colors);
    return uint32_t(mesh_.positions.size() - 1);
  }

  // The first fan that comes to a vertex keeps it, and each other one gets a copy.
  void write_tangents() {
    std::vector<std::tuple<uint32_t, size_t, size_t>> uses(corners_.size());
    for (size_t corner = 0; corner < corners_.size(); corner++) uses[corner] = {vertex(corner), fan_of(corner), corner};
    std::sort(uses.begin(), uses.end());
    mesh_.tangents.resize(mesh_.positions.size());
    size_t last_source = none, last_fan = none;
    uint32_t target = 0;
    for (const auto& [source, fan, corner] : uses) {
      if (source != last_source || fan != last_fan) {
        target = source == last_source ? copy_of(source) : source;
        const Vec3f tangent = unit_or_zero(corners_[fan].fan_sum.as<double>()).as<float>();
        mesh_.tangents[target] = {tangent.x, tangent.y, tangent.z, corners_[fan].handedness};
      }
      last_source = source, last_fan = fan;
      vertex(corner) = target;
    }
  }

  static constexpr size_t none = SIZE_MAX;

  Mesh& mesh_;
  const TextureUse& map_;
  std::vector<Corner> corners_;
  uint32_t point_count_ = 0;
};

// The texture whose axes the tangents follow. It may be none.
const TextureUse& directed_map(const Material& material) {
  for (const TextureSlot slot : {TextureSlot::normal, TextureSlot::clearcoat_normal})
    if (material.texture(slot).texture >= 0) return material.texture(slot);
  return material.texture(TextureSlot::anisotropy_direction);
}

bool keeps_axes(const std::array<float, 6>& t) { return t[0] > 0 && t[1] == 0 && t[3] == 0 && t[4] > 0; }

}  // namespace

void add_missing_tangents(Scene& scene) {
  for (Mesh& mesh : scene.meshes) {
    const Material& material = scene.materials[mesh.material];
    const TextureUse& map = directed_map(material);
    if ((map.texture < 0 && material.anisotropy == 0) || !mesh.tangents.empty() || mesh.uvs[map.uv_set].empty())
      continue;
    // The kernels find a flat triangle's own tangent, which saves giving each three vertices.
    if (mesh.normals.empty() && keeps_axes(map.uv_transform)) continue;
    TangentBuilder(mesh, map).build();
  }
}

}  // namespace raykiln
