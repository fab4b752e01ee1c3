#include <iomanip>

#include "cli/commands.h"
#include "cli/json_output.h"
#include "staging/summary.h"

namespace raykiln {
namespace {

// Seven digits are all that a column's floats hold.
Json range_of(const ColumnSummary& column) {
  const auto rounded = [](double number) {
    return parse_number(concat(std::setprecision(7), number)).value_or(number);
  };
  if (!column.labels.empty()) return column.labels;
  return column.range.empty() ? Json() : Json{rounded(column.range.lowest), rounded(column.range.highest)};
}

}  // namespace

ExitCode run_info(const Arguments& arguments) {
  const Summary summary = summarize(arguments.scenes.at(0), arguments.load);
  const Scene& scene = summary.first_frame;
  size_t spheres = scene.spheres.size();
  for (const ParticleSet& set : scene.particles) spheres += set.particles.size();
  const Box box = bounds(scene);
  const auto point = [](Vec3 p) { return Json{p.x, p.y, p.z}; };
  Json info{{"spheres", spheres},
            {"quads", scene.quads.size()},
            {"triangles", triangle_count(scene)},
            {"voxels", voxel_count(scene)},
            {"materials", scene.materials.size()},
            {"lights", scene.lights.size()},
            {"cameras", scene.cameras.size()},
            {"frames", summary.frames},
            {"bounds", box.empty() ? Json() : Json{point(box.lower), point(box.upper)}}};
  std::string text;
  for (const auto& [key, value] : info.items()) text += concat(std::left, std::setw(11), key, json_text(value));
  if (!summary.columns.empty()) text += "columns\n";
  for (const ColumnSummary& column : summary.columns) {
    info["columns"][column.name] = range_of(column);
    text += concat("  ", std::left, std::setw(8), column.name, ' ', json_text(range_of(column)));
  }
  write_standard_output(arguments.json ? json_text(info) : text);
  return ExitCode::done;
}

}  // namespace raykiln
