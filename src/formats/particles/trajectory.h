// What every particle reader yields: frames of positions and named columns, one at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vector.h"

namespace raykiln {

// One value a particle: a number, or an index into `labels`.
struct Column {
  std::string name;                 // in lower case
  std::vector<float> numbers;       // empty in a column of labels
  std::vector<uint32_t> indices;    // empty in a column of numbers
  std::vector<std::string> labels;  // in the order of their first use
  // Ids and times need more digits than a float has. Numbers of this size or more keep them in `exact`, which stays
  // empty unless one has such digits.
  double exact_from = infinity;
  std::vector<double> exact;

  bool is_numeric() const { return labels.empty(); }
};

// The values of these particles, in this order. An empty list stays empty.
template <class Value>
std::vector<Value> rows_of(const std::vector<Value>& values, const std::vector<uint32_t>& rows) {
  std::vector<Value> some(values.empty() ? 0 : rows.size());
  for (size_t i = 0; i < some.size(); i++) some[i] = values[rows[i]];
  return some;
}

inline Column rows_of(const Column& column, const std::vector<uint32_t>& rows) {
  return {column.name,       rows_of(column.numbers, rows), rows_of(column.indices, rows), column.labels,
          column.exact_from, rows_of(column.exact, rows)};
}

// The simulation's cell, a parallelepiped.
struct UnitCell {
  Vec3 corner;
  std::array<Vec3, 3> edges;
};

struct Bond {
  uint32_t first, second;  // places in the frame, which differ
  uint32_t order = 1;      // from 1 to 3
};

enum class SecondaryStructure : uint8_t { coil, helix, sheet };

// Residues from one to another of a chain, by their numbers and insertion codes.
struct StatedStretch {
  SecondaryStructure kind;
  std::string chain;
  std::pair<double, std::string> first, last;
};

// Readers give these names to the columns that have a meaning, whatever their format calls them: "element" (labels,
// spelt as in "Na"), "type", "radius", and "red", "green" and "blue" (sRGB from 0 to 1).
struct ParticleFrame {
  Vec3 origin;                   // near the particles where they are far from zero, so that floats suffice
  std::vector<Vec3f> positions;  // Cartesian, from the origin
  std::vector<Column> columns;   // all but the position
  std::optional<UnitCell> cell;
  // A survey is too wide for floats from any one origin. What rounding takes from a coordinate is kept here if it is
  // more than `tolerance`. Empty if it never is.
  std::vector<Vec3f> remainders;
  double tolerance = infinity;
  bool is_in_angstroms = false;  // by the definition of the format
  std::string frame_column;      // the column that tells frames apart, if one does

  std::shared_ptr<const std::vector<Bond>> bonds;  // those that the file states, if any
  bool states_all_bonds = false;                   // unlike a PDB file, which leaves out the usual ones
  std::vector<StatedStretch> stretches;            // helices and strands
  bool is_crystal = false;                         // one cell of a lattice, rather than a simulation's box
  std::string space_group;                         // where the atoms are only the asymmetric unit of their cell
  bool is_unwrapped = false;                       // atoms that have left the cell are not put back
  bool is_only_topology = false;                   // its positions are all zero
  std::string moment;                              // as in "50 ps", where the file tells
  std::string topology;                            // the file that gave it names and bonds, if another did

  // From the origin, with all the detail that is kept.
  Vec3 exact_position(size_t i) const {
    return positions[i].as<double>() + (remainders.empty() ? Vec3{} : remainders[i].as<double>());
  }
};

// What a float lacks of a coordinate, or 0 if that is within the tolerance.
inline float remainder_of(double coordinate, double tolerance) {
  const double remainder = coordinate - float(coordinate);
  return std::abs(remainder) > tolerance ? float(remainder) : 0;
}

inline constexpr std::array channel_names{"red", "green", "blue"};

// Null where the frame has no such column. The position is not one. The column is const if the frame is.
auto* find_column(auto& frame, std::string_view name) {
  const auto found = std::ranges::find(frame.columns, name, &Column::name);
  return found == frame.columns.end() ? nullptr : &*found;
}

// An open particle file. It holds one frame at most, and is quickest when frames are asked for in rising order.
class Trajectory {
 public:
  virtual ~Trajectory() = default;

  // The whole frames in the file. The first call skims all of it.
  virtual uint32_t frame_count() = 0;

  // Empty past the last whole frame. Looks no further into the file than that frame.
  virtual std::optional<ParticleFrame> read(uint32_t frame) = 0;
};

}  // namespace raykiln
