#include "formats/imported/stated_media.h"

#include <map>

#include "formats/imported/hull.h"
#include "formats/imported/mesh_changes.h"

namespace raykiln {
namespace {

// A box needs 12.
constexpr size_t most_wrapper_faces = 64, most_wrapper_bytes = 1 << 16;

bool is_tinted_glass(const Scene& scene, const Material& material) {
  if (!material.states_media() || material.outer_medium) return false;
  const Medium& medium = scene.media[*material.medium];
  return material.transmits() && !material.thin_walled && material.ior > 1 && !medium.density &&
         medium.scattering == Color{} && medium.emission == Color{};
}

bool wraps_a_grid(const Scene& scene, const Material& material) {
  return material.states_media() && material.type == MaterialType::invisible && !material.outer_medium &&
         scene.media[*material.medium].density;
}

bool all_holders_are(const Scene& scene, bool (*is_of_kind)(const Scene&, const Material&)) {
  return std::ranges::all_of(scene.materials, [&](const Material& material) {
    return (!material.medium && !material.outer_medium) || is_of_kind(scene, material);
  });
}

// The glass then nests, so that what stands within it is tinted too.
void move_absorption_into_glass(Scene& scene) {
  for (Material& material : scene.materials) {
    if (!material.medium) continue;
    material.absorption = scene.media[*material.medium].absorption;
    material.medium.reset();
    material.nests = true;
  }
  scene.media.clear();
}

bool add_faces(Hull& hull, const Mesh& mesh, const Transform& to_world) {
  if (hull.faces.size() + mesh.triangles.size() > most_wrapper_faces) return false;
  const auto point = [&](uint32_t vertex) { return to_world.point(mesh.positions[vertex].as<double>()); };
  for (const auto& [a, b, c] : mesh.triangles)
    hull.faces.push_back(to_world.determinant() < 0 ? Hull::Face{point(a), point(c), point(b)}
                                                    : Hull::Face{point(a), point(b), point(c)});
  return true;
}

bool add_faces(Hull& hull, const PlacedModel& placed, ReadContext context) {
  std::error_code no_size;
  if (placed.changes.part || std::filesystem::file_size(placed.file.name, no_size) > most_wrapper_bytes) return false;
  context.skips_materials = context.skips_smoothing = true;
  std::optional<Scene> model = placed.file.format->open_model(placed.file.name, {}, context)->read(0);
  if (!model) return false;
  for (Mesh& mesh : model->meshes) change_mesh(mesh, placed.changes);
  return std::ranges::all_of(model->instances, [&](const Instance& instance) {
    return add_faces(hull, model->meshes[instance.mesh], placed.file.transform * instance.transform);
  });
}

// The faces round each medium. None if any are curved, or too many for a box.
std::optional<std::map<uint32_t, Hull>> wrappers_of(const Document& document, const ReadContext& context) {
  const Scene& scene = document.scene;
  const auto medium_of = [&](uint32_t material) { return scene.materials[material].medium; };
  bool is_curved =
      std::ranges::any_of(scene.spheres, [&](const Sphere& s) { return medium_of(s.material).has_value(); });
  for_each_general_shape(scene, [&](const auto& shape) { is_curved |= medium_of(shape.material).has_value(); });
  if (is_curved) return std::nullopt;

  std::map<uint32_t, Hull> hulls;
  for (const Quad& quad : scene.quads) {
    const auto medium = medium_of(quad.material);
    if (!medium) continue;
    const Mesh square{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}, {0, 2, 3}}};
    if (!add_faces(hulls[*medium], square, {quad.edge_u, quad.edge_v, cross(quad.edge_u, quad.edge_v), quad.corner}))
      return std::nullopt;
  }
  for (const Instance& instance : scene.instances)
    if (const auto medium = medium_of(material_of(scene, instance)))
      if (!add_faces(hulls[*medium], scene.meshes[instance.mesh], instance.transform)) return std::nullopt;
  for (const PlacedModel& model : document.models)
    if (const auto medium = model.material ? medium_of(*model.material) : std::nullopt)
      if (!add_faces(hulls[*medium], model, context)) return std::nullopt;
  return hulls;
}

// Whether the picture stays the same without the hulls. It does not if a camera is within one, since a camera that
// states no medium sees none; nor if two overlap, since a ray that leaves one forgets the other.
bool change_nothing(const std::map<uint32_t, Hull>& hulls, const Scene& scene) {
  std::vector<Box> boxes;
  for (const auto& [medium, hull] : hulls) {
    const Box box = hull.bounds();
    const auto meets = [&](const Box& other) {
      return min_component(min(box.upper, other.upper) - max(box.lower, other.lower)) >= 0;
    };
    const auto is_within = [&](const Camera& camera) { return meets({camera.position, camera.position}); };
    if (std::ranges::any_of(boxes, meets) || std::ranges::any_of(scene.cameras, is_within)) return false;
    if (!hull.is_convex_solid() || !hull.holds(scene.media[medium].density)) return false;
    boxes.push_back(box);
  }
  return true;
}

void remove_wrappers(Document& document) {
  Scene& scene = document.scene;
  const auto wraps = [&](uint32_t material) { return scene.materials[material].medium.has_value(); };
  std::erase_if(scene.quads, [&](const Quad& quad) { return wraps(quad.material); });
  std::erase_if(scene.instances, [&](const Instance& instance) { return wraps(material_of(scene, instance)); });
  std::erase_if(document.models, [&](const PlacedModel& model) { return model.material && wraps(*model.material); });

  std::vector<uint32_t> places;
  uint32_t kept = 0;
  for (const Mesh& mesh : scene.meshes) places.push_back(wraps(mesh.material) ? 0 : kept++);
  for (Instance& instance : scene.instances) instance.mesh = places[instance.mesh];
  std::erase_if(scene.meshes, [&](const Mesh& mesh) { return wraps(mesh.material); });
  for (Material& material : scene.materials)
    if (material.medium) material = {.name = material.name};
}

void free_wrapped_grids(Document& document, const ReadContext& context) {
  const auto hulls = wrappers_of(document, context);
  if (!hulls || !change_nothing(*hulls, document.scene)) return;
  remove_wrappers(document);
  for (const auto& [medium, hull] : *hulls) document.scene.volumes.push_back(medium);
}

}  // namespace

uint32_t add_medium(Scene& scene, Medium medium) {
  constexpr double most_anisotropy = 0.999;
  medium.anisotropy = std::clamp(medium.anisotropy, -most_anisotropy, most_anisotropy);
  for (Color* per_length : {&medium.scattering, &medium.absorption, &medium.emission})
    *per_length = min(max(*per_length, Color{}), Color::all(largest_number));
  scene.media.push_back(std::move(medium));
  return uint32_t(scene.media.size() - 1);
}

void simplify_media(Document& document, const ReadContext& context) {
  Scene& scene = document.scene;
  if (scene.media.empty() || scene.camera_medium) return;
  if (all_holders_are(scene, is_tinted_glass))
    move_absorption_into_glass(scene);
  else if (all_holders_are(scene, wraps_a_grid))
    free_wrapped_grids(document, context);
}

bool has_only_stated_media(const Scene& scene) {
  const auto is_filled = [](const Material& material) { return material.nests && material.medium; };
  return !scene.media.empty() && std::ranges::none_of(scene.materials, is_filled);
}

}  // namespace raykiln
