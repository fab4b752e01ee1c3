#include "formats/particles/open.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "formats/input.h"
#include "formats/particles/readers/line_stream.h"
#include "formats/particles/readers/readers.h"
#include "formats/particles/readers/table_names.h"

namespace raykiln {
namespace {

// The Protein Data Bank numbers an entry's biological assemblies: .pdb1, .pdb2 and so on.
bool is_assembly(const std::string& extension) {
  return extension.starts_with(".pdb") && parse_integer(extension.substr(4));
}

std::optional<ParticleFormat> format_by_extension(const std::string& extension) {
  using Format = ParticleFormat;
  constexpr std::pair<std::string_view, ParticleFormat> known[] = {
      {".xyz", Format::xyz},           {".extxyz", Format::xyz},  {".lammpstrj", Format::lammps},
      {".lammpsdump", Format::lammps}, {".dump", Format::lammps}, {".pdb", Format::pdb},
      {".ent", Format::pdb},           {".cif", Format::mmcif},   {".mmcif", Format::mmcif},
      {".csv", Format::csv},           {".tsv", Format::csv}};
  for (const auto& [name, format] : known)
    if (extension == name) return format;
  return is_assembly(extension) ? std::optional(Format::pdb) : std::nullopt;
}

// Whether numbers stand in three fields from `first` on.
bool has_point(std::string_view line, char separator, size_t first) {
  const Fields fields = fields_of(line, separator);
  return fields.size() >= first + 3 &&
         std::ranges::all_of(std::span(fields).subspan(first, 3),
                             [](std::string_view field) { return field_number(field).has_value(); });
}

std::optional<ParticleFormat> format_by_content(const std::filesystem::path& path) {
  std::string text;
  ByteStream(path).append_to(text, 1 << 16);
  TextDecoder().decode(text, 0);
  std::vector<Line> head;
  uint64_t number = 0;
  for (const std::string_view line : split(text, '\n'))
    if (number++; !is_blank_line(line) && !line.starts_with('#')) head.push_back({line, number});
  if (head.empty()) return std::nullopt;
  const std::string first = lower_case(without_blanks(head[0].text));
  const std::string word(fields_of(first)[0]);

  if (first == "ply") return is_ply_of_points(path) ? std::optional(ParticleFormat::ply) : std::nullopt;
  if (word == "item:") return ParticleFormat::lammps;
  if (word.starts_with("data_")) return ParticleFormat::mmcif;
  for (const char* record : {"HEADER ", "TITLE  ", "COMPND ", "REMARK ", "CRYST1 ", "MODEL  ", "ATOM   ", "HETATM "})
    if (head[0].text.starts_with(record)) return ParticleFormat::pdb;
  if (head.size() < 2) return std::nullopt;
  const auto is_first_atom = [&](const Line& line) {
    return line.number == head[0].number + 2 && has_point(line.text, ' ', 1);
  };
  if (parse_integer(first) && std::ranges::any_of(head, is_first_atom)) return ParticleFormat::xyz;
  if (has_point(first, ' ', 0) && has_point(head[1].text, ' ', 0)) return ParticleFormat::xyz;
  for (const char separator : {',', ';', '\t', ' '}) {
    const auto axes = find_axes(column_names(fields_of(first, separator)));
    if (has_point(head[1].text, separator, axes ? *(*axes)[0] : 0) && (axes || has_point(first, separator, 0)))
      return ParticleFormat::csv;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ParticleFormat> detect_particle_format(const std::filesystem::path& path) {
  const std::string extension = extension_within_gzip(path);
  if (const auto format = format_by_extension(extension)) return format;
  const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, extension) > 0;
  };
  if (is_one_of({".json", ".gltf", ".glb", ".obj", ".stl", ".vox"})) return std::nullopt;
  // As in dump.melt and dump.1000.gz.
  const bool is_dump = extension != ".ply" && lower_case(path.filename().string()).starts_with("dump.");
  const auto otherwise = is_dump ? std::optional(ParticleFormat::lammps) : std::nullopt;
  try {
    const auto format = format_by_content(path);
    return format ? format : otherwise;
  } catch (const Error&) {
    return otherwise;  // whoever opens the file reports what is wrong with it
  }
}

std::unique_ptr<Trajectory> open_trajectory(const std::filesystem::path& path, ParticleFormat format,
                                            MessageSink warn) {
  switch (format) {
    case ParticleFormat::xyz: return open_xyz(path, std::move(warn));
    case ParticleFormat::lammps: return open_lammps(path, std::move(warn));
    case ParticleFormat::pdb: return open_pdb(path, is_assembly(extension_within_gzip(path)), std::move(warn));
    case ParticleFormat::mmcif: return open_cif(path, std::move(warn));
    case ParticleFormat::csv: return open_table(path, TableKind::csv, std::move(warn));
    default: return open_ply_points(path, std::move(warn));
  }
}

}  // namespace raykiln
