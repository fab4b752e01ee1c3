// The cells that a triangle touches, found by cutting it into rows and those into columns.
#pragma once

#include <algorithm>
#include <array>

#include "scene/voxels.h"

namespace raykiln {

// A convex piece of a triangle.
class ConvexPiece {
 public:
  ConvexPiece() = default;
  explicit ConvexPiece(const std::array<Vec3, 3>& triangle) {
    for (const Vec3& corner : triangle) add(corner);
  }

  bool empty() const { return count_ == 0; }

  ConvexPiece between(int axis, double lower, double upper) const { return cut(axis, lower, 1).cut(axis, upper, -1); }

  // The first and last cell that it comes within `slack` of, out of those from `first` to `last`.
  std::array<int32_t, 2> cells(int axis, double slack, int32_t first, int32_t last) const {
    double lower = infinity, upper = -infinity;
    for (int i = 0; i < count_; i++)
      lower = std::min(lower, corners_[i][axis]), upper = std::max(upper, corners_[i][axis]);
    return {std::max(first, int32_t(lower - slack)), std::min(last, int32_t(upper + slack))};
  }

  Vec3 middle() const {
    Vec3 sum;
    for (int i = 0; i < count_; i++) sum += corners_[i];
    return sum / count_;
  }

 private:
  // Four cuts leave seven corners. Rounding can add more, but only next to those.
  void add(Vec3 corner) {
    if (count_ < int(corners_.size())) corners_[count_++] = corner;
  }

  ConvexPiece cut(int axis, double plane, double keep) const {
    ConvexPiece kept;
    for (int i = 0, previous = count_ - 1; i < count_; previous = i++) {
      const Vec3 &a = corners_[previous], &b = corners_[i];
      const double from = (a[axis] - plane) * keep, to = (b[axis] - plane) * keep;
      if (from * to < 0) kept.add(a + (b - a) * (from / (from - to)));
      if (to >= 0) kept.add(b);
    }
    return kept;
  }

  std::array<Vec3, 9> corners_;
  int count_ = 0;
};

// Calls visit(cell, point) for the cells from `first` to `last` that the triangle comes within `slack` of, with a point
// of the triangle near each. No coordinate is negative. A cell holds its lower faces and not its upper ones.
template <class Visit>
void rasterize(const std::array<Vec3, 3>& triangle, Cell first, Cell last, double slack, const Visit& visit) {
  const Vec3 normal = abs(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
  const int w = Box{{}, normal}.longest_axis(), u = (w + 1) % 3, v = (w + 2) % 3;
  const ConvexPiece whole(triangle);
  const auto rows = whole.cells(v, slack, first[v], last[v]);
  Cell cell;
  for (cell[v] = rows[0]; cell[v] <= rows[1]; cell[v]++) {
    const ConvexPiece row = whole.between(v, cell[v] - slack, cell[v] + 1 + slack);
    if (row.empty()) continue;
    const auto columns = row.cells(u, slack, first[u], last[u]);
    for (cell[u] = columns[0]; cell[u] <= columns[1]; cell[u]++) {
      const ConvexPiece column = row.between(u, cell[u] - slack, cell[u] + 1 + slack);
      if (column.empty()) continue;
      const auto depths = column.cells(w, slack, first[w], last[w]);
      for (cell[w] = depths[0]; cell[w] <= depths[1]; cell[w]++) visit(cell, column.middle());
    }
  }
}

}  // namespace raykiln
