#include "staging/molecules/molecules.h"

#include <numeric>

namespace raykiln {

Adjacency::Adjacency(size_t atoms, std::span<const AtomLink> links) : starts_(atoms + 1), neighbors_(2 * links.size()) {
  for (const AtomLink& link : links) starts_[link.first]++, starts_[link.second]++;
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const AtomLink& link : links)
    neighbors_[--starts_[link.first]] = {link.second, link.shift},
    neighbors_[--starts_[link.second]] = {link.first, -link.shift};
}

// By union and find. Each atom's parent comes before it in the file, and `joins` puts it beside that parent.
Molecules::Molecules(size_t atoms, std::span<const AtomLink> links) : of_atoms(atoms), joins(atoms) {
  std::vector<uint32_t>& parents = of_atoms;
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](uint32_t atom, Shift& beside) {
    for (; parents[atom] != atom; atom = parents[atom]) {
      joins[atom] += joins[parents[atom]], parents[atom] = parents[parents[atom]];
      beside += joins[atom];
    }
    return atom;
  };
  std::vector<std::pair<uint32_t, Shift>> loops;  // that lead to another image
  for (const AtomLink& link : links) {
    Shift first_beside, second_beside;
    const uint32_t first = root_of(link.first, first_beside), second = root_of(link.second, second_beside);
    const Shift gap = first_beside + link.shift - second_beside;
    if (first < second) parents[second] = first, joins[second] = gap;
    if (second < first) parents[first] = second, joins[first] = -gap;
    if (first == second && gap != Shift{}) loops.emplace_back(first, gap);
  }
  uint32_t count = 0;
  for (uint32_t atom = 0; atom < atoms; atom++) {
    const uint32_t parent = parents[atom];
    joins[atom] += joins[parent], of_atoms[atom] = parent == atom ? count++ : of_atoms[parent];
  }
  endless.resize(count);
  for (const auto& [atom, gap] : loops)
    for (int axis = 0; axis < 3; axis++) endless[of_atoms[atom]][axis] |= int(gap[axis] != 0);
}

}  // namespace raykiln
