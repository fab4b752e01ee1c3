#include "pack/lights/emitter_tree.h"

#include <algorithm>

#include "core/integers.h"

namespace raykiln {
namespace {

Glow merged(const Glow& a, const Glow& b) {
  const double intensity = a.intensity + b.intensity, share = b.intensity / intensity;
  const Vec3 apart = b.center - a.center;
  return {a.center + apart * share, std::lerp(a.spread, b.spread, share) + share * (1 - share) * dot(apart, apart),
          intensity};
}

Glow glow_of(std::span<const Emitter> emitters) {
  Glow glow;
  for (const Emitter& emitter : emitters)
    glow = merged(glow, {emitter.center.as<double>(), square(double(emitter.radius)) / 2, emitter.intensity});
  return glow;
}

// An even choice among them then gives each at least half the samples that its power asks for.
bool are_of_like_power(std::span<const Emitter> emitters) {
  double sum = 0, most = 0;
  for (const Emitter& emitter : emitters) sum += emitter.intensity, most = std::max<double>(most, emitter.intensity);
  return most * double(emitters.size()) <= 2 * sum;
}

// Cuts their box in two, and returns how many go to the left. Where that has stopped helping, it halves their number.
size_t split_emitters(std::span<Emitter> emitters, int depth) {
  constexpr int deepest_cut = 48;
  Boxf box;
  for (const Emitter& emitter : emitters) box.extend(emitter.center);
  const int axis = box.longest_axis();
  const float middle = box.center()[axis];
  if (depth >= deepest_cut || !(box.lower[axis] < middle && middle <= box.upper[axis])) return emitters.size() / 2;
  return std::partition(emitters.begin(), emitters.end(),
                        [&](const Emitter& emitter) { return emitter.center[axis] < middle; }) -
         emitters.begin();
}

EmitterTree build_subtree(std::span<Emitter> emitters, uint32_t first, size_t longest_run, int depth,
                          std::vector<LightNodeRecord>& nodes) {
  const uint32_t end = first + uint32_t(emitters.size());
  if (emitters.size() <= longest_run && are_of_like_power(emitters)) return {NO_INDEX, first, end, glow_of(emitters)};

  const auto index = uint32_t(nodes.size());
  nodes.emplace_back();
  const size_t count = split_emitters(emitters, depth);
  const EmitterTree left = build_subtree(emitters.first(count), first, longest_run, depth + 1, nodes);
  const EmitterTree right = build_subtree(emitters.subspan(count), left.end, longest_run, depth + 1, nodes);
  const Glow glow = merged(left.glow, right.glow);
  nodes[index] = {.left_center = to_triple(left.glow.center),
                  .left_radius_squared = float(left.glow.spread),
                  .right_center = to_triple(right.glow.center),
                  .right_radius_squared = float(right.glow.spread),
                  .left_share = float(left.glow.intensity / glow.intensity),
                  .split = left.end,
                  .left = left.root == NO_INDEX ? 0 : left.root,
                  .right = right.root == NO_INDEX ? 0 : right.root};
  return {index, first, end, glow};
}

}  // namespace

EmitterTree add_emitter_tree(std::span<Emitter> emitters, PackedWorld& packed, size_t most_leaves) {
  if (emitters.empty()) return {};
  const EmitterTree tree = build_subtree(emitters, uint32_t(packed.emitters.size()),
                                         divide_up(emitters.size(), most_leaves), 0, packed.emitter_nodes);
  for (const Emitter& emitter : emitters) packed.emitters.push_back(emitter.record);
  return tree;
}

}  // namespace raykiln
