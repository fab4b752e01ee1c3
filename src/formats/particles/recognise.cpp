#include "formats/particles/recognise.h"

#include <algorithm>
#include <span>

#include "core/text.h"
#include "formats/input.h"
#include "formats/particles/readers/table_names.h"
#include "formats/text/fields.h"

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

// By its name, or by a scale and three edges after the title.
bool looks_like_vasp(const FileHead& head) {
  const std::string name = head.path.filename().string();
  for (const char* word : {"POSCAR", "CONTCAR", "XDATCAR", ".vasp"})
    if (name.find(word) != std::string::npos) return true;
  return std::ranges::count_if(head.rows, [](const FileHead::Row& row) {
           if (row.line == 2) return parse_number(trim(row.text)).has_value();
           return row.line > 2 && row.line <= 5
                      ? has_point(row.text, ' ', 0)
                      : (row.line == 7 || row.line == 8) &&
                            std::string_view("dcs").find(lower_case(trim(row.text))[0]) != std::string_view::npos;
         }) >= 5;
}

bool looks_like_lammps_data(const FileHead& head) {
  const auto has_row_with = [&](std::string_view word, size_t place) {
    return std::ranges::any_of(std::span(head.rows).first(std::min<size_t>(head.rows.size(), 32)),
                               [&](const FileHead::Row& row) {
                                 const Fields fields = fields_of(row.text);
                                 return fields.size() > place && fields[place] == word && parse_number(fields[0]);
                               });
  };
  return has_row_with("atoms", 1) && has_row_with("xlo", 2);
}

// Its files are often named .xyz, but have no line for a comment: after the count comes a box or the first atom.
bool looks_like_tinker(const FileHead& head) {
  if (head.rows.size() < 3 || !parse_integer(head.first_row().substr(0, head.first_row().find_first_of(" \t"))))
    return false;
  const Fields second = fields_of(head.rows[1].text);
  const bool has_box =
      second.size() == 6 && has_point(head.rows[1].text, ' ', 0) && has_point(head.rows[1].text, ' ', 3);
  const FileHead::Row& atom = head.rows[has_box ? 2 : 1];
  const Fields fields = fields_of(atom.text);
  return atom.line == (has_box ? 3 : 2) && fields.size() >= 6 && fields[0] == "1" && !parse_number(fields[1]) &&
         has_point(atom.text, ' ', 2) && parse_integer(fields[5]);
}

bool looks_like_mol2(const FileHead& head) { return head.first_row().starts_with("@<TRIPOS>"); }

bool looks_like_sdf(const FileHead& head) {
  return std::ranges::any_of(
      head.rows, [](const FileHead::Row& row) { return row.line == 4 && trim(row.text).ends_with("V2000"); });
}

bool looks_like_psf(const FileHead& head) { return head.first_row() == "PSF" || head.first_row().starts_with("PSF "); }

bool looks_like_dcd(const FileHead& head) { return head.bytes.size() > 8 && head.bytes.substr(4, 4) == "CORD"; }

bool looks_like_netcdf(const FileHead& head) {
  return head.bytes.starts_with("CDF") && head.bytes.find("AMBER") != std::string::npos;
}

bool is_pdb_assembly(const std::filesystem::path& path) {
  const std::string extension = extension_within_gzip(path);
  return extension.starts_with(".pdb") && parse_integer(extension.substr(4));
}

}  // namespace raykiln
