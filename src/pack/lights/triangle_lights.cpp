#include "pack/lights/triangle_lights.h"

namespace raykiln {
namespace {

// A rough mean of the emission texture over a triangle. Where it misses a bright spot, scattered rays still find it.
double texture_brightness(const Scene& scene, const TextureUse& use, const Mesh& mesh,
                          std::array<uint32_t, 3> triangle) {
  if (use.texture < 0 || mesh.uvs[use.uv_set].empty()) return 1;
  const Texture& texture = scene.textures[use.texture];
  const auto& uvs = mesh.uvs[use.uv_set];
  const auto& m = use.uv_transform;
  constexpr int steps = 6, count = steps * (steps + 1) / 2;
  double sum = 0;
  for (int i = 0; i < steps; i++) {
    for (int j = 0; i + j < steps; j++) {
      const Vec3 weights = Vec3{i + 1.0 / 3, j + 1.0 / 3, steps - i - j - 2.0 / 3} / steps;
      double u = 0, v = 0;
      for (int corner = 0; corner < 3; corner++)
        u += weights[corner] * uvs[triangle[corner]][0], v += weights[corner] * uvs[triangle[corner]][1];
      const size_t x = wrapped_texel(m[0] * u + m[1] * v + m[2], texture.width, use.wrap_u);
      const size_t y = wrapped_texel(m[3] * u + m[4] * v + m[5], texture.height, use.wrap_v);
      const uint8_t* texel = &texture.rgba[4 * (y * texture.width + x)];
      sum += square((texel[0] + texel[1] + texel[2]) / 765.0);  // near enough to sRGB's curve
    }
  }
  return sum / count;
}

}  // namespace

void add_triangle_lights(const Scene& scene, const std::vector<MeshGroup>& groups, std::vector<LocalLight>& lights,
                         PackedScene& packed) {
  for (const MeshGroup& group : groups) {
    PartRecord& part = packed.parts[group.first_part];
    const Material& material = scene.materials[part.material];
    if (!group.in_world || !material.emits() || material.type == MaterialType::unlit) continue;
    const Mesh& mesh = group.mesh;
    part.flags |= PART_HAS_LIGHTS;
    part.light_offset =
        uint32_t(packed.triangle_lights.size()) - (group.first_primitive - first_triangle(packed.frame));
    packed.triangle_lights.resize(packed.triangle_lights.size() + mesh.triangles.size(), NO_INDEX);

    const TextureUse& pattern = material.texture(TextureSlot::emission);
    for (uint32_t i = 0; i < mesh.triangles.size(); i++) {
      const auto corner = [&](int which) { return mesh.positions[mesh.triangles[i][which]].as<double>(); };
      const Vec3 edge_u = corner(1) - corner(0), edge_v = corner(2) - corner(0);
      const double area = length(cross(edge_u, edge_v)) / 2;
      const double radiance = mean(material.emission) * texture_brightness(scene, pattern, mesh, mesh.triangles[i]);
      if (!(area * radiance > 0)) continue;
      lights.push_back({.record = {.position = to_triple(corner(0)),
                                   .kind = LIGHT_TRIANGLE,
                                   .first = to_triple(edge_u),
                                   .size = material.double_sided ? 0.0f : 1.0f,
                                   .second = to_triple(edge_v),
                                   .spread = pattern.texture >= 0 || group.has_cutouts ? 1.0f : 0.0f,
                                   .emission = to_triple(material.emission),
                                   .primitive = group.first_primitive + i},
                        .center = corner(0) + (edge_u + edge_v) / 3,
                        .radius = std::max({length(edge_u), length(edge_v), length(edge_u - edge_v)}) / 2,
                        .intensity = radiance * area / (material.double_sided ? 2 : 4)});
    }
  }
}

uint32_t& triangle_light_entry(PackedScene& packed, uint32_t primitive) {
  const uint32_t triangle = primitive - first_triangle(packed.frame);
  return packed.triangle_lights[triangle + packed.parts[packed.triangles[triangle].part].light_offset];
}

}  // namespace raykiln
