#include "staging/volumes/value_sample.h"

#include "core/threads.h"

namespace raykiln {

ValueSample::ValueSample(const VolumeGrid& grid) {
  constexpr size_t most_blocks = 4096, blocks_in_full = 512;
  const size_t count = std::min(grid.blocks.size(), most_blocks);
  const size_t stride = count / blocks_in_full | 1;  // odd, so that it favours no place in a block
  const auto range_of = [&](const GridBlock& block) {
    return CellRange{block.first, min(grid.size - block.first, Cell::all(grid_block_side))};
  };

  std::vector<std::vector<float>> taken(count);
  parallel_for(count, 64, [&](size_t begin, size_t end) {
    std::vector<float> values;
    for (size_t i = begin; i < end; i++) {
      // One from each run of blocks, at a place that falls into step with no row of the grid.
      const size_t first = i * grid.blocks.size() / count, run = (i + 1) * grid.blocks.size() / count - first;
      const CellRange range =
          range_of(grid.blocks[first + size_t(std::fmod(double(i) * std::numbers::phi, 1) * double(run))]);
      values.resize(range.count());
      grid.read(range, 0, values);
      for (size_t j = i % stride % values.size(); j < values.size(); j += stride) taken[i].push_back(values[j]);
    }
  });

  double filled = 0;
  for (const GridBlock& block : grid.blocks) filled += double(range_of(block).count());
  for (const std::vector<float>& values : taken)
    for (const float value : values) entries_.push_back({value, 0});
  for (Entry& entry : entries_) entry.cells = filled / double(entries_.size());
  if (const double empty = double(CellRange{{}, grid.size}.count()) - filled; empty > 0) entries_.push_back({0, empty});
  std::ranges::sort(entries_, {}, &Entry::value);
}

double ValueSample::sum(const Measure& measure) const {
  double total = 0;
  for (const auto& [value, cells] : entries_) total += cells * measure(value);
  return total;
}

double ValueSample::level_enclosing(double share, const Measure& measure) const {
  double missing = share * sum(measure);
  for (size_t i = entries_.size(); i-- > 0;) {
    missing -= entries_[i].cells * measure(entries_[i].value);
    if (missing <= 0) return entries_[i].value;
  }
  return entries_.front().value;
}

double ValueSample::quantile(double share) const {
  return level_enclosing(1 - share, [](double) { return 1.0; });
}

std::vector<double> ValueSample::distinct_values(size_t most) const {
  std::vector<double> values;
  for (const Entry& entry : entries_) {
    if (values.empty() || entry.value != values.back()) values.push_back(entry.value);
    if (values.size() > most) return {};
  }
  return values;
}

std::array<double, 2> ValueSample::class_means() const {
  const double all_cells = sum([](double) { return 1.0; }), total = sum([](double value) { return value; });
  std::array<double, 2> best{entries_.front().value, entries_.back().value};
  double best_spread = 0, lower_cells = 0, lower_total = 0;
  for (size_t i = 0; i + 1 < entries_.size(); i++) {
    lower_cells += entries_[i].cells, lower_total += entries_[i].cells * entries_[i].value;
    if (entries_[i].value == entries_[i + 1].value) continue;
    const double upper_cells = all_cells - lower_cells;
    const std::array means{lower_total / lower_cells, (total - lower_total) / upper_cells};
    if (const double spread = lower_cells * upper_cells * square(means[1] - means[0]); spread > best_spread)
      best_spread = spread, best = means;
  }
  return best;
}

ValueSample ValueSample::magnitudes() const {
  ValueSample result = *this;
  for (Entry& entry : result.entries_) entry.value = std::abs(entry.value);
  std::ranges::sort(result.entries_, {}, &Entry::value);
  return result;
}

ValueSample ValueSample::without_artefacts() const {
  constexpr size_t entries_per_outlier = 10'000;
  const size_t outliers = entries_.size() / entries_per_outlier;
  double low = entries_[outliers].value;
  const double high = entries_[entries_.size() - 1 - outliers].value;
  const auto next = std::ranges::upper_bound(entries_, low, {}, &Entry::value);
  if (low < 0 && next != entries_.end() && next->value < high && next->value - low > (high - low) / 5)
    low = next->value;
  ValueSample result = *this;
  // What stands out from a flat background is the subject, however small.
  if (low < high)
    for (Entry& entry : result.entries_) entry.value = std::clamp(entry.value, low, high);
  return result;
}

}  // namespace raykiln
