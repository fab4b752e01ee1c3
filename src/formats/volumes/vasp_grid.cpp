// VASP's CHGCAR and its kin: a structure as in POSCAR, and then one to four grids over its cell.
#include "formats/particles/element_symbols.h"
#include "formats/volumes/dense_samples.h"
#include "formats/volumes/grid_limits.h"
#include "formats/volumes/grid_text.h"
#include "formats/volumes/readers.h"

namespace raykiln {
namespace {

constexpr size_t most_species = 1024;

// Nothing but the name of a file tells what it holds.
bool is_named_after(const std::filesystem::path& path, std::string_view word) {
  return lower_case(path.filename().string()).find(word) != std::string::npos;
}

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

struct Species {
  std::vector<std::string> elements;  // empty if the file does not tell
  std::vector<int64_t> counts;
};

// VASP 5 has names before the counts, and both may take several lines. By custom, VASP 4 has them as its title.
Species read_species(GridText& text, const std::string& title) {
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
  Species species{elements_named(names.empty() ? title : names)};
  if (species.elements.size() != counts.size()) species.elements.clear();
  uint64_t total = 0;
  for (const double count : counts) {
    species.counts.push_back(text.whole(count, "a count of atoms"));
    if (count < 0 || (total += species.counts.back()) > grid_limits::atoms)
      throw text.error("its count of atoms is not within the limits of 0 and ", grid_limits::atoms);
  }
  return species;
}

ParticleFrame read_structure(GridText& text) {
  const auto point = [&](std::string_view what) {
    const std::vector<double> row = text.numbers(3, what);
    return Vec3{row[0], row[1], row[2]};
  };
  const std::string title(text.line("a title"));
  const std::vector<double> factors = text.numbers(1, "a scale");
  const Transform unscaled{point("a cell's edge"), point("a cell's edge"), point("a cell's edge"), {}};
  // A negative scale is the cell's volume.
  const double factor = factors[0] < 0 ? std::cbrt(-factors[0] / std::abs(unscaled.determinant())) : factors[0];
  const Transform scale = scaling(factors.size() >= 3 ? Vec3{factors[0], factors[1], factors[2]} : Vec3::all(factor));
  const Transform cell = scale * unscaled;

  const Species species = read_species(text, title);
  char mode = first_letter(text.line("Direct or Cartesian"));
  if (mode == 's') mode = first_letter(text.line("Direct or Cartesian"));  // after "Selective dynamics"
  const Transform& to_angstroms = mode == 'c' || mode == 'k' ? scale : cell;

  ParticleFrame atoms = no_atoms(species.elements.empty() ? "type" : "element");
  atoms.cell = UnitCell{{}, {cell.x, cell.y, cell.z}};
  for (size_t kind = 0; kind < species.counts.size(); kind++) {
    const std::string label = species.elements.empty() ? concat(kind + 1) : species.elements[kind];
    for (int64_t i = 0; i < species.counts[kind]; i++) {
      const Vec3 position = to_angstroms.point(point("an atom's position"));
      if (!is_finite(position.as<float>())) throw text.error("the atom has no finite place");
      add_atom(atoms, label, position);
    }
  }
  return atoms;
}

// Passes augmentation charges and magnetic moments. In a CHG file, the structure of another step may come instead.
bool find_next_grid(GridText& text, const std::vector<double>& size) {
  while (text.has_line()) {
    const std::string_view line = text.line("a grid");
    if (line == "Direct") return false;
    if (line.find('.') == std::string_view::npos && leading_numbers(line) == size) return true;
  }
  return false;
}

std::string vasp_grid_name(std::string_view quantity, size_t index, size_t count) {
  if (index == 0) return std::string(quantity);
  if (quantity != "density") return concat(quantity, " ", index + 1);
  return count == 2 ? "spin" : concat("spin ", "xyz"[index - 1]);
}

}  // namespace

// A scale and three edges. Unlike a POSCAR, it has three whole numbers after a blank line.
bool looks_like_vasp_grid(const FileHead& head) {
  for (const char* name : {"chgcar", "parchg", "aeccar", "elfcar", "locpot"})
    if (is_named_after(head.path, name)) return true;
  size_t header_lines = 0;
  for (size_t i = 0; i < head.rows.size(); i++) {
    const auto& [text, line] = head.rows[i];
    if (line <= 5 && line > 1 && leading_numbers(text).size() == (line == 2 ? 1 : 3)) header_lines++;
    if (line <= 5) continue;
    if (header_lines < 4) return false;
    if (line > head.rows[i - 1].line + 1) return leading_numbers(text).size() == 3 && text.find('.') == text.npos;
  }
  return false;
}

VolumeFrame read_vasp_grid(const std::filesystem::path& path, const ReadContext& /*context*/) {
  GridText text(path);
  ParticleFrame atoms = read_structure(text);
  text.skip_blank_lines();
  const std::vector<double> counts = text.numbers(3, "the size of a grid");
  const auto side = [&](size_t axis) { return text.whole(counts[axis], "the size of a grid"); };
  const Cell size = checked_grid_size(path.string(), side(0), side(1), side(2));

  std::vector<StoredBytes> values;
  do {
    check_held_bytes(path.string(), (values.size() + 1) * sample_count(size) * sizeof(float));
    values.push_back(StoredBytes::holding(text.samples(sample_count(size))));
  } while (values.size() < 4 && find_next_grid(text, counts));

  const auto& [a, b, c] = atoms.cell->edges;
  const std::string_view quantity = is_named_after(path, "locpot")   ? "potential"
                                    : is_named_after(path, "elfcar") ? "localization"
                                                                     : "density";
  // Densities are written times the volume of the cell.
  const DenseLayout layout{.steps = packed_steps(size),
                           .scale = quantity == "density" ? 1 / std::abs(dot(a, cross(b, c))) : 1};
  VolumeFrame frame{.subject = GridSubject::electrons, .up = UpAxis::z, .is_periodic = true};
  for (size_t i = 0; i < values.size(); i++)
    frame.grids.push_back(surveyed({.name = vasp_grid_name(quantity, i, values.size()),
                                    .file = path,
                                    .size = size,
                                    .from_cells = {a / double(size.x), b / double(size.y), c / double(size.z), {}},
                                    .samples = dense_samples(values[i], layout)}));
  if (!atoms.positions.empty()) frame.atoms = std::move(atoms);
  return frame;
}

}  // namespace raykiln
