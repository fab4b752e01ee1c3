#include "formats/polygon.h"

#include <deque>
#include <numeric>

namespace raykiln {
namespace {

using Triangles = std::vector<std::array<uint32_t, 3>>;

// Positive for a left turn in the xy plane.
double turn(Vec3 a, Vec3 b, Vec3 c) { return cross(b - a, c - b).z; }

using Ear = std::array<Vec3, 3>;

// By the ear's sides as well as its bounds, which say little of one that is long and slanted.
bool overlaps(const Ear& ear, const Box& box) {
  Box bounds;
  for (size_t i = 0; i < 3; i++) {
    const Vec3 a = ear[i], b = ear[(i + 1) % 3];
    const Vec3 innermost{b.y > a.y ? box.lower.x : box.upper.x, b.x > a.x ? box.upper.y : box.lower.y, 0};
    if (turn(a, b, innermost) < 0) return false;
    bounds.extend(a);
  }
  return min_component(min(bounds.upper, box.upper) - max(bounds.lower, box.lower)) >= 0;
}

// Clips ears off a counter-clockwise outline in the xy plane. Clipping one changes only whether its two neighbours
// are ears, so a queue of candidates tests each corner a few times in all.
class EarClipper {
 public:
  explicit EarClipper(const std::vector<Vec3>& points) {
    const auto count = uint32_t(points.size());
    for (uint32_t i = 0; i < count; i++) ring_.push_back({points[i], (i + count - 1) % count, (i + 1) % count});
    for (uint32_t i = 0; i < count; i++) {
      enqueue(i);
      if (turn_at(i) <= 0) dents_.push_back(i);
    }
    boxes_.resize(dents_.size());
    sort_dents(0, dents_.size());
  }

  void clip_all(Triangles& triangles) {
    uint32_t survivor = 0;
    for (size_t left = ring_.size(); left >= 3; left--) {
      // Only an outline that crosses itself or has no area runs out of ears, and then any corner will do.
      const uint32_t tip = next_ear(survivor);
      Corner& corner = ring_[tip];
      triangles.push_back({corner.previous, tip, corner.next});
      corner.clipped = true;
      ring_[corner.previous].next = corner.next;
      ring_[corner.next].previous = corner.previous;
      enqueue(corner.previous);
      enqueue(corner.next);
      survivor = corner.next;
    }
  }

 private:
  struct Corner {
    Vec3 point;
    uint32_t previous, next;
    uint32_t times_queued = 0;
    bool clipped = false;
  };

  Ear ear_at(uint32_t i) const { return {ring_[ring_[i].previous].point, ring_[i].point, ring_[ring_[i].next].point}; }

  double turn_at(uint32_t i) const {
    const auto [a, b, c] = ear_at(i);
    return turn(a, b, c);
  }

  void enqueue(uint32_t i) {
    ring_[i].times_queued++;
    candidates_.push_back(i);
  }

  // A corner waits for its last place in the queue, which spreads the clipping evenly and keeps triangles small.
  uint32_t next_ear(uint32_t fallback) {
    while (!candidates_.empty()) {
      const uint32_t i = candidates_.front();
      candidates_.pop_front();
      if (--ring_[i].times_queued == 0 && is_ear(i)) return i;
    }
    return fallback;
  }

  bool is_ear(uint32_t i) const {
    const Ear ear = ear_at(i);
    const double area = turn_at(i);
    if (area == 0) return dot(ear[1] - ear[0], ear[2] - ear[1]) <= 0;  // a spike or a repeated point
    return area > 0 && !holds_dent(ear, 0, dents_.size());
  }

  // Makes a k-d tree: the middle element of a stretch splits the rest along their longest side.
  void sort_dents(size_t begin, size_t end) {
    if (begin == end) return;
    const size_t middle = std::midpoint(begin, end);
    for (size_t i = begin; i < end; i++) boxes_[middle].extend(ring_[dents_[i]].point);
    const int axis = boxes_[middle].longest_axis();
    std::ranges::nth_element(&dents_[begin], &dents_[middle], dents_.data() + end, {},
                             [&](uint32_t i) { return ring_[i].point[axis]; });
    sort_dents(begin, middle);
    sort_dents(middle + 1, end);
  }

  bool holds_dent(const Ear& ear, size_t begin, size_t end) const {
    const size_t middle = std::midpoint(begin, end);
    if (begin == end || !overlaps(ear, boxes_[middle])) return false;
    const Corner& dent = ring_[dents_[middle]];
    // An outline visits a point twice where a bridge leads to a hole, so the ear's own points do not count.
    return (!dent.clipped && std::ranges::count(ear, dent.point) == 0 && overlaps(ear, {dent.point, dent.point})) ||
           holds_dent(ear, begin, middle) || holds_dent(ear, middle + 1, end);
  }

  std::vector<Corner> ring_;
  std::vector<uint32_t> dents_;  // the corners that are not convex: an ear that holds any corner holds one of them
  std::vector<Box> boxes_;       // round the stretch that each dent is the middle of
  std::deque<uint32_t> candidates_;
};

}  // namespace

void append_strip(std::span<const uint32_t> strip, Triangles& triangles) {
  for (size_t i = 0; i + 2 < strip.size(); i++)
    triangles.push_back({strip[i], strip[i + 1 + i % 2], strip[i + 2 - i % 2]});
}

Vec3 area_vector(std::span<const Vec3f> positions, std::span<const uint32_t> corners) {
  const auto spoke = [&](size_t i) { return positions[corners[i]].as<double>() - positions[corners[0]].as<double>(); };
  Vec3 sum;
  for (size_t i = 2; i < corners.size(); i++) sum += cross(spoke(i - 1), spoke(i));
  return sum;
}

void triangulate(std::span<const Vec3f> positions, std::span<const uint32_t> corners, Triangles& triangles) {
  const auto count = uint32_t(corners.size());
  if (count == 3) return triangles.push_back({0, 1, 2});

  // Dropping a coordinate is exact, so corners in a line stay in a line.
  const Vec3 normal = area_vector(positions, corners);
  const int axis = Box{{}, abs(normal)}.longest_axis();
  const auto flat = [&](uint32_t i) {
    const Vec3f p = positions[corners[i % count]];
    return Vec3{p[(axis + 1) % 3], normal[axis] < 0 ? -p[(axis + 2) % 3] : p[(axis + 2) % 3], 0};
  };

  bool convex = true;
  for (uint32_t i = 0; i < count && convex; i++) convex = turn(flat(i), flat(i + 1), flat(i + 2)) > 0;
  if (convex) {
    for (uint32_t i = 2; i < count; i++) triangles.push_back({0, i - 1, i});
    return;
  }
  std::vector<Vec3> points(count);
  for (uint32_t i = 0; i < count; i++) points[i] = flat(i);
  EarClipper(points).clip_all(triangles);
}

}  // namespace raykiln
