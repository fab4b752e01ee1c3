#include "staging/summary.h"

#include <set>

#include "staging/open_scene.h"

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

}  // namespace

Summary summarize(const std::filesystem::path& input, const LoadOptions& options) {
  const std::vector<std::filesystem::path> files = files_named(input);
  const bool is_scene_series = is_scene_pattern(input, options.format);
  SceneRecipe recipe = OpenScene(is_scene_series ? files[0] : input, options).recipe;
  Summary summary{.frames = is_scene_series ? uint32_t(files.size()) : recipe.files.frame_count()};
  for (ParticleObject& object : recipe.particles) {
    object.outline_material.reset();
    add_columns(object.source->frame(0), summary.columns);
    summary.guesses.add(object.source->frame(0), object.style);
  }
  std::set<const ModelSource*> asked;
  std::set<std::string> listed;
  for (const ModelObject& object : recipe.models)
    if (asked.insert(object.source).second)
      for (const std::string& name : variants_of(*object.source))
        if (listed.insert(name).second) summary.variants.push_back(name);
  summary.first_frame = recipe.build(0, true);
  return summary;
}

}  // namespace raykiln
