// The Protein Data Bank's format of fixed columns.
#include <algorithm>

#include "formats/particles/element_symbols.h"
#include "formats/particles/readers/columns.h"
#include "formats/particles/readers/crystal_cell.h"
#include "formats/particles/readers/readers.h"
#include "formats/particles/readers/text_rows.h"
#include "formats/particles/readers/text_trajectory.h"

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

// Unlike a title that begins with "Atomic".
bool is_atom(std::string_view line) {
  return is_record(line, "HETATM") || (is_record(line, "ATOM") && (line.size() == 4 || line[4] < 'A'));
}

bool is_letter(char c) { return unsigned((c | ('a' - 'A')) - 'a') < 26; }

// Large systems overflow their serial numbers into letters or stars.
std::string_view if_decimal(std::string_view field) {
  return std::ranges::all_of(field, [](char c) { return c == '-' || (c >= '0' && c <= '9'); }) ? field : "";
}

// Symbols are right-justified in the name's first two columns: "CA  " is calcium and " CA " an alpha carbon.
std::string_view element_from_name(std::string_view line) {
  const std::string_view name = columns(line, 13, 16), residue = columns(line, 18, 21);
  if (name == residue) {
    constexpr std::string_view charmm_ions[][2] = {{"SOD", "Na"}, {"POT", "K"}, {"CLA", "Cl"}, {"CAL", "Ca"}};
    for (const auto& ion : charmm_ions)
      if (name == ion[0]) return ion[1];
    return name;
  }
  const size_t first = std::ranges::find_if(name, is_letter) - name.begin();
  if (!is_letter(line[12])) return name.substr(first, 1);
  // Long names fill all four columns, and some writers left-justify every name.
  constexpr std::string_view amino_acids =
      "ALA ARG ASN ASP CYS GLN GLU GLY HIS ILE LEU LYS MET PHE PRO SER THR TRP TYR VAL";
  const bool is_organic = (name.size() == 4 && is_record(name, "H")) ||
                          (residue.size() == 3 && amino_acids.find(residue) != std::string_view::npos);
  return name.substr(0, is_organic ? 1 : 2);
}

void split_atom(std::string_view line, Fields& fields) {
  if (line.size() < 54) return fields.clear();
  // Old files have their entry's code and a line number where the element now is.
  const std::string_view element = columns(line, 77, 78);
  const bool has_element = !element.empty() && std::ranges::all_of(element, is_letter);
  fields = {columns(line, 31, 38),
            columns(line, 39, 46),
            columns(line, 47, 54),
            has_element ? element : element_from_name(line),
            if_decimal(columns(line, 7, 11)),
            columns(line, 13, 16),
            columns(line, 17, 17),
            columns(line, 18, 21),
            columns(line, 22, 22),
            if_decimal(columns(line, 23, 26)),
            columns(line, 55, 60),
            columns(line, 61, 66),
            is_record(line, "H") ? "1" : "0"};
}

std::optional<UnitCell> read_cell(std::string_view line) {
  const auto number = [&](size_t first, size_t last) { return field_number(columns(line, first, last)).value_or(0); };
  return crystal_cell({number(7, 15), number(16, 24), number(25, 33)},
                      {number(34, 40), number(41, 47), number(48, 54)});
}

class PdbTrajectory : public TextTrajectory {
 public:
  PdbTrajectory(const std::filesystem::path& path, bool is_assembly, MessageSink sink)
      : TextTrajectory(path, std::move(sink)), is_assembly_(is_assembly) {}

 private:
  Found next_frame(ParticleFrame* frame) override {
    if (at_first_frame()) cell_.reset();
    bool has_begun = false;
    for (; lines.has_line() && !is_atom(lines.line().text); lines.advance()) {
      if (is_record(lines.line().text, "CRYST1")) cell_ = read_cell(lines.line().text);
      has_begun = has_begun || is_record(lines.line().text, "MODEL");
    }
    if (!lines.has_line()) return has_begun && !at_first_frame() ? Found::cut_frame : Found::end;

    TextRows rows(lines, layout_, frame, warn);
    const bool is_whole = rows.take_while([&](std::string_view line) {
      if (is_atom(line)) return TextRows::Verdict::row;
      return !is_assembly_ && (is_record(line, "END") || is_record(line, "MODEL")) ? TextRows::Verdict::stop
                                                                                   : TextRows::Verdict::skip;
    });
    if (!is_whole || ends_early(rows.taken())) return Found::cut_frame;
    if (frame != nullptr) {
      frame->cell = cell_;
      relabel(*find_column(*frame, "element"), [](const std::string& label) {
        const std::string_view symbol = element_of_label(label);
        return symbol.empty() ? label : std::string(symbol);
      });
    }
    return Found::frame;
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
                                    {FieldRole::number, "occupancy"},
                                    {FieldRole::number, "bfactor"},
                                    {FieldRole::number, "hetero"}},
                          .required = 3,
                          .split = split_atom};
  bool is_assembly_;
  std::optional<UnitCell> cell_;  // holds until the next CRYST1
};

}  // namespace

std::unique_ptr<Trajectory> open_pdb(const std::filesystem::path& path, bool is_assembly, MessageSink warn) {
  return std::make_unique<PdbTrajectory>(path, is_assembly, std::move(warn));
}

}  // namespace raykiln
