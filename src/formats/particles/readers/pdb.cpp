// The Protein Data Bank's format of fixed columns.
#include <algorithm>
#include <unordered_map>

#include "formats/particles/atom_names.h"
#include "formats/particles/element_symbols.h"
#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/crystal_cell.h"
#include "formats/particles/readers/readers.h"
#include "formats/particles/readers/text_rows.h"
#include "formats/particles/readers/text_trajectory.h"
#include "formats/particles/recognise.h"
#include "formats/text/text_encoding.h"

namespace raykiln {
namespace {

// Counted from 1 and inclusive, as the specification does.
std::string_view columns(std::string_view line, size_t first, size_t last) {
  return first > line.size() ? "" : without_blanks(line.substr(first - 1, last - first + 1));
}

bool is_record(std::string_view line, std::string_view name) {
  return line.size() >= name.size() && std::equal(name.begin(), name.end(), line.begin(), [](char upper, char c) {
           return c == upper || c == upper + ('a' - 'A');
         });
}

// A title that begins with "Atomic" is no atom.
bool is_atom(std::string_view line) {
  return is_record(line, "HETATM") || (is_record(line, "ATOM") && (line.size() == 4 || line[4] < 'A'));
}

bool is_letter(char c) { return unsigned((c | ('a' - 'A')) - 'a') < 26; }

// Not the ENDROOT or ENDBRANCH of a docking program.
bool ends_model(std::string_view line) {
  return is_record(line, "MODEL") || is_record(line, "ENDMDL") ||
         (is_record(line, "END") && (line.size() == 3 || !is_letter(line[3])));
}

// Large systems overflow their serial numbers into letters or stars.
std::string_view if_decimal(std::string_view field) {
  return std::ranges::all_of(field, [](char c) { return c == '-' || (c >= '0' && c <= '9'); }) ? field : "";
}

// The name with its alignment, and the residue. It stands in for a missing element until all names are known.
std::string_view name_and_residue(std::string_view line) { return line.substr(12, 9); }

void resolve_elements(Column& column) {
  const auto is_given = [&](size_t i) { return column.labels[i].size() <= 2; };
  std::vector<AtomName> names(column.labels.size());
  for (size_t i = 0; i < names.size(); i++) {
    const std::string_view label = column.labels[i];
    names[i] = is_given(i) ? AtomName{label} : AtomName{columns(label, 1, 4), columns(label, 6, 9), label[0] == ' '};
  }
  const std::vector<std::string_view> symbols = elements_of_names(names);
  relabel(column, [&](size_t i) {
    const std::string_view letters = letters_of(names[i].name);
    if (is_given(i) && atomic_number(letters)) return symbol_spelt(letters);
    return symbols[i].empty() || letters.empty() ? letters : symbols[i];
  });
}

// Docking programs write a charge and then their own type, such as A for an aromatic carbon or OA for an acceptor.
std::string_view element_field(std::string_view line) {
  if (line.size() < 78 || line[72] != '.' || line[76] != ' ') return columns(line, 77, 78);
  const std::string_view type = columns(line, 78, 79);
  if (type == "A") return "C";
  const bool tells_bonding = type.size() == 2 && std::string_view("HNOS").find(type[0]) != std::string_view::npos &&
                             std::string_view("ADS").find(type[1]) != std::string_view::npos;
  return tells_bonding || type == "CG" ? type.substr(0, 1) : type;
}

void split_atom(std::string_view line, Fields& fields) {
  if (line.size() < 54) return fields.clear();
  // Old files have their entry's code and a line number where the element now is.
  const std::string_view element = element_field(line);
  const bool has_element = !element.empty() && std::ranges::all_of(element, is_letter);
  fields = {columns(line, 31, 38),
            columns(line, 39, 46),
            columns(line, 47, 54),
            has_element ? element : name_and_residue(line),
            if_decimal(columns(line, 7, 11)),
            columns(line, 13, 16),
            columns(line, 17, 17),
            columns(line, 18, 21),
            columns(line, 22, 22),
            if_decimal(columns(line, 23, 26)),
            columns(line, 27, 27),
            columns(line, 55, 60),
            columns(line, 61, 66),
            is_record(line, "H") ? "1" : "0"};
}

// What the CRYST1 and SCALE records tell.
struct StatedCrystal {
  std::optional<UnitCell> cell;
  std::string space_group;
  Transform to_fractions;

