#include "pack/lights/triangle_lights.h"

#include "pack/lights/glow_tree.h"
#include "pack/lights/light_groups.h"
#include "pack/lights/light_traits.h"

namespace raykiln {
namespace {

constexpr size_t most_single_triangles = 1 << 21;

// The emission texture on each triangle of a mesh.
class MeshGlow {
 public:
  MeshGlow(const Scene& scene, const Mesh& mesh, const TextureUse& use)
      : mesh_(mesh), uvs_(mesh.uvs[use.uv_set]), brightness_(scene.textures, uvs_.empty() ? TextureUse{} : use) {}

  bool varies() const { return brightness_.varies(); }

  void count(GlowBudget& budget) const {
    for (uint32_t i = 0; varies() && i < mesh_.triangles.size(); i++) budget.count(patch(i), brightness_);
  }

  // Only if it varies.
  GlowSurvey survey(uint32_t triangle, const GlowBudget& budget) const {
    return {patch(triangle), brightness_, budget.cells_across(patch(triangle), brightness_)};
  }

 private:
  GlowPatch patch(uint32_t triangle) const {
    const auto uv = [&](size_t corner) {
      const auto [u, v] = uvs_[mesh_.triangles[triangle][corner]];
      return Uv{u, v};
    };
    return {{uv(0), uv(1), uv(2)}, true};
  }

  const Mesh& mesh_;
  std::span<const std::array<float, 2>> uvs_;
  Brightness brightness_;
};

bool is_sampled(const Material& material) {
  return material.emits() && material.type != MaterialType::unlit && mean_projection(light_traits(material)) > 0;
}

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

void add_single_triangles(const Scene& scene, const MeshGroup& group, const GlowBudget& budget,
                          std::vector<LocalLight>& lights, PackedWorld& packed) {
  const Material& material = scene.materials[*group.placements[0].material];
  const MeshGlow glow(scene, group.mesh, material.texture(TextureSlot::emission));
  const uint32_t traits = light_traits(material);
  for (uint32_t i = 0; i < group.mesh.triangles.size(); i++) {
    const TriangleShape shape(group.mesh, i);
    double intensity = mean(material.emission) * shape.area() * mean_projection(traits);
    uint32_t tree = 0;
    if (glow.varies()) {
      const GlowSurvey survey = glow.survey(i, budget);
      intensity *= survey.mean_brightness(), tree = survey.add_tree(packed.glow_nodes);
    }
    if (!(intensity > 0)) continue;
    lights.push_back({.record = {.position = to_triple(shape.corner),
                                 .kind = LIGHT_TRIANGLE | traits | tree,
                                 .first = to_triple(shape.edge_u),
                                 .size = 1,
                                 .second = to_triple(shape.edge_v),
                                 .emission = to_triple(material.emission),
                                 .primitive = group.first_primitive + i},
                      .center = shape.center(),
                      .radius = shape.radius(),
                      .intensity = intensity,
                      .facing = facing_of(traits, cross(shape.edge_u, shape.edge_v))});
  }
}

// The emission texture of the placements that emit, if they agree on one.
TextureUse shared_pattern(const Scene& scene, const MeshGroup& group) {
  const TextureUse* shared = nullptr;
  for (const Instance& placement : group.placements) {
    const Material& material = scene.materials[*placement.material];
    if (!is_sampled(material)) continue;
    const TextureUse& use = material.texture(TextureSlot::emission);
    if (shared != nullptr && use != *shared) return {};
    shared = &use;
  }
  return shared != nullptr ? *shared : TextureUse{};
}

void add_triangle_groups(const Scene& scene, const MeshGroup& group, const GlowBudget& budget,
                         std::span<uint32_t> entries, std::vector<LocalLight>& lights, PackedWorld& packed) {
  const Mesh& mesh = group.mesh;
  const MeshGlow glow(scene, mesh, shared_pattern(scene, group));
  std::vector<Emitter> emitters;
  Vec3 facing;
  for (uint32_t i = 0; i < mesh.triangles.size(); i++) {
    const TriangleShape shape(mesh, i);
    const auto weight = float(shape.area() * (glow.varies() ? glow.survey(i, budget).mean_brightness() : 1));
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
                     .brightness = mean(material.emission) * mean_projection(light_traits(material)),
                     .facing = facing / tree.glow.intensity},
                    lights, packed);
  }
}

}  // namespace

void add_triangle_lights(const Scene& scene, const std::vector<MeshGroup>& groups, std::vector<LocalLight>& lights,
                         PackedWorld& packed) {
  GlowBudget budget;
  for (const MeshGroup& group : groups) MeshGlow(scene, group.mesh, shared_pattern(scene, group)).count(budget);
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
      add_single_triangles(scene, group, budget, lights, packed);
    } else {
      add_triangle_groups(scene, group, budget, std::span(packed.triangle_lights).subspan(first_entry), lights, packed);
    }
  }
}

uint32_t& triangle_light_entry(PackedWorld& packed, uint32_t primitive) {
  const uint32_t triangle = INDEX_OF(TRIANGLE, primitive);
  return packed.triangle_lights[triangle + packed.parts[packed.triangles[triangle].part].light_offset];
}

}  // namespace raykiln
