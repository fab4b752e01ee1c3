#include "render/caustics/aim_tree.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace raykiln {
namespace {

constexpr int copies_of_a_try = 4;
constexpr size_t fewest_to_split = 64;
constexpr float finest_square = 0x1p-15f;

// Copies at evenly scattered offsets blur the tries, so that the rim of a useful patch gets its photons too.
std::vector<AimPoint> spread_out(const std::vector<AimPoint>& tries) {
  std::vector<AimPoint> points;
  points.reserve(tries.size() * copies_of_a_try);
  uint32_t x = 0, y = 0;
  for (const AimPoint& point : tries) {
    for (int copy = 0; copy < copies_of_a_try; copy++) {
      x += 0xc13fa9a9, y += 0x91e10da5;
      const auto moved = [&](float start, uint32_t bits) {
        return start + point.reach * float(int32_t(bits)) * 0x1p-31f;
      };
      points.push_back({moved(point.x, x), moved(point.y, y), point.weight / copies_of_a_try, 0});
    }
  }
  return points;
}

class AimTreeBuilder {
 public:
  explicit AimTreeBuilder(double even_share) : even_share_(even_share) {}

  std::vector<GlowNodeRecord> nodes{1};

  // Returns the square's need.
  double fill(size_t node, std::span<AimPoint> points, float left, float bottom, float side) {
    const float half = side / 2;
    const auto split = [](std::span<AimPoint> part, float AimPoint::*axis, float middle) {
      const auto low = size_t(
          std::partition(part.begin(), part.end(), [&](const AimPoint& p) { return p.*axis < middle; }) - part.begin());
      return std::array{part.first(low), part.subspan(low)};
    };
    const auto [low, high] = split(points, &AimPoint::y, bottom + half);
    const auto lower = split(low, &AimPoint::x, left + half), upper = split(high, &AimPoint::x, left + half);
    const std::array quarters{lower[0], lower[1], upper[0], upper[1]};
    if (points.size() < fewest_to_split) return fill_evenly(node, points, side);

    const bool goes_deeper =
        half > finest_square && std::ranges::any_of(quarters, [](auto part) { return part.size() >= fewest_to_split; });
    const auto children = uint32_t(goes_deeper ? nodes.size() : 0);
    if (goes_deeper) nodes.resize(nodes.size() + 4);
    std::array<double, 4> needs{};
    for (uint32_t i = 0; i < 4; i++)
      needs[i] = goes_deeper ? fill(children + i, quarters[i], left + (i % 2 == 0 ? 0 : half),
                                    bottom + (i < 2 ? 0 : half), half)
                             : need_of(quarters[i], half);
    const double total = needs[0] + needs[1] + needs[2] + needs[3];
    for (double& need : needs) need = total > 0 ? std::lerp(need / total, 0.25, even_share_) : 0.25;
    nodes[node] = {float(needs[0] + needs[2]), float(needs[0] / (needs[0] + needs[2])),
                   float(needs[1] / (needs[1] + needs[3])), children};
    return total;
  }

 private:
  static double need_of(std::span<const AimPoint> points, double side) {
    double sum = 0;
    for (const AimPoint& point : points) sum += point.weight;
    return side * std::sqrt(sum);
  }

  double fill_evenly(size_t node, std::span<const AimPoint> points, double side) {
    nodes[node] = {0.5f, 0.5f, 0.5f, 0};
    return need_of(points, side);
  }

  double even_share_;
};

}  // namespace

AimTree build_aim_tree(const std::vector<AimPoint>& tries, double even_share) {
  std::vector<AimPoint> points = spread_out(tries);
  AimTreeBuilder builder(even_share);
  const double need = builder.fill(0, points, 0, 0, 1);
  return {std::move(builder.nodes), need};
}

}  // namespace raykiln
