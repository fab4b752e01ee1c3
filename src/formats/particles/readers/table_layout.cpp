#include "formats/particles/readers/table_layout.h"

#include <algorithm>
#include <span>
#include <vector>

#include "formats/particles/readers/limits.h"
#include "formats/particles/readers/table_guess.h"
#include "formats/particles/readers/table_names.h"
#include "formats/text/word_reader.h"

namespace raykiln {
namespace {

// The comma comes late, because beside another separator it is a decimal comma.
constexpr std::string_view separators = "\t;|, ";
constexpr size_t most_title_lines = 100, sample_lines = 1000;

bool is_number(std::string_view field) { return field_number(field).has_value(); }

Fields checked_fields(const LineStream& lines, const Line& line, char separator) {
  Fields fields =
      fields_of(line.text.substr(std::min(line.text.find_first_not_of("#%/ "), line.text.size())), separator);
  if (fields.size() > particle_limits::columns && separator != ' ')
    throw input_error(
        lines.message_at(line.number, fields.size(), " columns are more than the limit of ", particle_limits::columns));
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  fields.resize(std::min<size_t>(fields.size(), particle_limits::columns + 1));
  return fields;
}

TableSample sample_of(std::span<const Line> head, const TableLayout& table) {
  TableSample sample;
  for (const Line& line : head)
    if (line.number >= table.first_line && table.is_row(line.text))
      sample.push_back(fields_of(line.text, table.separator));
  return sample;
}

// A stray word among numbers does not make a column one of labels.
FieldRole role_of(const std::string& name, const Fields& values) {
  const size_t words = std::ranges::count_if(
      values, [&](std::string_view value) { return role_like(value, name).kind == FieldRole::label; });
  const bool is_label = name == "element" || words * 10 > values.size() ||
                        (words > 0 && (name == "type" || name == "color" || std::ranges::all_of(values, is_number)));
  return {is_label ? FieldRole::label : FieldRole::number, name};
}

// Rows that are sorted by particle have no runs of one frame, and stay together.
std::optional<size_t> find_frame_field(const std::vector<std::string>& names, const TableSample& sample) {
  for (const char* name : {"frame", "timestep", "time_step", "step"}) {
    const size_t place = std::ranges::find(names, name) - names.begin();
    const Fields values = place < names.size() ? values_in(sample, place) : Fields();
    if (all_within(values, -infinity, infinity) && std::ranges::adjacent_find(values) != values.end() &&
        std::ranges::is_sorted(values, {}, field_number))
      return place;
  }
  return std::nullopt;
}

TableLayout with_columns(TableLayout table, const std::vector<std::string>& names, const TableSample& sample) {
  for (size_t i = 0; i < names.size(); i++) table.rows.roles.push_back(role_of(names[i], values_in(sample, i)));
  const Axes axes = *find_axes(names);
  for (int axis = 0; axis < 3; axis++) {
    if (!axes[axis]) continue;
    table.rows.roles[*axes[axis]].kind = FieldRole::Kind(axis);
    table.rows.required = std::max(table.rows.required, *axes[axis] + 1);
  }
  table.rows.split = [separator = table.separator](std::string_view line, Fields& fields) {
    split_fields(line, separator, fields);
  };
  table.rows.refuses_more_fields = table.separator == ',';
  table.frame_field = find_frame_field(names, sample);
  return table;
}

// A title may speak of x and y too, but no numbers stand below them.
std::optional<TableLayout> with_header(const LineStream& lines, std::span<const Line> head, char separator) {
  const std::vector<std::string> names = column_names(checked_fields(lines, head[0], separator));
  const auto axes = find_axes(names);
  if (!axes) return std::nullopt;
  TableLayout table{.separator = separator, .first_line = head[0].number + 1, .header = std::string(head[0].text)};
  if (head.size() > 1) {
    const Fields below = fields_of(head[1].text, separator);
    if (find_axes(column_names(below))) return std::nullopt;
    if (below.size() > 1 && std::ranges::none_of(below, is_number)) table.first_line = head[1].number + 1;
  }
  const TableSample sample = sample_of(head, table);
  if (std::ranges::none_of(values_in(sample, *(*axes)[1]), is_number)) return std::nullopt;
  return with_columns(table, names, sample);
}

std::optional<TableLayout> without_header(const LineStream& lines, std::span<const Line> head, size_t first,
                                          char separator, TableKind kind) {
  const TableLayout table{.separator = separator, .first_line = head[first].number};
  const Fields row = checked_fields(lines, head[first], separator);
  const size_t x = !row.empty() && is_number(row[0]) ? 0 : 1;
  if (!table.is_row(head[first].text) || row.size() < x + 3 || !std::all_of(&row[x], &row[x] + 3, is_number))
    return std::nullopt;
  if (first > 0 && kind == TableKind::csv && row.size() > 3 && table.is_row(head[first - 1].text) &&
      checked_fields(lines, head[first - 1], separator).size() == row.size())
    throw input_error(lines.message_at(head[first - 1].number,
                                       "the header names no columns x, y and z: ", quoted_word(head[first - 1].text)));
  const TableSample sample = sample_of(head, table);
  return with_columns(table, guess_names(sample, kind), sample);
}

}  // namespace

bool TableLayout::is_row(std::string_view line) const {
  const auto first = std::ranges::find_if(line, [&](char c) { return !is_blank_byte(c) && c != separator; });
  if (first == line.end() || line == header) return false;
  // A colour such as #ff8000 may come first.
  return *first != '#' ||
         (!header.empty() && line.find(separator) == std::string_view("#ff8000").size() && line[1] != ' ');
}

TableLayout find_table_layout(const LineStream& lines, TableKind kind) {
  const std::vector<Line> head = lines.look_ahead(sample_lines);
  const size_t candidates = std::min(head.size(), most_title_lines);
  for (size_t i = 0; i < candidates; i++)
    for (const char separator : separators)
      if (auto table = with_header(lines, std::span(head).subspan(i), separator)) return *table;
  for (size_t i = 0; i < candidates; i++)
    for (const char separator : separators)
      if (auto table = without_header(lines, head, i, separator, kind)) return *table;
  throw lines.error(
      "found neither a header that names x, y and z above rows of numbers, nor rows that begin with three numbers");
}

}  // namespace raykiln
