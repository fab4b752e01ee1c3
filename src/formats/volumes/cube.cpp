// Gaussian's cube files: two titles, a lattice, atoms, and values with the last axis running fastest.
#include "formats/particles/element_symbols.h"
#include "formats/volumes/dense_samples.h"
#include "formats/volumes/grid_limits.h"
#include "formats/volumes/grid_text.h"
#include "formats/volumes/readers.h"

namespace raykiln {
namespace {

constexpr double bohr_in_angstroms = 0.529177210903;

std::optional<ParticleFrame> cube_atoms(GridText& text, uint64_t count, double unit) {
  ParticleFrame atoms = no_atoms("element");
  for (uint64_t i = 0; i < count; i++) {
    // Some writers leave out the charge that comes second.
    const std::vector<double> row = text.numbers(4, "an atom's number, charge and position");
    const double* at = &row[row.size() > 4 ? 2 : 1];
    // Dummy and ghost atoms have no element.
    const std::string_view element = element_symbol(int(std::clamp(row[0], 0., 1000.)));
    if (!element.empty()) add_atom(atoms, element, Vec3{at[0], at[1], at[2]} * unit);
  }
  return atoms.positions.empty() ? std::nullopt : std::optional(std::move(atoms));
}

size_t cube_grid_count(const GridText& text, double number) {
  const int64_t count = text.whole(number, "a count of grids");
  if (count < 1 || uint64_t(count) > grid_limits::grids)
    throw text.error(count, " grids are not within the limits of 1 and ", grid_limits::grids);
  return size_t(count);
}

// A count and that many numbers, on as many lines as they take.
std::vector<std::string> orbital_names(GridText& text) {
  std::vector<double> numbers = text.numbers(1, "the count of orbitals and their numbers");
  const size_t count = cube_grid_count(text, numbers[0]);
  while (numbers.size() <= count)
    for (const double number : text.numbers(1, "the numbers of the orbitals")) numbers.push_back(number);
  std::vector<std::string> names;
  for (size_t i = 1; i <= count; i++)
    names.push_back(concat("orbital ", text.whole(numbers[i], "an orbital's number")));
  return names;
}

std::vector<std::string> value_names(size_t count) {
  std::vector<std::string> names{"values"};
  while (names.size() < count) names.push_back(concat("values ", names.size() + 1));
  return names;
}

}  // namespace

// Three axes, and an atom with one field more.
bool looks_like_cube(const FileHead& head) {
  const auto numbers_on = [&](uint64_t line) {
    const auto row = std::ranges::find(head.rows, line, &FileHead::Row::line);
    return row == head.rows.end() ? 0 : leading_numbers(row->text).size();
  };
  return numbers_on(3) >= 4 && numbers_on(4) == 4 && numbers_on(5) == 4 && numbers_on(6) == 4 && numbers_on(7) == 5;
}

VolumeFrame read_cube(const std::filesystem::path& path, const ReadContext& /*context*/) {
  LineStream lines(path);
  GridText text(lines);
  text.line("a title");
  text.line("a second title");
  const std::vector<double> first = text.numbers(4, "the count of atoms and the origin");
  const int64_t atom_count = text.whole(first[0], "a count of atoms");
  if (uint64_t(std::abs(atom_count)) > grid_limits::atoms)
    throw text.error("it has more atoms than the limit of ", grid_limits::atoms);
  const size_t value_count = first.size() > 4 && first[4] != 0 ? cube_grid_count(text, first[4]) : 1;

  std::array<int64_t, 3> counts{};
  std::array<Vec3, 3> axes;
  for (size_t axis = 0; axis < 3; axis++) {
    const std::vector<double> row = text.numbers(4, "an axis: a count of samples and a step");
    counts[axis] = text.whole(row[0], "a count of samples"), axes[axis] = {row[1], row[2], row[3]};
  }
  const Cell size = checked_grid_size(path.string(), std::abs(counts[0]), std::abs(counts[1]), std::abs(counts[2]));
  const double unit = counts[0] < 0 ? 1 : bohr_in_angstroms;
  const Transform from_cells =
      scaling(Vec3::all(unit)) * Transform{axes[0], axes[1], axes[2], {first[1], first[2], first[3]}};

  VolumeFrame frame{.subject = GridSubject::electrons, .up = UpAxis::z};
  frame.atoms = cube_atoms(text, std::abs(atom_count), unit);
  const std::vector<std::string> names = atom_count < 0 ? orbital_names(text) : value_names(value_count);
  const StoredBytes values = StoredBytes::holding(text.samples(sample_count(size) * names.size()));
  const DenseLayout layout{.steps = {names.size() * size.z * size.y, names.size() * size.z, names.size()}};
  for (size_t i = 0; i < names.size(); i++)
    frame.grids.push_back(surveyed({.name = names[i],
                                    .file = path,
                                    .size = size,
                                    .from_cells = from_cells,
                                    .samples = dense_samples(values.from(i * sizeof(float)), layout)}));
  return frame;
}

}  // namespace raykiln
