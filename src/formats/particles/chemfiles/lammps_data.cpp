#include "formats/particles/chemfiles/lammps_data.h"

#include "core/text.h"
#include "formats/text/fields.h"
#include "formats/text/line_stream.h"

namespace raykiln {
namespace {

// Files that LAMMPS did not write often do not state their style. Three image flags may follow each style's fields.
std::string_view atom_style_of(const Fields& row) {
  const size_t fields =
      size_t(std::ranges::find_if(row, [](std::string_view field) { return field.starts_with('#'); }) - row.begin());
  if (fields == 5 || fields == 8) return "atomic";
  if (fields == 6 || fields == 9) return parse_integer(row[2]) > 0 ? "molecular" : "charge";
  return "full";
}

// Calls visit(line, its fields, the section of which it is a row). That is empty for the header and for headings.
template <class Visit>
void for_each_data_line(const std::filesystem::path& path, const Visit& visit) {
  std::string section;
  for (LineStream lines(path); lines.has_line(); lines.advance()) {
    const Fields words = fields_of(lines.line().text);
    const bool is_row = !words.empty() && parse_number(words[0]);
    if (!words.empty() && !is_row && !words[0].starts_with('#') && lines.line().number > 1) section = words[0];
    visit(lines.line().text, words, is_row ? section : std::string());
  }
}

}  // namespace

LammpsExtras copy_lammps_data(const std::filesystem::path& from, std::ostream& out) {
  LammpsExtras extras;
  std::string style;
  for_each_data_line(from, [&](std::string_view line, const Fields& words, const std::string& section) {
    for (int axis = 0; axis < 3; axis++)
      if (words.size() >= 4 && words[2] == concat("xyz"[axis], "lo"))
        extras.corner[axis] = parse_number(words[0]).value_or(0);
    const auto stated = std::ranges::find(words, "atom_style");
    if (words.end() - stated > 1 && extras.ids.empty()) style = stated[1];
    if (const size_t sign = line.find('#');
        sign != std::string_view::npos && words[0].starts_with("Atoms") && fields_of(line.substr(sign + 1)).size() == 1)
      style = trim(line.substr(sign + 1));
    if (section != "Atoms") return;
    if (style.empty()) style = atom_style_of(words);
    extras.ids.push_back(parse_integer(words[0]).value_or(0));
  });
  std::ranges::sort(extras.ids);
  for_each_data_line(from, [&](std::string_view line, const Fields& words, const std::string& section) {
    const bool is_of_atom = section == "Atoms" || section == "Velocities";
    if (!is_of_atom && section != "Bonds") {
      if (!words.empty() && words[0].starts_with("Atoms"))
        out << "Atoms # " << style << '\n';
      else
        out << line << '\n';
      return;
    }
    for (size_t i = 0; i < words.size(); i++) {
      const auto id = (is_of_atom ? i == 0 : i == 2 || i == 3) ? parse_integer(words[i]) : std::nullopt;
      const auto place = id ? std::ranges::lower_bound(extras.ids, *id) : extras.ids.end();
      if (!id)
        out << words[i];
      else if (place != extras.ids.end() && *place == *id)
        out << place - extras.ids.begin() + 1;
      else
        out << '0';
      out << ' ';
    }
    out << '\n';
  });
  return extras;
}

}  // namespace raykiln
