// A scene file once it is read: what never changes, and the objects that each frame takes from other files.
#pragma once

#include "formats/document.h"
#include "staging/figure/figure.h"
#include "staging/figure/unwrapping.h"
#include "staging/file_library.h"
#include "staging/volumes/volume_style.h"

namespace raykiln {

struct ModelObject {
  ModelSource* source;
  Transform transform;
  std::optional<uint32_t> material;  // in place of the model's own
  bool is_voxelized;
  double light_unit;
  MeshChanges changes;
  bool drops_materials = false;  // its own do not enter the scene
  bool shows_wires = false;
  std::string name;
};

struct ParticleObject {
  ParticleSource* source;
  Figure figure;
  Figure::Placement placement;
  std::optional<Unwrapper> unwrapper;
  std::string name;

  std::vector<Shift> travels(uint32_t frame) {
    return unwrapper ? unwrapper->shifts(*source, frame) : std::vector<Shift>();
  }
};

struct VolumeObject {
  VolumeSource* source;
  VolumeStyle style;
  std::string name;
};

struct SceneRecipe {
  explicit SceneRecipe(ReadContext context) : files(std::move(context)) {}

  // With `last_use`, the scene takes over what the recipe holds instead of copying it, and the recipe is spent.
  Scene build(uint32_t frame, bool last_use);

  FileLibrary files;
  Scene fixed;
  std::vector<ModelObject> models;
  std::vector<ParticleObject> particles;
  std::vector<VolumeObject> volumes;
  std::vector<MaterialChange> material_changes;
};

}  // namespace raykiln
