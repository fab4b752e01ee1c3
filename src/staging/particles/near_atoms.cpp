#include "staging/particles/near_atoms.h"

#include <gemmi/elem.hpp>
#include <map>

#include "staging/particles/types.h"

namespace raykiln {

std::vector<std::array<size_t, 2>> bonded_pairs(const ParticleFrame& frame) {
  constexpr double shortest = 0.4, slack = 0.4, longest = 5;
  constexpr size_t most_in_a_box = 64;  // three times what diamond has
  const Column* column = element_column(frame);
  if (column == nullptr) return {};
  const std::vector<gemmi::Element> elements(column->labels.begin(), column->labels.end());
  const auto are_bonded = [&](size_t a, size_t b) {
    const gemmi::Element first = elements[column->indices[a]], second = elements[column->indices[b]];
    const double distance = length(frame.exact_position(a) - frame.exact_position(b));
    return !(first.is_metal() && second.is_metal()) && distance > shortest &&
           distance < first.covalent_r() + second.covalent_r() + slack;
  };

  std::vector<std::array<size_t, 2>> pairs;
  std::map<std::array<double, 3>, std::vector<size_t>> boxes;
  for (size_t atom = 0; atom < frame.positions.size(); atom++) {
    if (elements[column->indices[atom]].atomic_number() == 0) continue;
    const Vec3 place = frame.exact_position(atom) / longest;
    const std::array own{std::floor(place.x), std::floor(place.y), std::floor(place.z)};
    for (const double x : {own[0] - 1, own[0], own[0] + 1})
      for (const double y : {own[1] - 1, own[1], own[1] + 1})
        for (auto box = boxes.lower_bound({x, y, own[2] - 1}), end = boxes.upper_bound({x, y, own[2] + 1}); box != end;
             ++box)
          for (const size_t other : box->second)
            if (are_bonded(other, atom)) pairs.push_back({other, atom});
    // No matter is as dense as that, so its distances say nothing of bonds.
    if (boxes[own].size() == most_in_a_box) return {};
    boxes[own].push_back(atom);
  }
  return pairs;
}

}  // namespace raykiln
