#include "formats/particles/readers/vasp.h"

#include "formats/particles/element_symbols.h"
#include "formats/particles/readers/readers.h"
#include "formats/particles/readers/text_trajectory.h"
#include "formats/volumes/grid_limits.h"

namespace raykiln {
namespace {

constexpr size_t most_species = 1024;

// In lower case, and a blank for an empty line.
char first_letter(std::string_view line) { return line.empty() ? ' ' : lower_case(line.substr(0, 1))[0]; }

// Of names such as Li_sv and Fe/3a5f9c. Empty unless each begins with a symbol.
std::vector<std::string> elements_named(std::string_view line) {
  std::vector<std::string> elements;
  for (const std::string_view word : fields_of(line)) {
    elements.emplace_back(symbol_spelt(word.substr(0, word.find_first_of("_/.0123456789"))));
    if (elements.back().empty()) return {};
  }
  return elements;
}

// VASP 5 has names before the counts, and both may take several lines. By custom, VASP 4 has them as its title.
VaspHeader read_species(GridText& text, const std::string& title) {
  std::string names;
  size_t named = 0;
  std::vector<double> counts;
  while (counts.size() < std::max<size_t>(named, 1)) {
    const std::string_view line = text.line("the counts of atoms");
    const std::vector<double> numbers = leading_numbers(line);
    if (numbers.empty() && (line.empty() || !counts.empty())) throw text.error("expected the counts of atoms");
    if (numbers.empty()) names += concat(" ", line), named += fields_of(line).size();
    counts.insert(counts.end(), numbers.begin(), numbers.end());
    if (std::max(named, counts.size()) > most_species)
      throw text.error("it has more kinds of atoms than the limit of ", most_species);
  }
  VaspHeader species{.elements = elements_named(names.empty() ? title : names)};
  if (species.elements.size() != counts.size()) species.elements.clear();
  uint64_t total = 0;
  for (const double count : counts) {
    species.counts.push_back(text.whole(count, "a count of atoms"));
    if (count < 0 || (total += species.counts.back()) > grid_limits::atoms)
      throw text.error("its count of atoms is not within the limits of 0 and ", grid_limits::atoms);
  }
  return species;
}

Vec3 read_point(GridText& text, std::string_view what) {
  const std::vector<double> row = text.numbers(3, what);
  return {row[0], row[1], row[2]};
}

class VaspTrajectory : public TextTrajectory {
 public:
  VaspTrajectory(const std::filesystem::path& path, MessageSink sink) : TextTrajectory(path, std::move(sink)) {}

 private:
  bool at_configuration() {
    return lines.has_line() && lower_case(lines.line().text).find("configuration") != std::string::npos;
  }

  // A CONTCAR goes on with velocities. An XDATCAR repeats its header only where the cell changes.
  Found next_frame(ParticleFrame* frame) override {
    if (at_first_frame() ? !lines.has_line() : !has_steps_ || !lines.skip_blank_lines()) return Found::end;
    GridText text(lines);
    try {
      if (at_first_frame() || !at_configuration()) header_ = read_vasp_header(text);
      has_steps_ = at_configuration();
      ParticleFrame atoms = read_vasp_positions(text, header_);
      atoms.is_crystal = !has_steps_;
      if (frame != nullptr) *frame = std::move(atoms);
    } catch (const Error&) {
      if (at_first_frame() || lines.has_line()) throw;
      return Found::cut_frame;
    }
    return Found::frame;
  }

  VaspHeader header_;
  bool has_steps_ = false;
};

}  // namespace

VaspHeader read_vasp_header(GridText& text) {
  const std::string title(text.line("a title"));
  const std::vector<double> factors = text.numbers(1, "a scale");
  const Transform unscaled{
      read_point(text, "a cell's edge"), read_point(text, "a cell's edge"), read_point(text, "a cell's edge"), {}};
  // A negative scale is the cell's volume.
  const double factor = factors[0] < 0 ? std::cbrt(-factors[0] / std::abs(unscaled.determinant())) : factors[0];
  VaspHeader header = read_species(text, title);
  header.scale = scaling(factors.size() >= 3 ? Vec3{factors[0], factors[1], factors[2]} : Vec3::all(factor));
  header.cell = header.scale * unscaled;
  return header;
}

ParticleFrame read_vasp_positions(GridText& text, const VaspHeader& header) {
  char mode = first_letter(text.line("Direct or Cartesian"));
  if (mode == 's') mode = first_letter(text.line("Direct or Cartesian"));  // after "Selective dynamics"
  const Transform& to_angstroms = mode == 'c' || mode == 'k' ? header.scale : header.cell;

  ParticleFrame atoms = no_atoms(header.elements.empty() ? "type" : "element");
  atoms.cell = UnitCell{{}, {header.cell.x, header.cell.y, header.cell.z}};
  for (size_t kind = 0; kind < header.counts.size(); kind++) {
    const std::string label = header.elements.empty() ? concat(kind + 1) : header.elements[kind];
    for (int64_t i = 0; i < header.counts[kind]; i++) {
      const Vec3 position = to_angstroms.point(read_point(text, "an atom's position"));
      if (!is_finite(position.as<float>())) throw text.error("the atom has no finite place");
      add_atom(atoms, label, position);
    }
  }
  return atoms;
}

std::unique_ptr<Trajectory> open_vasp(const std::filesystem::path& path, MessageSink warn) {
  return std::make_unique<VaspTrajectory>(path, std::move(warn));
}

}  // namespace raykiln
