#include "staging/summary.h"

#include <set>
#include <utility>

#include "staging/open_scene.h"
#include "staging/particles/spheres.h"

namespace raykiln {
namespace {

void add_columns(const ParticleFrame& frame, std::vector<ColumnSummary>& summaries) {
  for (const std::string_view name : column_names(frame)) {
    auto summary = std::ranges::find(summaries, name, &ColumnSummary::name);
    if (summary == summaries.end()) summary = summaries.insert(summary, {std::string(name)});
    const Column* column = find_column(frame, name);
    if (column == nullptr || column->is_numeric()) {
      const Numbers numbers(frame, name);
      if (const Interval range = numbers.range(); !range.empty())
        summary->range.extend({numbers.as_written(range.lowest), numbers.as_written(range.highest)});
      continue;
    }
    std::vector<std::string>& labels = summary->labels;
    labels.insert(labels.end(), column->labels.begin(), column->labels.end());
    std::sort(labels.begin(), labels.end(), in_numeric_order);
    labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
  }
}

void add_particles(const ParticleFrame& frame, const Figure& figure, const Transform& transform, Summary& summary) {
  add_columns(frame, summary.columns);
  summary.guesses.add(frame, figure);
  ParticleSet set = figure.listed_particles(frame);
  transform_particles(set, transform);
  if (!set.particles.empty()) summary.first_frame.particles.push_back(std::move(set));
}

void add_grid(const VolumeGrid& grid, std::set<const VolumeGrid*>& listed, Summary& summary) {
  if (listed.insert(&grid).second) summary.grids.push_back({grid.name, grid.size, grid.low, grid.high});
}

// No isosurface is made, which could take long or fail for the sake of a mere count.
void add_volumes(const std::vector<VolumeObject>& volumes, Summary& summary) {
  std::set<const VolumeGrid*> listed;
  for (const VolumeObject& object : volumes) {
    const VolumeFrame& frame = object.source->frame(0);
    for (const SharedGrid& grid : frame.grids) {
      add_grid(*grid, listed, summary);
      const auto [corner, edges] = cell_of(*grid, frame.is_periodic);
      const Transform from_unit_cube = object.style.transform() * Transform{edges[0], edges[1], edges[2], corner};
      for (int i = 0; i < 8; i++) summary.bounds.extend(from_unit_cube.point(Box{{}, Vec3::all(1)}.corner(i)));
    }
    if (frame.atoms && object.style.atoms())
      add_particles(*frame.atoms, *object.style.atoms(), object.style.transform(), summary);
  }
  for (const Medium& medium : summary.first_frame.media)
    for (const PlacedGrid* placed : {&medium.density, &medium.tint, &medium.glow})
      if (*placed) add_grid(*placed->grid, listed, summary);
}

}  // namespace

Summary summarize(const std::filesystem::path& input, const LoadOptions& options) {
  const std::vector<std::filesystem::path> files = files_named(input);
  const bool is_scene_series = is_scene_pattern(input, options.format);
  SceneRecipe recipe = OpenScene(is_scene_series ? files[0] : input, options).recipe;
  Summary summary{.frames = is_scene_series ? uint32_t(files.size()) : recipe.files.frame_count()};
  std::set<const ModelSource*> asked;
  std::set<std::string> listed;
  for (const ModelObject& object : recipe.models) {
    if (!asked.insert(object.source).second) continue;
    for (const std::string& name : variants_of(*object.source))
      if (listed.insert(name).second) summary.variants.push_back(name);
    std::ranges::copy(object.source->ask([](const Model& model) { return model.animations(); }),
                      std::back_inserter(summary.animations));
  }
  const std::vector<VolumeObject> volumes = std::exchange(recipe.volumes, {});
  const std::vector<ParticleObject> particles = std::exchange(recipe.particles, {});
  summary.first_frame = recipe.build(0, true);
  for (const ParticleObject& object : particles)
    add_particles(object.source->frame(0), object.figure, object.placement.transform, summary);
  add_volumes(volumes, summary);
  summary.bounds.extend(bounds(summary.first_frame));
  return summary;
}

}  // namespace raykiln