  void read(std::string_view line) {
    const auto number = [&](size_t first, size_t last) { return field_number(columns(line, first, last)).value_or(0); };
    // Some writers let the next number slip into the columns of the group.
    const std::string_view group = columns(line, 56, 66);
    if (is_record(line, "CRYST1"))
      *this = {crystal_cell({number(7, 15), number(16, 24), number(25, 33)},
                            {number(34, 40), number(41, 47), number(48, 54)}),
               printable_utf8(group.substr(0, group.find("   ")))};
    else if (is_record(line, "SCALE") && line.size() > 5 && line[5] >= '1' && line[5] <= '3')
      set_row(to_fractions, line[5] - '1', {number(11, 20), number(21, 30), number(31, 40), number(46, 55)});
  }
};

// A HELIX or SHEET record, whose residues stand in the columns of their chains and numbers.
void read_stretch(std::string_view line, std::vector<StatedStretch>& stretches) {
  const bool is_helix = is_record(line, "HELIX ");
  if (!is_helix && !is_record(line, "SHEET ")) return;
  const size_t chain = is_helix ? 20 : 22, first = is_helix ? 22 : 23, last = 34;
  const auto residue = [&](size_t at) {
    return std::pair(field_number(columns(line, at, at + 3)).value_or(NAN), std::string(columns(line, at + 4, at + 4)));
  };
  stretches.push_back({is_helix ? SecondaryStructure::helix : SecondaryStructure::sheet,
                       std::string(columns(line, chain, chain)), residue(first), residue(last)});
}

using SerialPairs = std::vector<std::array<int64_t, 2>>;

void read_connections(std::string_view line, SerialPairs& pairs) {
  if (!is_record(line, "CONECT")) return;
  const auto own = parse_integer(columns(line, 7, 11));
  for (size_t at = 12; own && at < 32; at += 5)
    if (const auto other = parse_integer(columns(line, at, at + 4)); other && *other != *own)
      pairs.push_back({std::min(*own, *other), std::max(*own, *other)});
}

// Where serial numbers repeat, as in an assembly or past 99999, a record cannot tell which atom it means.
void add_bonds(SerialPairs pairs, ParticleFrame& frame) {
  if (pairs.empty()) return;
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  std::unordered_map<float, uint32_t> places;
  const std::vector<float>& serials = find_column(frame, "id")->numbers;
  for (uint32_t i = 0; i < serials.size(); i++)
    if (!std::isnan(serials[i]) && !places.emplace(serials[i], i).second) return;
  std::vector<Bond> bonds;
  for (const auto& [first, second] : pairs)
    if (places.contains(float(first)) && places.contains(float(second)))
      bonds.push_back({places[float(first)], places[float(second)]});
  if (!bonds.empty()) frame.bonds = std::make_shared<std::vector<Bond>>(std::move(bonds));
}

class PdbTrajectory : public TextTrajectory {
 public:
  PdbTrajectory(const std::filesystem::path& path, bool is_assembly, MessageSink sink)
      : TextTrajectory(path, std::move(sink)), is_assembly_(is_assembly) {}

 private:
  Found next_frame(ParticleFrame* frame) override {
    if (at_first_frame()) crystal_ = {}, stretches_.clear();
    std::vector<StatedStretch> stretches;
    bool has_begun = false;
    for (; lines.has_line() && !is_atom(lines.line().text); lines.advance()) {
      crystal_.read(lines.line().text);
      read_stretch(lines.line().text, stretches);
      has_begun = has_begun || is_record(lines.line().text, "MODEL");
    }
    if (!lines.has_line()) return has_begun && !at_first_frame() ? Found::cut_frame : Found::end;

    if (!stretches.empty()) stretches_ = std::move(stretches);

    SerialPairs pairs;
    TextRows rows(lines, layout_, frame, warn);
    const bool is_whole = rows.take_while([&](std::string_view line) {
      if (is_atom(line)) return TextRows::Verdict::row;
      read_connections(line, pairs);
      return !is_assembly_ && ends_model(line) ? TextRows::Verdict::stop : TextRows::Verdict::skip;
    });
    if (!is_whole || ends_early(rows.taken())) return Found::cut_frame;
    if (frame != nullptr) {
      if (crystal_.cell) frame->cell = placed_cell(*crystal_.cell, crystal_.to_fractions);
      if (!is_assembly_) frame->space_group = crystal_.space_group;
      frame->is_in_angstroms = true;
      frame->stretches = stretches_;
      if (at_first_frame()) read_connections_after_model(pairs);
      add_bonds(std::move(pairs), *frame);
      resolve_elements(*find_column(*frame, "element"));
    }
    return Found::frame;
  }

  // CONECT records may follow the ENDMDL of a lone model. After the last of several models they come too late, so
  // such a file's bonds all go by distance.
  void read_connections_after_model(SerialPairs& pairs) {
    if (!lines.has_line() || !is_record(lines.line().text, "ENDMDL")) return;
    for (lines.advance(); lines.has_line() && is_record(lines.line().text, "CONECT"); lines.advance())
      read_connections(lines.line().text, pairs);
  }

  const RowLayout layout_{.roles = {{FieldRole::x, "x"},
                                    {FieldRole::y, "y"},
                                    {FieldRole::z, "z"},
                                    {FieldRole::label, "element"},
                                    {FieldRole::number, "id"},
                                    {FieldRole::label, "name"},
                                    {FieldRole::label, "altloc"},
                                    {FieldRole::label, "resname"},
                                    {FieldRole::label, "chain"},
                                    {FieldRole::number, "resid"},
                                    {FieldRole::label, "icode"},
                                    {FieldRole::number, "occupancy"},
                                    {FieldRole::number, "bfactor"},
                                    {FieldRole::number, "hetero"}},
                          .required = 3,
                          .split = split_atom};
  bool is_assembly_;
  StatedCrystal crystal_;  // holds until the next CRYST1
  std::vector<StatedStretch> stretches_;
};

}  // namespace

std::unique_ptr<Trajectory> open_pdb(const std::filesystem::path& path, MessageSink warn) {
  return std::make_unique<PdbTrajectory>(path, is_pdb_assembly(path), std::move(warn));
}

}  // namespace raykiln
