#include "formats/particles/readers/table_guess.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/text.h"

namespace raykiln {
namespace {

bool holds_channels(const TableSample& sample, size_t first) {
  const auto is_channel = [&](size_t place) { return all_within(values_in(sample, place), 0, 255); };
  return is_channel(first) && is_channel(first + 1) && is_channel(first + 2);
}

// Vectors of unit length, or zero where a point has none. Pure red, green and blue look the same, so where these
// columns may be the colour, a normal must also be negative or oblique.
bool holds_normals(const TableSample& sample, size_t first, bool may_be_color) {
  bool has_normal = false;
  for (const Fields& row : sample) {
    if (row.size() < first + 3) continue;
    Vec3 vector;
    for (int axis = 0; axis < 3; axis++) vector[axis] = field_number(row[first + axis]).value_or(0);
    if (vector == Vec3{} || !is_finite(vector)) continue;
    if (std::abs(length(vector) - 1) > 0.02) return false;
    has_normal = has_normal || !may_be_color || max_component(vector) != 1;
  }
  return has_normal;
}

std::optional<size_t> find_normals(const TableSample& sample, size_t first, size_t count) {
  // Right after the position or last are the usual places.
  for (const size_t place : {first, count - 3, first + 3, first + 1})
    if (place >= first && place + 3 <= count && holds_normals(sample, place, count - first < 6)) return place;
  return std::nullopt;
}

}  // namespace

Fields values_in(const TableSample& sample, size_t place) {
  Fields values;
  for (const Fields& row : sample)
    if (place < row.size() && !row[place].empty()) values.push_back(row[place]);
  return values;
}

bool all_within(const Fields& values, double least, double most) {
  return !values.empty() && std::ranges::all_of(values, [&](std::string_view value) {
    const auto number = field_number(value);
    return number && *number >= least && *number <= most;
  });
}

std::vector<std::string> guess_names(const TableSample& sample, TableKind kind) {
  std::vector<std::string> names;
  if (!field_number(sample[0][0])) names.emplace_back("element");
  names.insert(names.end(), {"x", "y", "z"});
  size_t count = sample[0].size();
  while (sample[0][count - 1].empty()) count--;

  const auto normals = find_normals(sample, names.size(), count);
  std::vector<size_t> open;  // the places that have no meaning yet
  for (size_t place = names.size(); place < count; place++) {
    const bool is_normal = normals && place >= *normals && place < *normals + 3;
    names.push_back(is_normal ? concat('n', "xyz"[place - *normals]) : concat("column", place + 1));
    if (!is_normal) open.push_back(place);
  }

  const bool is_scan = kind == TableKind::bare_points || normals;
  if (is_scan && open.size() == 4 && all_within(values_in(sample, open[3]), 255, 255) &&
      holds_channels(sample, open[0])) {
    names[open[3]] = "alpha";
    open.pop_back();
  }
  if (!open.empty() && sample[0][open.back()].starts_with('#')) {
    names[open.back()] = "color";
    open.pop_back();
  } else if ((open.size() == 3 || open.size() == 4) && open.end()[-3] + 2 == open.back() &&
             holds_channels(sample, open.end()[-3])) {
    std::ranges::copy(channel_names, &names[open.end()[-3]]);
    open.resize(open.size() - 3);
  }
  if (!is_scan && open.size() == 1 && all_within(values_in(sample, open[0]), 1e-30, infinity))
    names[open[0]] = "radius";
  return names;
}

}  // namespace raykiln
