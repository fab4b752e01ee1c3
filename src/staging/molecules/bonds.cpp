#include "staging/molecules/bonds.h"

#include <numeric>
#include <unordered_set>

#include "core/integers.h"
#include "core/reduce.h"
#include "staging/molecules/atom_elements.h"
#include "staging/molecules/neighbor_grid.h"
#include "staging/molecules/residues.h"

namespace raykiln {
namespace {

constexpr float shortest_bond = 0.4F, bond_slack = 0.4F;

// An atom, or one of its images near the cell.
struct Site {
  uint32_t atom;
  Shift shift;
};

struct Sites {
  std::vector<Site> sites;  // the atoms themselves come first, moved into the cell
  std::vector<Vec3f> points;
};

// A cell that is too small for its atoms is a placeholder, and its images would only be in the way.
std::optional<Lattice> lattice_for_bonds(const ParticleFrame& frame, double reach, bool is_in_angstroms) {
  constexpr double densest = 0.5, most_images = 6;  // atoms in a cubic ångström; along an edge
  const std::optional<Lattice> lattice = lattice_of(frame);
  if (!lattice ||
      (is_in_angstroms && double(frame.positions.size()) > densest * std::abs(lattice->from_fractions.determinant())))
    return std::nullopt;
  for (int axis = 0; axis < 3; axis++)
    if (!(reach < most_images * lattice->width(axis))) return std::nullopt;
  return lattice;
}

Sites sites_of(const ParticleFrame& frame, const std::optional<Lattice>& lattice, double reach) {
  const size_t count = frame.positions.size();
  Sites all{std::vector<Site>(count), frame.positions};
  if (!lattice) {
    for (uint32_t i = 0; i < count; i++) all.sites[i].atom = i;
    return all;
  }
  const Vec3 margin{reach / lattice->width(0), reach / lattice->width(1), reach / lattice->width(2)};
  std::vector<std::vector<Site>> images(divide_up(count, bulk_grain));
  parallel_for(count, bulk_grain, [&](size_t begin, size_t end) {
    for (auto i = uint32_t(begin); i < end; i++) {
      const Vec3 fractions = lattice->to_fractions.point(frame.positions[i].as<double>());
      const Shift own = -cells_below(fractions);
      all.sites[i] = {i, own};
      if (own != Shift{}) all.points[i] += lattice->offset(own).as<float>();
      const Shift first = -cells_below(fractions + margin), last = -cells_below(fractions - margin);
      for (Shift shift = first; first != last && shift.z <= last.z; shift.z++)
        for (shift.y = first.y; shift.y <= last.y; shift.y++)
          for (shift.x = first.x; shift.x <= last.x; shift.x++)
            if (shift != own) images[begin / bulk_grain].push_back({i, shift});
    }
  });
  for (const std::vector<Site>& part : images)
    for (const Site& site : part)
      all.sites.push_back(site),
          all.points.push_back(frame.positions[site.atom] + lattice->offset(site.shift).as<float>());
  return all;
}

// What may keep two atoms apart, however near they are.
class BondRules {
 public:
  explicit BondRules(const ParticleFrame& frame)
      : elements_(frame), radii_(frame.positions.size()), alternates_(find_column(frame, "altloc")) {
    const auto is_metal = [](gemmi::Element element) { return element.is_metal(); };
    const bool is_alloy = std::ranges::all_of(elements_.kinds(), is_metal);
    parallel_for(radii_.size(), bulk_grain, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; i++) radii_[i] = elements_.is_atom(i) ? elements_[i].covalent_r() : 0;
    });
    // An ion in a solution is a residue by itself.
    if (find_column(frame, "resname") == nullptr || is_alloy || std::ranges::none_of(elements_.kinds(), is_metal))
      return;
    const std::vector<uint32_t> starts = residue_starts(frame);
    for (size_t i = 0; i + 1 < starts.size(); i++)
      if (starts[i] + 1 == starts[i + 1] && elements_[starts[i]].is_metal()) radii_[starts[i]] = 0;
  }

  // 0 for what has no bonds.
  const std::vector<float>& radii() const { return radii_; }

  bool allows(uint32_t a, uint32_t b) const {
    if (alternates_ == nullptr || alternates_->is_numeric()) return true;
    const uint32_t first = alternates_->indices[a], second = alternates_->indices[b];
    return first == second || alternates_->labels[first].empty() || alternates_->labels[second].empty();
  }

 private:
  AtomElements elements_;
  std::vector<float> radii_;
  const Column* alternates_;
};

// Cations are as near to each other as the atoms of a metal. They are told from those by their anions.
void drop_links_of_cations(std::vector<AtomLink>& links, const ParticleFrame& frame) {
  const AtomElements elements(frame);
  if (std::ranges::none_of(elements.kinds(), [](gemmi::Element element) { return element.is_metal(); })) return;
  std::vector<bool> is_cation(frame.positions.size());
  for (const AtomLink& link : links)
    if (elements[link.first].is_metal() != elements[link.second].is_metal())
      is_cation[elements[link.first].is_metal() ? link.first : link.second] = true;
  std::erase_if(links, [&](const AtomLink& link) { return is_cation[link.first] && is_cation[link.second]; });
}

