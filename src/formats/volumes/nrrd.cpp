// NRRD: which of its axes are space, colour and time, and where they lie.
#include "formats/volumes/nrrd_data.h"
#include "formats/volumes/readers.h"

namespace raykiln {
namespace {

struct NrrdAxis {
  size_t index = 0;
  int64_t size = 1;
  std::string kind, direction;

  bool is_color() const {
    if (kind == "rgba-color") return size == 4;
    return size == 3 && kind != "domain" && kind != "space" && kind != "time" && kind != "list";
  }
  bool may_be_space() const {
    if (!direction.empty()) return direction != "none";
    return kind.empty() || kind == "domain" || kind == "space" || kind == "???" || kind == "none";
  }
};

struct NrrdAxes {
  size_t count = 0;
  std::vector<NrrdAxis> space;
  std::optional<NrrdAxis> color, time;
};

NrrdAxes nrrd_axes(const NrrdHeader& header) {
  header.required("dimension"), header.required("sizes");
  const int64_t count = header.integer("dimension");
  if (count < 1 || count > 16) throw header.bad_field("dimension", "1 to 16");
  const std::vector<std::string> sizes = header.items("sizes", count), kinds = header.items("kinds", count),
                                 directions = header.items("space directions", count);
  NrrdAxes axes{size_t(count)};
  for (size_t i = 0; i < axes.count; i++) {
    const NrrdAxis axis{i, parse_integer(sizes[i]).value_or(0), kinds[i], directions[i]};
    if (axis.size < 1) throw header.bad_field("sizes", "whole numbers from 1 on");
    // Where nothing tells, a short first axis of four is a colour, and a last one is time.
    const bool looks_like_color = i == 0 && count > 3 && axis.direction.empty() && axis.is_color();
    if (axis.may_be_space() && !looks_like_color && axes.space.size() < 3)
      axes.space.push_back(axis);
    else if (axis.is_color() && !axes.color && (i == 0 || !axis.may_be_space()))
      axes.color = axis;
    else if (axis.size > 1 && !axes.time)
      axes.time = axis;
    else if (axis.size > 1)
      throw header.error("it has more axes than three of space, one of colour and one of time");
  }
  if (axes.space.empty()) throw header.error("none of its axes lies in space");
  return axes;
}

// 1 for a unit that is not known.
double millimetres_in(const std::string& unit) {
  constexpr std::pair<double, std::string_view> units[] = {{1e3, "m meter meters metre metres"},
                                                           {10, "cm"},
                                                           {1e-3, "um \xC2\xB5m \xCE\xBCm micron microns micrometer"},
                                                           {1e-6, "nm nanometer"}};
  for (const auto& [millimetres, names] : units)
    if (std::ranges::count(split(names, ' '), unit) > 0) return millimetres;
  return 1;
}

// A space may have two dimensions, or time as a fourth.
Vec3 nrrd_vector(const NrrdHeader& header, std::string_view field, std::string_view item) {
  std::vector<double> parts = header.parts(field, item);
  parts.resize(3);
  return {parts[0], parts[1], parts[2]};
}

Transform oriented_from_cells(const NrrdHeader& header, const NrrdAxes& axes) {
  std::vector<Vec3> steps;
  for (const NrrdAxis& axis : axes.space) steps.push_back(nrrd_vector(header, "space directions", axis.direction));
  if (steps.size() == 1) throw header.error("only one of its axes lies in space");
  if (steps.size() == 2) steps.push_back(normalize(cross(steps[0], steps[1])) * length(steps[0]));
  const std::string origin = header.items("space origin", 1)[0];
  const Vec3 corner = origin.empty() || origin == "none" ? Vec3{} : nrrd_vector(header, "space origin", origin);

  std::vector<std::string> units = nrrd_items(header.text("space units"));
  units.resize(3, units.empty() ? "" : units[0]);
  // As it stands, a left-handed space would show a mirror image.
  const std::string space = lower_case(header.text("space"));
  const bool is_left_handed =
      space.starts_with("las") || space.starts_with("left-anterior") || space.starts_with("3d-left");
  return scaling({millimetres_in(units[0]) * (is_left_handed ? -1 : 1), millimetres_in(units[1]),
                  millimetres_in(units[2])}) *
         Transform{steps[0], steps[1], steps[2], is_finite(corner) ? corner : Vec3{}};
}

Transform aligned_from_cells(const NrrdHeader& header, const NrrdAxes& axes) {
  const std::vector<double> spacings = header.numbers("spacings", axes.count),
                            mins = header.numbers("axis mins", axes.count),
                            maxs = header.numbers("axis maxs", axes.count);
  const std::vector<std::string> units = header.items("units", axes.count),
                                 centers = header.items(header.text("centers").empty() ? "centerings" : "centers",
                                                        axes.count);
  Vec3 steps, origin;
  for (int a = 0; a < int(axes.space.size()); a++) {
    const size_t i = axes.space[a].index;
    const bool is_on_nodes = centers[i] == "node";
    double step = spacings[i];
    if (!std::isnormal(step)) step = (maxs[i] - mins[i]) / double(axes.space[a].size - (is_on_nodes ? 1 : 0));
    if (!std::isnormal(step)) step = 1;
    steps[a] = step * millimetres_in(units[i]);
    if (std::isfinite(mins[i])) origin[a] = mins[i] * millimetres_in(units[i]) + (is_on_nodes ? 0 : steps[a] / 2);
  }
  for (int a = int(axes.space.size()); a < 3; a++) steps[a] = steps.x;
  return translation(origin) * scaling(steps);
}

// The numbers from one sample to the next along an axis.
uint64_t nrrd_step(const NrrdAxes& axes, const NrrdAxis& along) {
  uint64_t step = 1;
  for (const NrrdAxis& axis : axes.space) step *= axis.index < along.index ? axis.size : 1;
  for (const auto& axis : {axes.color, axes.time}) step *= axis && axis->index < along.index ? axis->size : 1;
  return step;
}

}  // namespace

bool looks_like_nrrd(const FileHead& head) { return head.bytes.starts_with("NRRD00"); }

std::unique_ptr<VolumeFile> open_nrrd(const std::filesystem::path& path, const ReadContext& context) {
  const NrrdHeader header(path);
  const NrrdAxes axes = nrrd_axes(header);
  const auto side = [&](size_t axis) { return axis < axes.space.size() ? axes.space[axis].size : 1; };
  const bool is_oriented = !axes.space[0].direction.empty();
  DenseSeries series{{.name = "values", .file = path, .channels = axes.color ? 3u : 1u}};
  series.grid.size = checked_grid_size(path.string(), side(0), side(1), side(2));
  series.grid.from_cells = is_oriented ? oriented_from_cells(header, axes) : aligned_from_cells(header, axes);
  series.frames = checked_frame_count(path.string(), axes.time ? axes.time->size : 1);
  for (size_t axis = 0; axis < axes.space.size(); axis++) series.layout.steps[axis] = nrrd_step(axes, axes.space[axis]);
  if (axes.color) series.layout.channel_step = nrrd_step(axes, *axes.color);
  if (axes.time) series.frame_step = nrrd_step(axes, *axes.time);
  read_nrrd_data(header, context, sample_count(series.grid.size) * (axes.color ? axes.color->size : 1), series);
  return dense_file(std::move(series));
}

}  // namespace raykiln
