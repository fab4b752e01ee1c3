#include <iomanip>
#include <set>

#include "cli/commands.h"
#include "cli/json_output.h"
#include "formats/json/written_values.h"
#include "staging/summary.h"

namespace raykiln {
namespace {

Json range_of(const ColumnSummary& column) {
  if (!column.labels.empty()) return column.labels;
  return column.range.empty() ? Json() : Json{column.range.lowest, column.range.highest};
}

// Each once, since --set changes all that share a name.
Json names_of(const std::vector<Material>& materials) {
  Json names = Json::array();
  std::set<std::string_view> listed;
  for (const Material& material : materials)
    if (!material.name.empty() && listed.insert(material.name).second) names.push_back(material.name);
  return names;
}

Json json_of(const UnitCell& cell) {
  // Without the noise that sines and cosines leave in the last digits.
  const auto vector = [](Vec3 v) {
    Json numbers = Json::array();
    for (const double number : {v.x, v.y, v.z})
      numbers.push_back(parse_number(concat(std::setprecision(12), number)).value_or(number));
    return numbers;
  };
  return {{"origin", vector(cell.corner)},
          {"edges", {vector(cell.edges[0]), vector(cell.edges[1]), vector(cell.edges[2])}}};
}

void add_guesses(const ParticleGuesses& guesses, Json& info, std::string& text) {
  if (!guesses.frame_column.empty()) {
    info["frame_column"] = guesses.frame_column;
    text += concat("frames by  ", json_text(guesses.frame_column));
  }
  if (!guesses.topology.empty()) {
    info["topology"] = guesses.topology;
    text += concat("topology   ", json_text(guesses.topology));
  }
  if (guesses.cell) {
    info["cell"] = json_of(*guesses.cell);
    text +=
        concat("cell\n  origin   ", json_text(info["cell"]["origin"]), "  edges    ", json_text(info["cell"]["edges"]));
  }
  if (!guesses.elements.empty()) text += "elements\n";
  for (const auto& [symbol, count, radius] : guesses.elements) {
    const std::string short_radius = concat(std::setprecision(4), radius);
    info["elements"][symbol] = {{"count", count}, {"radius", parse_number(short_radius).value_or(radius)}};
    text += concat("  ", std::left, std::setw(8), symbol, ' ', count, " of radius ", short_radius, '\n');
  }
}

void add_grids(const std::vector<GridSummary>& grids, Json& info, std::string& text) {
  info["volumes"] = Json::array();
  if (!grids.empty()) text += "volumes\n";
  for (const auto& [name, size, low, high] : grids) {
    const Json range{written::value(low), written::value(high)};
    info["volumes"].push_back({{"name", name}, {"size", {size.x, size.y, size.z}}, {"range", range}});
    text += concat("  ", std::left, std::setw(8), name, ' ', size.x, 'x', size.y, 'x', size.z, ' ', json_text(range));
  }
}

}  // namespace

ExitCode run_info(const Arguments& arguments) {
  const Summary summary = summarize(arguments.scenes.at(0), arguments.load);
  const Scene& scene = summary.first_frame;
  size_t spheres = scene.spheres.size();
  for (const ParticleSet& set : scene.particles) spheres += set.particles.size();
  const Box& box = summary.bounds;
  const auto point = [](Vec3 p) { return Json{p.x, p.y, p.z}; };
  Json info{{"spheres", spheres}, {"quads", scene.quads.size()}};
  for_each_general_list(
      scene, [&]<class Shape>(const std::vector<Shape>& list) { info[std::string(Shape::plural)] = list.size(); });
  for (const ParticleSet& set : scene.particles)
    info["cylinders"] = info["cylinders"].get<size_t>() + set.sticks.size();
  info.update({{"bonds", summary.guesses.bonds},
               {"triangles", triangle_count(scene)},
               {"voxels", voxel_count(scene)},
               {"materials", scene.materials.size()},
               {"lights", scene.lights.size()},
               {"cameras", scene.cameras.size()},
               {"frames", summary.frames},
               {"bounds", box.empty() ? Json() : Json{point(box.lower), point(box.upper)}}});
  for (const Camera& camera : scene.cameras) info["camera_names"].push_back(camera.name);
  if (const Json names = names_of(scene.materials); !names.empty()) info["material_names"] = names;
  if (!summary.animations.empty()) info["animations"] = summary.animations;
  if (!summary.variants.empty()) info["variants"] = summary.variants;
  std::string text;
  for (const auto& [key, value] : info.items()) text += concat(std::left, std::setw(10), key, ' ', json_text(value));
  add_grids(summary.grids, info, text);
  add_guesses(summary.guesses, info, text);
  if (!summary.columns.empty()) text += "columns\n";
  for (const ColumnSummary& column : summary.columns) {
    info["columns"][column.name] = range_of(column);
    text += concat("  ", std::left, std::setw(8), column.name, ' ', json_text(range_of(column)));
  }
  write_standard_output(arguments.json ? json_text(info) : text);
  return ExitCode::done;
}

}  // namespace raykiln
