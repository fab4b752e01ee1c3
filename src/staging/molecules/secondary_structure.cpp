#include "staging/molecules/secondary_structure.h"

#include <map>

#include "core/threads.h"
#include "staging/molecules/neighbor_grid.h"

namespace raykiln {
namespace {

using Structures = std::vector<SecondaryStructure>;

class Backbone {
 public:
  Backbone(const ParticleFrame& frame, const Residues& residues)
      : frame_(frame), residues_(residues.list), chains_(residues_.size()), acceptors_(residues_.size()) {
    for (size_t i = 1; i < residues_.size(); i++) chains_[i] = chains_[i - 1] + int(!residues_[i].follows);
    std::vector<Vec3f> traces;
    for (int i = 0; i < count(); i++)
      if (is_complete(i)) complete_.push_back(i), traces.push_back(at(i, Residue::trace));
    constexpr float reach = 9;
    constexpr size_t most_in_a_cell = 256;
    const NeighborGrid grid(traces, reach);
    if (grid.crowding() > most_in_a_cell) return;
    parallel_for(complete_.size(), 1024, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; i++)
        grid.find_near(traces[i], reach, [&](const NeighborGrid::Entry& near, float) {
          if (bonds_to(complete_[i], complete_[near.index])) acceptors_[complete_[i]].push_back(complete_[near.index]);
          return false;
        });
    });
  }

  int count() const { return int(residues_.size()); }
  Vec3f at(int residue, Residue::Part part) const { return frame_.positions[residues_[residue].parts[part]]; }
  bool is_complete(int i) const {
    const Residue& residue = residues_[i];
    return residue.kind == Residue::protein && residue.has(Residue::trace) && residue.has(Residue::nitrogen) &&
           residue.has(Residue::carbon) && residue.has(Residue::oxygen);
  }
  bool is_unbroken(int first, int last) const {
    return first >= 0 && last < count() && chains_[first] == chains_[last] && residues_[first].kind == Residue::protein;
  }
  // From the C=O of the one to the N-H of the other.
  bool has_bond(int acceptor, int donor) const {
    return donor >= 0 && donor < count() && std::ranges::count(acceptors_[donor], acceptor) > 0;
  }
  const std::vector<int>& acceptors(int donor) const { return acceptors_[donor]; }

 private:
  // The hydrogen lies opposite the oxygen before it. The energy is that of partial charges, in kcal/mol.
  bool bonds_to(int donor, int acceptor) const {
    if (!residues_[donor].follows || !is_complete(donor - 1) || std::abs(donor - acceptor) < 2) return false;
    const Column& names = *find_column(frame_, "resname");
    if (!names.is_numeric() && names.labels[names.indices[residues_[donor].parts[Residue::trace]]] == "PRO")
      return false;
    const Vec3f n = at(donor, Residue::nitrogen),
                h = n + normalize(at(donor - 1, Residue::carbon) - at(donor - 1, Residue::oxygen));
    const Vec3f c = at(acceptor, Residue::carbon), o = at(acceptor, Residue::oxygen);
    return 27.888 * (1 / length(o - n) + 1 / length(c - h) - 1 / length(o - h) - 1 / length(c - n)) < -0.5;
  }

  const ParticleFrame& frame_;
  const std::vector<Residue>& residues_;
  std::vector<int> chains_, complete_;
  std::vector<std::vector<int>> acceptors_;  // of each donor
};

void mark(Structures& structures, int first, int last, SecondaryStructure kind) {
  std::fill(structures.begin() + first, structures.begin() + last + 1, kind);
}

// Two turns in a row make a helix. As in the Protein Data Bank's records, it includes the residues that begin and end
// them.
void mark_helices(const Backbone& backbone, int pitch, Structures& structures) {
  const auto has_turn = [&](int i) { return backbone.is_unbroken(i, i + pitch) && backbone.has_bond(i, i + pitch); };
  for (int i = 1; i < backbone.count(); i++) {
    if (!has_turn(i - 1) || !has_turn(i)) continue;
    const int ends = pitch == 4 ? 1 : 0;
    if (pitch == 4 || std::count(&structures[i], &structures[i + pitch], SecondaryStructure::sheet) == 0)
      mark(structures, i - ends, i + pitch - 1 + ends, SecondaryStructure::helix);
  }
}

// 1 for parallel strands, -1 for antiparallel ones, and 0 for no bridge.
int bridge_between(const Backbone& backbone, int i, int j) {
  if (std::abs(i - j) < 3 || !backbone.is_unbroken(i - 1, i + 1) || !backbone.is_unbroken(j - 1, j + 1)) return 0;
  const auto bond = [&](int acceptor, int donor) { return backbone.has_bond(acceptor, donor); };
  if ((bond(i - 1, j) && bond(j, i + 1)) || (bond(j - 1, i) && bond(i, j + 1))) return 1;
  return (bond(i, j) && bond(j, i)) || (bond(i - 1, j + 1) && bond(j - 1, i + 1)) ? -1 : 0;
}

