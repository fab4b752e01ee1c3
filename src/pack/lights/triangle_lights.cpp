#include "pack/lights/triangle_lights.h"

#include "pack/lights/light_groups.h"

namespace raykiln {
namespace {

constexpr size_t most_single_triangles = 1 << 21;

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

bool is_sampled(const Material& material) { return material.emits() && material.type != MaterialType::unlit; }

// Averaged over directions, for a unit of area and of radiance.
double mean_projection(const Material& material) { return material.double_sided ? 0.5 : 0.25; }

struct TriangleShape {
  Vec3 corner, edge_u, edge_v;

  TriangleShape(const Mesh& mesh, uint32_t triangle)
      : corner(mesh.positions[mesh.triangles[triangle][0]].as<double>()),
        edge_u(mesh.positions[mesh.triangles[triangle][1]].as<double>() - corner),
        edge_v(mesh.positions[mesh.triangles[triangle][2]].as<double>() - corner) {}

  double area() const { return length(cross(edge_u, edge_v)) / 2; }
  Vec3 center() const { return corner + (edge_u + edge_v) / 3; }
  double radius() const { return std::max({length(edge_u), length(edge_v), length(edge_u - edge_v)}) / 2; }
};

void add_single_triangles(const Scene& scene, const MeshGroup& group, std::vector<LocalLight>& lights) {
  const Mesh& mesh = group.mesh;
  const Material& material = scene.materials[*group.placements[0].material];
  const TextureUse& pattern = material.texture(TextureSlot::emission);
  for (uint32_t i = 0; i < mesh.triangles.size(); i++) {
    const TriangleShape shape(mesh, i);
    const double radiance = mean(material.emission) * texture_brightness(scene, pattern, mesh, mesh.triangles[i]);
    if (!(shape.area() * radiance > 0)) continue;
    lights.push_back({.record = {.position = to_triple(shape.corner),
                                 .kind = LIGHT_TRIANGLE,
                                 .first = to_triple(shape.edge_u),
                                 .size = material.double_sided ? 0.0f : 1.0f,
                                 .second = to_triple(shape.edge_v),
                                 .spread = pattern.texture >= 0 || group.has_cutouts ? 1.0f : 0.0f,
                                 .emission = to_triple(material.emission),
                                 .primitive = group.first_primitive + i},
                      .center = shape.center(),
                      .radius = shape.radius(),
                      .intensity = radiance * shape.area() * mean_projection(material)});
  }
}

// The emission texture of the placements that emit, if they agree on one.
TextureUse shared_pattern(const Scene& scene, const MeshGroup& group) {
  const TextureUse* shared = nullptr;
  for (const Instance& placement : group.placements) {
    const Material& material = scene.materials[*placement.material];
    if (!is_sampled(material)) continue;
    const TextureUse& use = material.texture(TextureSlot::emission);
    if (shared != nullptr &&
        (use.texture != shared->texture || use.uv_set != shared->uv_set || use.uv_transform != shared->uv_transform))
      return {};
    shared = &use;
  }
  return shared != nullptr ? *shared : TextureUse{};
}

void add_triangle_groups(const Scene& scene, const MeshGroup& group, std::span<uint32_t> entries,
                         std::vector<LocalLight>& lights, PackedWorld& packed) {
  const Mesh& mesh = group.mesh;
  const TextureUse pattern = shared_pattern(scene, group);
  std::vector<Emitter> emitters;
  Vec3 facing;
  for (uint32_t i = 0; i < mesh.triangles.size(); i++) {
    const TriangleShape shape(mesh, i);
    const auto weight = float(shape.area() * texture_brightness(scene, pattern, mesh, mesh.triangles[i]));
    if (!(weight > 0)) continue;
    emitters.push_back(
        {shape.center().as<float>(), float(shape.radius()), weight, {group.first_primitive + i, NO_INDEX}});
    const Vec3 normal = normalize(cross(shape.edge_u, shape.edge_v));
    facing += normal * normal * double(weight);
  }
  const EmitterTree tree = add_emitter_tree(emitters, packed);
  for (uint32_t i = tree.first; i < tree.end; i++) entries[packed.emitters[i].id - group.first_primitive] = i;

  for (uint32_t i = 0; i < group.placements.size(); i++) {
    const Material& material = scene.materials[*group.placements[i].material];
    if (!is_sampled(material)) continue;
    add_light_group(tree,
                    {.group = PART_GROUP(packed.frame, group.first_part + i),
                     .to_world = group.in_world ? Transform{} : group.placements[i].transform,
                     .brightness = mean(material.emission) * mean_projection(material),
                     .facing = facing / tree.glow.intensity},
                    lights, packed);
  }
}

}  // namespace

void add_triangle_lights(const Scene& scene, const std::vector<MeshGroup>& groups, std::vector<LocalLight>& lights,
                         PackedWorld& packed) {
  size_t singles_left = most_single_triangles;
  for (const MeshGroup& group : groups) {
    const size_t first_entry = packed.triangle_lights.size(), count = group.mesh.triangles.size();
    bool emits = false;
    for (PartRecord& part : std::span(packed.parts).subspan(group.first_part, group.placements.size())) {
      if (!is_sampled(scene.materials[part.material])) continue;
      emits = true;
      part.flags |= PART_HAS_LIGHTS;
      part.light_offset = uint32_t(first_entry) - group.first_primitive;
    }
    if (!emits) continue;
    packed.triangle_lights.resize(first_entry + count, NO_INDEX);
    if (group.in_world && count <= singles_left) {
      singles_left -= count;
      add_single_triangles(scene, group, lights);
    } else {
      add_triangle_groups(scene, group, std::span(packed.triangle_lights).subspan(first_entry), lights, packed);
    }
  }
}

uint32_t& triangle_light_entry(PackedWorld& packed, uint32_t primitive) {
  const uint32_t triangle = INDEX_OF(TRIANGLE, primitive);
  return packed.triangle_lights[triangle + packed.parts[packed.triangles[triangle].part].light_offset];
}

}  // namespace raykiln
