#include "pack/lights/glow_tree.h"

#include <bit>

#include "core/threads.h"
#include "pack/lights/light_traits.h"

namespace raykiln {
namespace {

constexpr uint32_t fewest_across = 2, most_across = 1024;
constexpr double affordable_cells = 1 << 22;
// Of the mean brightness. Every cell gets it besides, for what the survey has missed.
constexpr double glow_floor = 0.02;

uint32_t cells_for(double texels) {
  return std::bit_ceil(texels > fewest_across ? uint32_t(std::min<double>(texels, most_across)) : fewest_across);
}

// Where the kernels' sample lands for the numbers x and y.
Uv uv_of_sample(const GlowPatch& patch, double x, double y) {
  const double fold = patch.is_triangle ? std::min(x, y) / 2 : 0;
  const Uv &corner = patch.uvs[0], &first = patch.uvs[1], &second = patch.uvs[2];
  const auto along = [&](size_t i) {
    return corner[i] + (first[i] - corner[i]) * (x - fold) + (second[i] - corner[i]) * (y - fold);
  };
  return {along(0), along(1)};
}

}  // namespace

double GlowPatch::texels(const Brightness& brightness) const {
  return std::max(brightness.texels_between(uvs[0], uvs[1]), brightness.texels_between(uvs[0], uvs[2]));
}

void GlowBudget::count(const GlowPatch& patch, const Brightness& brightness) {
  wanted_cells_ += square(double(cells_for(patch.texels(brightness))));
}

uint32_t GlowBudget::cells_across(const GlowPatch& patch, const Brightness& brightness) const {
  const double share = std::min(1.0, std::sqrt(affordable_cells / wanted_cells_));
  return std::max(fewest_across, std::bit_floor(uint32_t(cells_for(patch.texels(brightness)) * share)));
}

// A cell is the mean of its corners, so one that a bright texel only reaches into still gets samples.
GlowSurvey::GlowSurvey(const GlowPatch& patch, const Brightness& brightness, uint32_t cells_across)
    : across_(cells_across) {
  const size_t side = across_ + 1;
  std::vector<double> corners(side * side);
  const auto survey_rows = [&](size_t begin, size_t end) {
    for (size_t y = begin; y < end; y++)
      for (size_t x = 0; x < side; x++)
        corners[y * side + x] = brightness.at(uv_of_sample(patch, double(x) / across_, double(y) / across_));
  };
  constexpr size_t rows_per_task = 64;
  side > rows_per_task ? parallel_for(side, rows_per_task, survey_rows) : survey_rows(0, side);

  cells_.reserve(square(size_t(across_)));
  for (size_t y = 0; y < across_; y++) {
    for (size_t i = y * side; i < y * side + across_; i++) {
      cells_.push_back(float((corners[i] + corners[i + 1] + corners[i + side] + corners[i + side + 1]) / 4));
      mean_ += cells_.back() / square(double(across_));
    }
  }
}

// Fills in the node of the square at (x, y), and gives it children unless its quarters are nearly even.
GlowSurvey::Moments GlowSurvey::build(size_t node, uint32_t x, uint32_t y, uint32_t size,
                                      std::vector<GlowNodeRecord>& nodes) const {
  const size_t children = nodes.size();
  const uint32_t half = size / 2;
  if (half > 1) nodes.resize(children + 4);
  std::array<double, 4> means{};
  Moments whole;
  double if_even = 0;  // the second moment of samples that are even within each quarter, over the mean
  for (uint32_t i = 0; i < 4; i++) {
    const uint32_t left = x + (i & 1) * half, low = y + (i >> 1) * half;
    const double cell = cells_[size_t(low) * across_ + left] / mean_ + glow_floor;
    const Moments quarter = half > 1 ? build(children + i, left, low, half, nodes) : Moments{cell, square(cell)};
    means[i] = quarter.mean;
    whole.mean += quarter.mean / 4, whole.mean_square += quarter.mean_square / 4;
    if_even += quarter.mean_square / quarter.mean / 4;
  }
  const bool is_leaf = if_even < 1.1 * whole.mean;
  if (is_leaf) nodes.resize(children);
  nodes[node] = {.left = float((means[0] + means[2]) / (4 * whole.mean)),
                 .low_if_left = float(means[0] / (means[0] + means[2])),
                 .low_if_right = float(means[1] / (means[1] + means[3])),
                 .children = is_leaf ? 0 : uint32_t(children)};
  return whole;
}

uint32_t GlowSurvey::add_tree(std::vector<GlowNodeRecord>& nodes) const {
  const size_t root = nodes.size();
  if (!(mean_ > 0 && mean_ < infinity) || root >= most_light_details) return 0;
  nodes.emplace_back();
  const Moments whole = build(root, 0, 0, across_, nodes);
  if (whole.mean_square > 1.2 * square(whole.mean)) return light_detail(root);
  nodes.resize(root);
  return 0;
}

}  // namespace raykiln
