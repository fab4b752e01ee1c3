#include "staging/figure/supercell.h"

#include <utility>

#include "formats/options/values.h"
#include "staging/molecules/atom_elements.h"
#include "staging/molecules/neighbor_grid.h"

namespace raykiln {
namespace {

// Images of atoms, each once, in the order of their arrival.
class ImageSet {
 public:
  explicit ImageSet(size_t atoms) : latest_(atoms, none) {}

  const std::vector<Atoms::Image>& images() const { return images_; }

  std::optional<uint32_t> find(uint32_t atom, Shift shift) const {
    for (uint32_t i = latest_[atom]; i != none; i = earlier_[i])
      if (images_[i].shift == shift) return i;
    return std::nullopt;
  }
  void add(uint32_t atom, Shift shift) {
    if (find(atom, shift)) return;
    earlier_.push_back(std::exchange(latest_[atom], uint32_t(images_.size())));
    images_.push_back({atom, shift});
    check_image_count(double(images_.size()));
  }

 private:
  static constexpr uint32_t none = UINT32_MAX;
  std::vector<Atoms::Image> images_;
  std::vector<uint32_t> latest_, earlier_;  // a list for each atom
};

// The links that hold a molecule together. A framework is taken apart at its metals, which leaves its ions and linkers.
std::vector<AtomLink> links_within_molecules(Atoms& atoms) {
  const AtomElements elements(atoms.frame());
  const auto without = [&](std::vector<AtomLink> links, const Molecules& molecules, bool only_at_metals) {
    std::erase_if(links, [&](const AtomLink& link) {
      return molecules.endless[molecules.of_atoms[link.first]] != Shift{} &&
             (!only_at_metals || elements[link.first].is_metal() || elements[link.second].is_metal());
    });
    return links;
  };
  const std::vector<AtomLink> parted = without(atoms.chemistry().links(), atoms.chemistry().molecules(), true);
  return without(parted, Molecules(atoms.size(), parted), false);
}

void add_images_in_cell(const Atoms& atoms, ImageSet& set) {
  constexpr double on_a_face = 0.01;  // in the file's lengths, since coordinates are rounded
  const Lattice lattice = *lattice_of(atoms.frame());
  const Vec3 margin =
      min(Vec3{1 / lattice.width(0), 1 / lattice.width(1), 1 / lattice.width(2)} * on_a_face, Vec3::all(0.002));
  for (uint32_t atom = 0; atom < atoms.size(); atom++) {
    const Vec3 fractions = lattice.to_fractions.point(atoms.frame().exact_position(atom));
    const Shift first = -cells_below(fractions + margin), last = -cells_below(fractions - margin);
    for (int corner = 0; corner < 8; corner++) set.add(atom, Box3<int32_t>{first, last}.corner(corner));
  }
}

// A molecule is shown where its centre is in the cell or on a face.
void add_whole_molecules(Atoms& atoms, ImageSet& set) {
  const Lattice lattice = *lattice_of(atoms.frame());
  const Molecules molecules(atoms.size(), links_within_molecules(atoms));
  ParticleFrame centers{.origin = atoms.frame().origin, .cell = atoms.frame().cell};
  std::vector<std::vector<uint32_t>> members(molecules.endless.size());
  for (uint32_t atom = 0; atom < atoms.size(); atom++) members[molecules.of_atoms[atom]].push_back(atom);
  for (const std::vector<uint32_t>& molecule : members) {
    Vec3 sum;
    for (const uint32_t atom : molecule)
      sum += atoms.frame().exact_position(atom) + lattice.offset(molecules.joins[atom]);
    centers.positions.push_back((sum / double(molecule.size())).as<float>());
  }
  ImageSet placed(members.size());
  add_images_in_cell(Atoms(centers, {}), placed);
  for (const auto& [molecule, shift] : placed.images())
    for (const uint32_t atom : members[molecule]) set.add(atom, shift + molecules.joins[atom]);
}

std::vector<AtomLink> links_among(const ImageSet& set, const std::vector<AtomLink>& links, size_t atoms) {
  std::vector<std::vector<uint32_t>> images_of(atoms);
  for (uint32_t i = 0; i < set.images().size(); i++) images_of[set.images()[i].atom].push_back(i);
  std::vector<AtomLink> among;
  for (const AtomLink& link : links)
    for (const uint32_t first : images_of[link.first])
      if (const auto second = set.find(link.second, set.images()[first].shift + link.shift))
        among.push_back({first, *second, {}, link.order});
  return among;
}

}  // namespace

void check_image_count(double count) {
  constexpr double most_images = 100e6;
  if (count > most_images)
    throw BadValue(
        concat("the supercell would have ", count, " atoms, and at most ", uint64_t(most_images), " are drawn"));
}

void drop_minor_occupants(Atoms& atoms) {
  constexpr float same_place = 0.1F;
  const ParticleFrame& frame = atoms.frame();
  const Column* shares = find_column(frame, "occupancy");
  if (shares == nullptr || std::ranges::none_of(shares->numbers, [](float share) { return share < 1; })) return;
  const NeighborGrid grid(frame.positions, 1);
  std::vector<Atoms::Image> kept;
  for (uint32_t atom = 0; atom < atoms.size(); atom++) {
    const auto outranks_it = [&](const NeighborGrid::Entry& other, float) {
      return std::pair(shares->numbers[other.index], atom) > std::pair(shares->numbers[atom], other.index);
    };
    if (!grid.find_near(frame.positions[atom], same_place, outranks_it)) kept.push_back({atom});
  }
  atoms.replace_with(kept, std::nullopt, UnitCell(*frame.cell));
}

void replicate(Atoms& atoms, Shift counts) {
  for (int axis = 0; axis < 3; axis++)
    if (atoms.frame().cell->edges[axis] == Vec3{}) counts[axis] = 1;
  const size_t count = atoms.size();
  check_image_count(std::max(1.0, double(count)) * counts.x * counts.y * counts.z);
  const auto first_atom_in = [&](Shift copy) {
    return uint32_t(count * ((size_t(copy.z) * counts.y + copy.y) * counts.x + copy.x));
  };
  std::vector<Atoms::Image> images;
  std::optional<std::vector<AtomLink>> links;
  // Stated bonds would be lost, and others are found sooner in the small cell.
  if (atoms.frame().bonds || atoms.chemistry().knows_links()) links.emplace();
  for (Shift copy; copy.z < counts.z; copy.z++)
    for (copy.y = 0; copy.y < counts.y; copy.y++)
      for (copy.x = 0; copy.x < counts.x; copy.x++) {
        for (uint32_t atom = 0; atom < count; atom++) images.push_back({atom, copy});
        for (size_t i = 0; links && i < atoms.chemistry().links().size(); i++) {
          const AtomLink& link = atoms.chemistry().links()[i];
          const Vec3 reached = (copy + link.shift).as<double>();
          const Shift beyond = cells_below({reached.x / counts.x, reached.y / counts.y, reached.z / counts.z});
          links->push_back({first_atom_in(copy) + link.first,
                            first_atom_in(copy + link.shift - beyond * counts) + link.second, beyond, link.order});
        }
      }
  UnitCell cell = *atoms.frame().cell;
  for (int axis = 0; axis < 3; axis++) cell.edges[axis] = cell.edges[axis] * counts[axis];
  atoms.replace_with(images, std::move(links), cell);
}

void fill_cell(Atoms& atoms, const CellFilling& filling) {
  ImageSet set(atoms.size());
  filling.completes_molecules ? add_whole_molecules(atoms, set) : add_images_in_cell(atoms, set);
  const std::vector<AtomLink>& links = atoms.chemistry().links();
  if (!filling.centers.empty()) {
    const Adjacency adjacency(atoms.size(), links);
    for (const auto& [center, shift] : std::vector(set.images()))
      if (filling.centers[center] != 0)
        for (const Adjacency::Neighbor& corner : adjacency.of(center)) set.add(corner.atom, shift + corner.shift);
  }
  atoms.replace_with(set.images(), links_among(set, links, atoms.size()), UnitCell(*atoms.frame().cell));
}

}  // namespace raykiln
