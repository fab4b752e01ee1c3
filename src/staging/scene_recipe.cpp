#include "staging/scene_recipe.h"

#include "formats/options/values.h"
#include "staging/particles/cell_outline.h"

namespace raykiln {
namespace {

// Leaves the model's instances, which then refer to the scene's lists.
void move_resources(Scene& model, Scene& scene) {
  for (Instance& instance : model.instances) instance.mesh += uint32_t(scene.meshes.size());
  for (VoxelInstance& instance : model.voxel_instances) instance.model += uint32_t(scene.voxel_models.size());
  for (VoxelModel& voxels : model.voxel_models)
    for (VoxelPaint& paint : voxels.palette) paint.material += uint32_t(scene.materials.size());
  for (Mesh& mesh : model.meshes) mesh.material += uint32_t(scene.materials.size());
  for (Material& material : model.materials)
    for (TextureUse& use : material.textures)
      if (use.texture >= 0) use.texture += int(scene.textures.size());
  const auto move_all = [](auto& from, auto& to) {
    std::move(from.begin(), from.end(), std::back_inserter(to));
    from.clear();
  };
  move_all(model.meshes, scene.meshes);
  move_all(model.voxel_models, scene.voxel_models);
  move_all(model.materials, scene.materials);
  move_all(model.textures, scene.textures);
}

// Adds the model's instances, lights and cameras.
void place_model(const ModelObject& object, const Scene& model, Scene& scene) {
  const Transform& transform = object.transform;
  for (const Instance& instance : model.instances)
    scene.instances.push_back({instance.mesh, transform * instance.transform, object.material});
  for (const VoxelInstance& instance : model.voxel_instances)
    scene.voxel_instances.push_back({instance.model, transform * instance.transform, object.material});

  // Scaled with its lamps and cameras, a model looks as it did.
  const double scale = std::cbrt(std::abs(transform.determinant()));
  for (Light light : model.lights) {
    light.strength = light.strength / object.light_unit;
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

void place_particles(const ParticleObject& object, uint32_t number, Scene& scene) {
  const auto add = [&](ParticleSet set, uint32_t material) {
    if (set.particles.empty()) return;
    transform_particles(set, object.transform);
    set.material = material;
    scene.particles.push_back(std::move(set));
  };
  const ParticleFrame& frame = object.source->frame(number);
  try {
    add(object.style.spheres(frame), object.material);
  } catch (const BadValue& fault) {
    throw input_error(object.source->path_of(number).string(), ": frame ", number, ": ", fault.what());
  }
  if (object.outline_material && frame.cell) add(cell_outline(*frame.cell), *object.outline_material);
}

}  // namespace

Scene SceneRecipe::build(uint32_t frame, bool last_use) {
  const auto take = [&](Scene& held) { return last_use ? std::move(held) : Scene(held); };
  Scene scene = take(fixed);
  // Objects that name the same file are instances of the same meshes or voxels.
  std::map<const ModelSource*, Scene> added;
  for (const ModelObject& object : models) {
    const auto [entry, is_new] = added.try_emplace(object.source);
    Scene& model = entry->second;
    if (is_new) {
      model = take(object.source->frame(frame));
      move_resources(model, scene);
    }
    place_model(object, model, scene);
  }
  for (const ParticleObject& object : particles) place_particles(object, frame, scene);
  return scene;
}

}  // namespace raykiln
