// VASP's CHGCAR and its kin: a structure as in POSCAR, and then one to four grids over its cell.
#include "formats/particles/readers/vasp.h"
#include "formats/volumes/dense_samples.h"
#include "formats/volumes/grid_text.h"
#include "formats/volumes/readers.h"

namespace raykiln {
namespace {

// Nothing but the name of a file tells what it holds.
bool is_named_after(const std::filesystem::path& path, std::string_view word) {
  return lower_case(path.filename().string()).find(word) != std::string::npos;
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
  LineStream lines(path);
  GridText text(lines);
  ParticleFrame atoms = read_vasp_positions(text, read_vasp_header(text));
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
