#include "staging/figure/symmetry_mates.h"

#include "formats/options/values.h"
#include "formats/particles/readers/cif_symmetry.h"
#include "formats/particles/readers/occupied_places.h"
#include "staging/figure/supercell.h"
#include "staging/molecules/atom_elements.h"

namespace raykiln {
namespace {

constexpr uint32_t left_out = UINT32_MAX;

Transform map_of(const gemmi::Op& operation) {
  const auto column = [&](int i) {
    return Vec3{double(operation.rot[0][i]), double(operation.rot[1][i]), double(operation.rot[2][i])} / gemmi::Op::DEN;
  };
  const auto [x, y, z] = operation.apply_to_xyz({0, 0, 0});
  return {column(0), column(1), column(2), {x, y, z}};
}

bool is_rigid(const Transform& map) {
  constexpr double rounding = 0.01;
  const Vec3 stretches = abs(Vec3{length(map.x), length(map.y), length(map.z)} - Vec3::all(1));
  return max_component(stretches) < rounding;
}

// From fractions to fractions.
std::vector<Transform> operations_of(const std::string& space_group, const Lattice& lattice) {
  const Transform& edges = lattice.from_fractions;
  const auto angle = [](Vec3 a, Vec3 b) { return std::acos(dot(normalize(a), normalize(b))) / radians(1); };
  std::vector<Transform> maps;
  try {
    const StatedSymmetry stated{
        .name = space_group, .alpha = angle(edges.y, edges.z), .gamma = angle(edges.x, edges.y)};
    std::ranges::transform(symmetry_operations(stated, [](const std::string&) {}), std::back_inserter(maps), map_of);
  } catch (const std::exception& failure) {
    throw BadValue(concat("the cell cannot be filled, since ", failure.what()));
  }
  if (!std::ranges::all_of(maps, [&](const Transform& map) { return is_rigid(edges * map * lattice.to_fractions); }))
    throw BadValue(concat("the cell cannot be filled, since its shape is not that of the space group ", space_group));
  return maps;
}

}  // namespace

void add_symmetry_mates(Atoms& atoms) {
  const ParticleFrame& unit = atoms.frame();
  if (unit.space_group.empty()) return;
  const Lattice lattice = *lattice_of(unit);
  const std::vector<Transform> operations = operations_of(unit.space_group, lattice);
  if (operations.size() == 1) return;
  check_image_count(double(atoms.size()) * double(operations.size()));
  Vec3 middle;
  for (const Vec3f position : unit.positions) middle += position.as<double>() / double(atoms.size());

  // An ion on an axis is its own mate, and some files list the whole cell.
  OccupiedPlaces taken(*unit.cell);
  const AtomElements elements(unit);
  std::vector<uint32_t> rows, places(atoms.size());
  std::vector<Vec3f> positions;
  std::vector<Bond> bonds;
  for (const Transform& operation : operations) {
    const Transform turn = operation * lattice.to_fractions;
    const Transform to_fractions = translation(-cells_below(turn.point(middle)).as<double>()) * turn;
    for (uint32_t atom = 0; atom < atoms.size(); atom++) {
      const Vec3 fractions = to_fractions.point(unit.exact_position(atom));
      const bool is_new =
          taken.take(fractions - Vec3{std::floor(fractions.x), std::floor(fractions.y), std::floor(fractions.z)},
                     uint32_t(elements[atom].ordinal()));
      places[atom] = is_new ? uint32_t(rows.size()) : left_out;
      if (is_new) rows.push_back(atom), positions.push_back(lattice.from_fractions.point(fractions).as<float>());
    }
    if (!unit.bonds) continue;
    for (const auto& [first, second, order] : *unit.bonds)
      if (places[first] != left_out && places[second] != left_out)
        bonds.push_back({places[first], places[second], order});
  }
  atoms.change(std::nullopt, [&](ParticleFrame& cell) {
    for (Column& column : cell.columns) column = rows_of(column, rows);
    cell.positions = std::move(positions), cell.remainders.clear(), cell.space_group.clear();
    if (cell.bonds) cell.bonds = std::make_shared<std::vector<Bond>>(std::move(bonds));
  });
}

}  // namespace raykiln