// Where a structure is larger than the cell that its file names, its images run through each other. Many bonds across
// the faces are then far too short.
void drop_clashing_images(std::vector<AtomLink>& links, const ParticleFrame& frame, const Lattice& lattice,
                          const std::vector<float>& radii) {
  struct Tally {
    std::array<double, 2> counts{}, clashes{};  // within the cell, and across its faces
    void extend(const Tally& other) {
      for (int i = 0; i < 2; i++) counts[i] += other.counts[i], clashes[i] += other.clashes[i];
    }
  };
  const auto [counts, clashes] = parallel_reduce(links.size(), Tally{}, [&](Tally& tally, size_t i) {
    const AtomLink& link = links[i];
    const Vec3 gap =
        (frame.positions[link.second] - frame.positions[link.first]).as<double>() + lattice.offset(link.shift);
    const int is_across = int(link.shift != Shift{});
    tally.counts[is_across]++,
        tally.clashes[is_across] += double(length(gap) < 0.7 * (radii[link.first] + radii[link.second]));
  });
  if (clashes[1] > counts[1] * (0.05 + 2 * clashes[0] / std::max(counts[0], 1.0)))
    std::erase_if(links, [](const AtomLink& link) { return link.shift != Shift{}; });
}

// To the nearest image.
std::vector<AtomLink> stated_links(const ParticleFrame& frame) {
  const std::optional<Lattice> lattice = lattice_of(frame);
  std::vector<AtomLink> links(frame.bonds->size());
  parallel_for(links.size(), bulk_grain, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
      const auto [first, second, order] = (*frame.bonds)[i];
      const Vec3 gap = (frame.positions[second] - frame.positions[first]).as<double>();
      const Shift shift = lattice ? -nearest_cells(lattice->to_fractions.vector(gap)) : Shift{};
      const bool is_nearer = shift != Shift{} && length(gap + lattice->offset(shift)) < length(gap);
      links[i] = {first, second, is_nearer ? shift : Shift{}, order};
    }
  });
  return links;
}

uint64_t pair_key(const AtomLink& link) {
  return uint64_t(std::min(link.first, link.second)) << 32 | std::max(link.first, link.second);
}

}  // namespace

// Each pair is found by the atom with the larger radius, so that a few large atoms do not widen every search.
std::vector<AtomLink> find_links(const ParticleFrame& frame, std::optional<double> longest) {
  constexpr double cell_size = 3;
  constexpr size_t most_in_a_cell = 256, grain = 1 << 14;
  if (frame.positions.empty() || (!longest && element_column(frame) == nullptr)) return {};
  const BondRules rules(frame);
  const std::vector<float> radii = longest ? std::vector(frame.positions.size(), float(*longest / 2)) : rules.radii();
  const float slack = longest ? 0 : bond_slack, shortest = longest ? float(*longest / 100) : shortest_bond;
  const double reach = 2 * std::ranges::max(radii) + slack;
  const std::optional<Lattice> lattice = lattice_for_bonds(frame, reach, !longest);
  const Sites all = sites_of(frame, lattice, reach);
  const NeighborGrid grid(all.points, longest.value_or(cell_size));
  if (grid.crowding() > most_in_a_cell) return {};

  std::vector<std::vector<AtomLink>> parts(divide_up(all.points.size(), grain));
  parallel_for(all.points.size(), grain, [&](size_t begin, size_t end) {
    for (const NeighborGrid::Entry& entry : std::span(grid.entries()).subspan(begin, end - begin)) {
      const uint32_t own = entry.index;
      if (own >= radii.size() || radii[own] == 0) continue;
      const float radius = radii[own];
      grid.find_near(entry.point, 2 * radius + slack, [&](const NeighborGrid::Entry& near, float squared) {
        const uint32_t other = near.index < radii.size() ? near.index : all.sites[near.index].atom;
        if (radii[other] == 0 || radii[other] > radius || (radii[other] == radius && other < own)) return false;
        if (squared <= square(shortest) || squared >= square(radius + radii[other] + slack)) return false;
        const Shift shift = all.sites[near.index].shift - all.sites[own].shift;
        const bool is_twin = other == own && std::tuple(shift.x, shift.y, shift.z) < std::tuple(0, 0, 0);
        if (!is_twin && (longest || rules.allows(own, other))) parts[begin / grain].push_back({own, other, shift});
        return false;
      });
    }
  });
  std::vector<AtomLink> links;
  links.reserve(std::transform_reduce(parts.begin(), parts.end(), size_t(0), std::plus(),
                                      [](const auto& part) { return part.size(); }));
  for (const std::vector<AtomLink>& part : parts) links.insert(links.end(), part.begin(), part.end());
  if (!longest) drop_links_of_cations(links, frame);
  if (lattice && !longest && !frame.is_crystal) drop_clashing_images(links, frame, *lattice, radii);
  return links;
}

std::vector<AtomLink> links_of(const ParticleFrame& frame, std::optional<double> longest) {
  if (!frame.bonds || longest) return find_links(frame, longest);
  std::vector<AtomLink> links = stated_links(frame);
  if (frame.states_all_bonds) return links;
  std::unordered_set<uint64_t> stated;
  for (const AtomLink& link : links) stated.insert(pair_key(link));
  std::ranges::copy_if(find_links(frame), std::back_inserter(links),
                       [&](const AtomLink& link) { return !stated.contains(pair_key(link)); });
  return links;
}

}  // namespace raykiln
