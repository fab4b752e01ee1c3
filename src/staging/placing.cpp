#include "staging/placing.h"

#include "scene/up_axis.h"
#include "staging/light_units.h"
#include "staging/material_changes.h"

namespace raykiln {
namespace {

// A mesh and particles that are placed alike are in the same coordinates, as a surface and the atoms that it was worked
// out from are. Their formats' customs must not turn one without the other.
void keep_in_register(PlacedFile& mesh, UpAxis customary, Document& document) {
  if (document.particles.empty() || format_of(files_named(mesh.name)[0], mesh.format).defines_up_axis) return;
  for (PlacedParticles& placed : document.particles) {
    PlacedFile& particles = placed.file;
    if (mesh.transform != particles.transform || mesh.up) continue;
    if (!particles.up && customary != UpAxis::z) particles.up = document.scene.up;
    mesh.up = particles.up;
  }
}

Transform upright_transform(const PlacedFile& file, UpAxis customary, UpAxis scene_up) {
  return file.transform * (from_y_up(scene_up) * inverse(from_y_up(file.up.value_or(customary))));
}

// Calls fit(frame, warn), and blames the file for what it says.
template <class Source, class Fit>
auto fit_style(Source& source, uint32_t frame, const MessageSink& warn, const Fit& fit) {
  const std::string place = source.path_of(frame).string() + ": ";
  try {
    return fit(source.frame(frame), [&](const std::string& message) { warn(place + message); });
  } catch (const BadValue& fault) {
    throw input_error(place, fault.what());
  }
}

// Where there are no particles or grids for it, --color is meant for the models.
void paint_models(Document& document) {
  const std::optional<Color>& color = document.settings.particles.color.all;
  if (!color || !document.particles.empty() || !document.volumes.empty() || document.models.empty()) return;
  std::vector<Material>& materials = document.scene.materials;
  for (PlacedModel& placed : document.models) placed.material = uint32_t(materials.size());
  materials.push_back(default_material(false));
  materials.back().color = *color;
}

// An unchanged model keeps the materials that it does not use, since checkpoints know its scene by them.
ModelReading reading_for(const PlacedModel& placed) {
  if (placed.voxelize > 0 || placed.changes == MeshChanges{.visibility = placed.changes.visibility})
    return {.resolution = placed.voxelize};
  return {.skips_materials = placed.material.has_value(),
          .skips_smoothing = placed.changes.shading != Shading::as_given};
}

ParticleObject particle_object(const PlacedParticles& placed, uint32_t fit_frame, FileLibrary& files, Scene& scene) {
  ParticleSource& source = files.particles(placed.file.name, placed.file.format, placed.style.naming);
  std::optional<Unwrapper> unwrapper;
  const std::vector<Shift> travels =
      placed.style.unwrap.value_or(false) ? unwrapper.emplace().shifts(source, fit_frame) : std::vector<Shift>();
  Figure figure = fit_style(
      source, fit_frame, files.context().warn,
      [&](const ParticleFrame& frame, const MessageSink& warn) { return Figure(placed.style, frame, travels, warn); });
  if (!placed.has_own_material)
    scene.materials[placed.material].color = figure.has_colors() ? Color::all(1) : Color{0.1, 0.33, 0.72};
  const Figure::Placement placement{
      upright_transform(placed.file, UpAxis::z, scene.up),
      placed.has_own_material || figure.is_plain() ? std::optional(placed.material) : std::nullopt,
      placed.outline_material, placed.visibility};
  return {&source, std::move(figure), placement, std::move(unwrapper), placed.file.object_name};
}

}  // namespace

void place_files(Document& document, SceneRecipe& recipe) {
  const SequenceSettings& sequence = document.settings.sequence;
  Scene& scene = document.scene;
  paint_models(document);
  std::vector<ModelSource*> sources;
  sources.reserve(document.models.size());
  for (const PlacedModel& placed : document.models)
    sources.push_back(&recipe.files.model(placed.file.name, placed.file.format, sequence, reading_for(placed)));
  recipe.files.fetch(sources, sequence.fit_frame);
  std::vector<const Scene*> models;
  for (size_t i = 0; i < sources.size(); i++) {
    PlacedModel& placed = document.models[i];
    const Scene& model = sources[i]->frame(sequence.fit_frame);
    keep_in_register(placed.file, model.up, document);
    recipe.models.push_back({sources[i], upright_transform(placed.file, model.up, scene.up), placed.material,
                             placed.voxelize > 0, light_unit(model), placed.changes,
                             reading_for(placed).skips_materials, placed.shows_wires, placed.file.object_name});
    if (!placed.material) models.push_back(&model);
  }
  if (!sources.empty()) check_material_names(document.material_changes, models, scene);
  recipe.material_changes = std::move(document.material_changes);
  for (const PlacedParticles& placed : document.particles)
    recipe.particles.push_back(particle_object(placed, sequence.fit_frame, recipe.files, scene));
  for (const PlacedVolume& placed : document.volumes) {
    VolumeSource& source = recipe.files.volume(placed.file.name, placed.file.format);
    const auto fit = [&](const VolumeFrame& frame, const MessageSink& warn) {
      return VolumeStyle(placed, frame, upright_transform(placed.file, frame.up, scene.up), scene, warn);
    };
    // A simulation starts empty, or with a wisp that is no guide to the rest.
    const uint32_t frame =
        sequence.frames && sequence.fit != Fit::one_frame ? source.frame_count() / 2 : sequence.fit_frame;
    recipe.volumes.push_back(
        {&source, fit_style(source, frame, recipe.files.context().warn, fit), placed.file.object_name});
  }
  recipe.fixed = std::move(scene);
}

}  // namespace raykiln
