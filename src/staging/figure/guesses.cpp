#include "staging/figure/guesses.h"

#include <algorithm>
#include <map>

namespace raykiln {

void ParticleGuesses::add(const ParticleFrame& frame, const Figure& figure) {
  if (!cell) cell = frame.cell;
  if (frame_column.empty()) frame_column = frame.frame_column;
  if (topology.empty()) topology = frame.topology;
  const std::optional<double> bond_length = figure.settings().bond_length;
  bonds += frame.bonds && !bond_length ? frame.bonds->size() : find_links(frame, bond_length).size();
  const Column* column = element_column(frame);
  if (column == nullptr) return;

  for (const std::string& label : column->labels) elements.push_back({label});
  const auto of_label = elements.end() - std::ssize(column->labels);
  const Mask shown = figure.selected(frame);
  const Radii radii(figure.radii(), frame);
  for (size_t i = 0; i < frame.positions.size(); i++) {
    if (!is_shown(shown, i)) continue;
    ElementSummary& element = of_label[column->indices[i]];
    element.count++;
    element.radius = std::max(element.radius, radii[i]);
  }

  std::map<std::string, ElementSummary> merged;
  for (const auto& [symbol, count, radius] : elements)
    if (count > 0) merged[symbol] = {symbol, merged[symbol].count + count, std::max(merged[symbol].radius, radius)};
  elements.clear();
  for (const auto& entry : merged) elements.push_back(entry.second);
}

}  // namespace raykiln
