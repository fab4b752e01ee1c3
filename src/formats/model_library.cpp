#include "formats/model_library.h"

namespace raykiln {
namespace {

// Returns the index of the model's first mesh in the scene.
uint32_t move_resources(Scene& model, Scene& scene) {
  const auto first_mesh = uint32_t(scene.meshes.size());
  for (Mesh& mesh : model.meshes) mesh.material += uint32_t(scene.materials.size());
  for (Material& material : model.materials)
    for (TextureUse& use : material.textures)
      if (use.texture >= 0) use.texture += int(scene.textures.size());
  const auto move_all = [](auto& from, auto& to) {
    std::move(from.begin(), from.end(), std::back_inserter(to));
    from.clear();
  };
  move_all(model.meshes, scene.meshes);
  move_all(model.materials, scene.materials);
  move_all(model.textures, scene.textures);
  return first_mesh;
}

}  // namespace

ModelLibrary::Entry& ModelLibrary::entry(const std::filesystem::path& path, const FileFormat& format) {
  const std::filesystem::path key = std::filesystem::absolute(path);
  auto found = entries_.find(key);
  if (found == entries_.end()) found = entries_.emplace(key, Entry{format.read_model(path, warn_)}).first;
  return found->second;
}

void ModelLibrary::place(const std::filesystem::path& path, const FileFormat& format, const Transform& transform,
                         std::optional<uint32_t> material, Scene& scene) {
  auto& [model, first_mesh] = entry(path, format);
  if (!first_mesh) first_mesh = move_resources(model, scene);
  for (const Instance& instance : model.instances)
    scene.instances.push_back({*first_mesh + instance.mesh, transform * instance.transform, material});

  // Scaled with its lamps and cameras, a model looks as it did.
  const double scale = std::cbrt(std::abs(transform.determinant()));
  for (Light light : model.lights) {
    light.position = transform.point(light.position);
    light.direction = normalize(transform.vector(light.direction));
    if (light.type != LightType::directional) light.strength = light.strength * square(scale);
    scene.lights.push_back(light);
  }
  for (Camera camera : model.cameras) {
    camera.position = transform.point(camera.position);
    camera.look_at = transform.point(camera.look_at);
    camera.up = transform.vector(camera.up);
    camera.near *= scale;
    camera.ortho_height *= scale;
    camera.from_model = true;
    scene.cameras.push_back(std::move(camera));
  }
}

}  // namespace raykiln
