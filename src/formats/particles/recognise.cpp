#include "formats/particles/recognise.h"

#include <algorithm>
#include <span>

#include "core/text.h"
#include "formats/input.h"
#include "formats/particles/readers/fields.h"
#include "formats/particles/readers/table_names.h"

namespace raykiln {
namespace {

// Whether numbers stand in three fields from `first` on.
bool has_point(std::string_view line, char separator, size_t first) {
  const Fields fields = fields_of(line, separator);
  return fields.size() >= first + 3 &&
         std::ranges::all_of(std::span(fields).subspan(first, 3),
                             [](std::string_view field) { return field_number(field).has_value(); });
}

}  // namespace

// A running simulation may not yet have written to its dump.melt or dump.1000.gz.
bool looks_like_lammps(const FileHead& head) {
  if (head.rows.empty()) return lower_case(head.path.filename().string()).starts_with("dump.");
  return lower_case(head.first_row()).starts_with("item:");
}

bool looks_like_cif(const FileHead& head) { return lower_case(head.first_row()).starts_with("data_"); }

bool looks_like_pdb(const FileHead& head) {
  for (const char* record : {"HEADER ", "TITLE  ", "COMPND ", "REMARK ", "CRYST1 ", "MODEL  ", "ATOM   ", "HETATM "})
    if (!head.rows.empty() && head.rows[0].text.starts_with(record)) return true;
  return is_pdb_assembly(head.path);
}

// A count, a comment and an atom; or a bare list of points.
bool looks_like_xyz(const FileHead& head) {
  if (head.rows.size() < 2) return false;
  const auto is_first_atom = [&](const FileHead::Row& row) {
    return row.line == head.rows[0].line + 2 && has_point(row.text, ' ', 1);
  };
  return (parse_integer(head.first_row()) && std::ranges::any_of(head.rows, is_first_atom)) ||
         (has_point(head.first_row(), ' ', 0) && has_point(head.rows[1].text, ' ', 0));
}

bool looks_like_csv(const FileHead& head) {
  const std::string first = lower_case(head.first_row());
  return head.rows.size() >= 2 && std::ranges::any_of(std::string_view(",;\t "), [&](char separator) {
           const auto axes = find_axes(column_names(fields_of(first, separator)));
           return has_point(head.rows[1].text, separator, axes ? *(*axes)[0] : 0) &&
                  (axes || has_point(first, separator, 0));
         });
}

bool is_pdb_assembly(const std::filesystem::path& path) {
  const std::string extension = extension_within_gzip(path);
  return extension.starts_with(".pdb") && parse_integer(extension.substr(4));
}

}  // namespace raykiln