// Two bridges make a ladder if they are next to each other, or have only a bulge between them.
void mark_ladder_from(const Backbone& backbone, int i, int j, Structures& structures) {
  const int direction = bridge_between(backbone, i, j);
  for (int own = 1; direction != 0 && own <= 5; own++)
    for (int other = 1; other <= (own <= 2 ? 5 : 2); other++) {
      const int far = j + direction * other;
      if (bridge_between(backbone, i + own, far) != direction || !backbone.is_unbroken(i, i + own) ||
          !backbone.is_unbroken(std::min(j, far), std::max(j, far)))
        continue;
      mark(structures, i, i + own, SecondaryStructure::sheet);
      return mark(structures, std::min(j, far), std::max(j, far), SecondaryStructure::sheet);
    }
}

void mark_sheets(const Backbone& backbone, Structures& structures) {
  for (int donor = 0; donor < backbone.count(); donor++)
    for (const int acceptor : backbone.acceptors(donor))
      for (const int i : {donor - 1, donor})
        for (const int j : {acceptor, acceptor + 1})
          mark_ladder_from(backbone, std::min(i, j), std::max(i, j), structures);
}

// The distances are those of Labesse et al. (1997).
void mark_by_traces(const Backbone& backbone, Structures& structures) {
  for (int i = 0; i < backbone.count(); i++) {
    if (backbone.is_complete(i + 1 < backbone.count() ? i + 1 : i) || !backbone.is_unbroken(i, i + 4)) continue;
    const auto is_at = [&](int step, double distance, double margin) {
      return std::abs(length(backbone.at(i + step, Residue::trace) - backbone.at(i, Residue::trace)) - distance) <
             margin;
    };
    if (is_at(2, 5.5, 0.5) && is_at(3, 5.3, 0.5) && is_at(4, 6.4, 0.6))
      mark(structures, i, i + 4, SecondaryStructure::helix);
    if (is_at(2, 6.7, 0.6) && is_at(3, 9.9, 0.9) && is_at(4, 12.4, 1.1))
      mark(structures, i + 1, i + 3, SecondaryStructure::sheet);
  }
}

}  // namespace

std::vector<SecondaryStructure> assign_structure(const ParticleFrame& frame, const Residues& residues) {
  Structures structures(residues.list.size());
  const Backbone backbone(frame, residues);
  mark_by_traces(backbone, structures);
  mark_sheets(backbone, structures);
  for (const int pitch : {4, 3, 5}) mark_helices(backbone, pitch, structures);
  return structures;
}

std::vector<SecondaryStructure> stated_structure(const ParticleFrame& frame, const Residues& residues) {
  Structures structures(residues.list.size());
  const Column* numbers = find_column(frame, "resid");
  if (numbers == nullptr || !numbers->is_numeric()) return structures;
  using Place = std::pair<std::string, std::pair<double, std::string>>;
  const auto place_of = [&](size_t residue) -> std::optional<Place> {
    const uint32_t atom = residues.list[residue].parts[Residue::trace];
    if (residues.list[residue].kind != Residue::protein || atom == missing_atom || std::isnan(numbers->numbers[atom]))
      return std::nullopt;
    const auto label = [&](const char* name) {
      const Column* column = find_column(frame, name);
      return column == nullptr || column->is_numeric() ? "" : column->labels[column->indices[atom]];
    };
    return Place{label("chain"), {numbers->numbers[atom], label("icode")}};
  };
  std::map<Place, const StatedStretch*> beginnings;
  for (const StatedStretch& stretch : frame.stretches)
    if (!std::isnan(stretch.first.first)) beginnings.emplace(Place{stretch.chain, stretch.first}, &stretch);

  // An assembly has each chain several times, so the stretches are followed along the residues.
  std::vector<const StatedStretch*> open;
  for (size_t i = 0; i < structures.size(); i++) {
    const std::optional<Place> place = place_of(i);
    if (!place) continue;
    std::erase_if(open, [&](const StatedStretch* stretch) {
      return stretch->chain != place->first || !(place->second.first <= stretch->last.first) ||
             place->second.first < stretch->first.first;
    });
    if (const auto found = beginnings.find(*place); found != beginnings.end()) open.push_back(found->second);
    if (!open.empty()) structures[i] = open.back()->kind;
    std::erase_if(open, [&](const StatedStretch* stretch) { return stretch->last == place->second; });
  }
  return structures;
}

}  // namespace raykiln
