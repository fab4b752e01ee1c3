#include "pack/shapes/meshes.h"

#include "accel/record_values.h"

namespace raykiln {
namespace {

// The inverse of unpack_direction in shapes/triangle_corners.cl.
uint32_t pack_direction(Vec3f direction) {
  const Vec3f size = abs(direction);
  const Vec3f p = direction / (size.x + size.y + size.z);
  if (!is_finite(p)) return 0;
  const auto code = [&](float own, float other) {
    const float folded = p.z < 0 ? std::copysign(1 - std::abs(other), own) : own;
    return uint32_t(folded * 32767 + 32768.5f);
  };
  return code(p.x, p.y) | code(p.y, p.x) << 16;
}

uint32_t pack_fractions(float low, float high) {
  const auto code = [](float value) { return value > 0 ? uint32_t(std::lround(std::min(value, 1.0f) * 65535)) : 0; };
  return code(low) | code(high) << 16;
}

VertexAttributeRecord pack_attributes(const Mesh& mesh, size_t vertex) {
  const auto value = [&]<class Value>(const std::vector<Value>& values) {
    return values.empty() ? Value{} : values[vertex];
  };
  const auto first = value(mesh.uvs[0]), second = value(mesh.uvs[1]);
  const auto color = value(mesh.colors), tangent = value(mesh.tangents);
  const uint32_t tangent_code = pack_direction({tangent[0], tangent[1], tangent[2]});
  return {.uvs = {first[0], first[1], second[0], second[1]},
          .red_green = pack_fractions(color[0], color[1]),
          .blue_alpha = pack_fractions(color[2], color[3]),
          .tangent = tangent_code,
          .bitangent_sign = tangent_code != 0 ? std::copysign(1.0f, tangent[3]) : 0};
}

// A material that replaces the mesh's own replaces its vertex colours too, unless it has them for a texture.
bool uses_colors(const Mesh& mesh, const Instance& placement, const MaterialRecord& material) {
  const bool reads_them = (material.flags & MATERIAL_NO_VERTEX_COLORS) != 0;
  return !mesh.colors.empty() && (placement.material == mesh.material || reads_them);
}

void pack_group(const MeshGroup& group, const std::vector<Material>& materials, PackedWorld& packed) {
  const Mesh& mesh = group.mesh;
  const auto first_vertex = uint32_t(packed.vertices.size());
  for (size_t i = 0; i < mesh.positions.size(); i++) {
    const Vec3f position = mesh.positions[i];
    packed.vertices.push_back(
        {{position.x, position.y, position.z}, mesh.normals.empty() ? 0 : pack_direction(mesh.normals[i])});
  }
  for (const auto& [a, b, c] : mesh.triangles)
    packed.triangles.push_back({{first_vertex + a, first_vertex + b, first_vertex + c}, group.first_part});

  bool stores_attributes = false;
  for (const Instance& placement : group.placements) {
    const Transform t = group.in_world ? Transform{} : placement.transform;
    PartRecord& part = packed.parts.emplace_back();
    part.material = *placement.material;
    part.attribute_offset = uint32_t(packed.vertex_attributes.size()) - first_vertex;
    write_rows(t, part.to_world);
    if (t.determinant() < 0) part.flags |= PART_IS_MIRRORED;
    const bool has_colors = uses_colors(mesh, placement, packed.materials[part.material]);
    if (has_colors) part.flags |= PART_HAS_COLORS;
    if (has_colors || materials[part.material].needs_uvs()) part.flags |= PART_HAS_ATTRIBUTES, stores_attributes = true;
  }
  for (size_t i = 0; stores_attributes && i < mesh.positions.size(); i++)
    packed.vertex_attributes.push_back(pack_attributes(mesh, i));
}

}  // namespace

void pack_meshes(const std::vector<MeshGroup>& groups, const std::vector<Material>& materials, PackedWorld& packed) {
  size_t vertices = 0, triangles = 0;
  for (const MeshGroup& group : groups)
    vertices += group.mesh.positions.size(), triangles += group.mesh.triangles.size();
  packed.vertices.reserve(vertices);
  packed.triangles.reserve(triangles);
  for (const MeshGroup& group : groups) pack_group(group, materials, packed);
}

}  // namespace raykiln
