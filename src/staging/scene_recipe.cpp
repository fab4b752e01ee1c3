#include "staging/scene_recipe.h"

#include <set>
#include <span>

#include "formats/imported/mesh_changes.h"
#include "formats/options/values.h"
#include "staging/material_changes.h"
#include "staging/particles/spheres.h"

namespace raykiln {
namespace {

// Leaves the model's instances, which then refer to the scene's lists.
void move_resources(Scene& model, Scene& scene) {
  for (Instance& instance : model.instances) instance.mesh += uint32_t(scene.meshes.size());
  for (VoxelInstance& instance : model.voxel_instances) instance.model += uint32_t(scene.voxel_models.size());
  for (VoxelModel& voxels : model.voxel_models)
    for (VoxelPaint& paint : voxels.palette) paint.material += uint32_t(scene.materials.size());
  for (Mesh& mesh : model.meshes) mesh.material += uint32_t(scene.materials.size());
  for (ParticleSet& set : model.particles) set.material += uint32_t(scene.materials.size());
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

// One mesh with its instances.
Scene part_of(const ModelObject& object, uint32_t frame) {
  const Scene& whole = object.source->frame(frame);
  const uint32_t index = *object.changes.part;
  if (index >= whole.meshes.size())
    throw input_error(object.source->path_of(frame).string(), ": there is no part ", index, "; it has ",
                      whole.meshes.size(), " mesh(es), counted from 0");
  Scene part{.meshes = {whole.meshes[index]}};
  if (!object.drops_materials) part.materials = whole.materials, part.textures = whole.textures;
  for (const Instance& instance : whole.instances)
    if (instance.mesh == index) part.instances.push_back({0, instance.transform, instance.material});
  return part;
}

// Brings each file into the scene once for each way in which objects change it. They are then its instances.
class ModelStock {
 public:
  ModelStock(const std::vector<ModelObject>& objects, uint32_t frame, bool last_use, Scene& scene)
      : frame_(frame), last_use_(last_use), scene_(scene) {
    for (const ModelObject& object : objects) waiting_[object.source].insert(object.changes);
  }

  const Scene& model_for(const ModelObject& object) {
    const auto [entry, is_new] = added_.try_emplace({object.source, object.changes});
    Scene& model = entry->second;
    if (!is_new) return model;
    model = take(object);
    for (Mesh& mesh : model.meshes) change_mesh(mesh, object.changes);
    if (object.drops_materials) model.materials.clear(), model.textures.clear();
    for (Material& material : model.materials)
      if (object.changes.visibility != Visibility::seen) material.visibility = object.changes.visibility;
    const size_t first = scene_.meshes.size();
    move_resources(model, scene_);
    for (size_t i = first; object.drops_materials && i < scene_.meshes.size(); i++)
      scene_.meshes[i].material = unused_material();
    return model;
  }

 private:
  Scene take(const ModelObject& object) {
    std::set<MeshChanges>& waiting = waiting_[object.source];
    waiting.erase(object.changes);
    if (object.changes.part) return part_of(object, frame_);
    Scene& held = object.source->frame(frame_);
    return last_use_ && waiting.empty() ? std::move(held) : Scene(held);
  }

  // A mesh must name one, and its vertex colours would tint the one that it names.
  uint32_t unused_material() {
    if (!unused_material_) {
      unused_material_ = uint32_t(scene_.materials.size());
      scene_.materials.emplace_back();
    }
    return *unused_material_;
  }

  uint32_t frame_;
  bool last_use_;
  Scene& scene_;
  std::map<const ModelSource*, std::set<MeshChanges>> waiting_;
  std::map<std::pair<const ModelSource*, MeshChanges>, Scene> added_;
  std::optional<uint32_t> unused_material_;
};

void clear_colors(ParticleSet& set) {
  set.colors.clear();
  for (Stick& stick : set.sticks) stick.colors.fill(0xffffff);
}

// Gives a name to the objects that `add` adds.
template <class Add>
void add_named(Scene& scene, const std::string& name, const Add& add) {
  const size_t sets = scene.particles.size(), instances = scene.instances.size();
  add();
  for (ParticleSet& set : std::span(scene.particles).subspan(sets)) set.name = add_name(scene, name);
  for (Instance& instance : std::span(scene.instances).subspan(instances)) instance.name = add_name(scene, name);
}

// Adds the model's instances, lights and cameras.
void place_model(const ModelObject& object, const Scene& model, Scene& scene) {
  const Transform& transform = object.transform;
  const auto name_for = [&](uint32_t own) {
    const std::string part = name_text(model, own);
    return add_name(scene, object.name + (object.name.empty() || part.empty() ? "" : "/") + part);
  };
  for (const Instance& instance : model.instances)
    scene.instances.push_back(
        {instance.mesh, transform * instance.transform, object.material, name_for(instance.name)});
  for (size_t i = 0; object.shows_wires && i < model.particles.size(); i++) {
    ParticleSet& set = scene.particles.emplace_back(model.particles[i]);
    transform_particles(set, transform);
    set.name = name_for(set.name);
    if (object.material) set.material = *object.material, clear_colors(set);
  }
  for (const VoxelInstance& instance : model.voxel_instances)
    scene.voxel_instances.push_back(
        {instance.model, transform * instance.transform, object.material, name_for(instance.name)});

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

void place_particles(ParticleObject& object, uint32_t number, Scene& scene) {
  const std::vector<Shift> travels = object.travels(number);
  const ParticleFrame& frame = object.source->frame(number);
  if (frame.is_only_topology)
    throw input_error(object.source->path_of(number).string(),
                      ": it has no positions; render its trajectory, with this as the --topology");
  try {
    object.figure.add_to(scene, frame, travels, object.placement);
  } catch (const BadValue& fault) {
    throw input_error(object.source->path_of(number).string(), ": frame ", number, ": ", fault.what());
  }
}

void place_volume(const VolumeObject& object, uint32_t number, Scene& scene) {
  try {
    object.style.add_to(scene, object.source->frame(number));
  } catch (const BadValue& fault) {
    throw input_error(object.source->path_of(number).string(), ": ", fault.what());
  }
}

}  // namespace

Scene SceneRecipe::build(uint32_t frame, bool last_use) {
  Scene scene = last_use ? std::move(fixed) : Scene(fixed);
  const size_t own_materials = scene.materials.size();
  ModelStock stock(models, frame, last_use, scene);
  for (const ModelObject& object : models) place_model(object, stock.model_for(object), scene);
  change_materials(material_changes, scene.materials, own_materials);
  for (ParticleObject& object : particles)
    add_named(scene, object.name, [&] { place_particles(object, frame, scene); });
  for (const VolumeObject& object : volumes) add_named(scene, object.name, [&] { place_volume(object, frame, scene); });
  return scene;
}

}  // namespace raykiln
