#include "staging/isosurface/cube_cases.h"

#include <map>

namespace raykiln {
namespace {

using EdgeLoop = std::vector<CubeEdge>;

CubeEdge edge_between(int corner, int other) { return {corner & other, std::countr_zero(uint32_t(corner ^ other))}; }

// On each face, the outline cuts off each run of corners that are inside. That rests on the face alone, so the two
// cubes that share it agree.
std::map<CubeEdge, CubeEdge> outline_steps(uint32_t inside) {
  std::map<CubeEdge, CubeEdge> steps;
  for (int face = 0; face < 6; face++) {
    const int axis = face / 2, first = face % 2 << axis, u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
    std::array round{first, first + u, first + u + v, first + v};  // counter-clockwise from outside
    if (first == 0) std::ranges::reverse(round);
    const auto is_inside = [&](size_t i) { return (inside >> round[i % 4] & 1) != 0; };
    const auto edge_after = [&](size_t i) { return edge_between(round[i % 4], round[(i + 1) % 4]); };
    for (size_t start = 0; start < 4; start++) {
      if (is_inside(start) || !is_inside(start + 1)) continue;
      size_t end = start + 1;
      while (is_inside(end + 1)) end++;
      steps[edge_after(start)] = edge_after(end);
    }
  }
  return steps;
}

bool share_a_face(CubeEdge a, CubeEdge b) { return (~(a.corner ^ b.corner) & 7 & ~(1 << a.axis | 1 << b.axis)) != 0; }

// A diagonal that lay in a face could be the next cube's too, and four triangles would meet there.
bool fans_out_within_cube(const EdgeLoop& loop) {
  return std::none_of(loop.begin() + 2, loop.end() - 1, [&](CubeEdge edge) { return share_a_face(loop[0], edge); });
}

std::vector<std::array<CubeEdge, 3>> triangulate_case(uint32_t inside) {
  std::vector<std::array<CubeEdge, 3>> triangles;
  for (auto steps = outline_steps(inside); !steps.empty();) {
    EdgeLoop loop;
    for (CubeEdge edge = steps.begin()->first; steps.contains(edge); edge = steps.extract(edge).mapped())
      loop.push_back(edge);
    for (size_t turns = 0; turns < loop.size() && !fans_out_within_cube(loop); turns++)
      std::rotate(loop.begin(), loop.begin() + 1, loop.end());
    for (size_t i = 2; i < loop.size(); i++) triangles.push_back({loop[0], loop[i - 1], loop[i]});
  }
  return triangles;
}

}  // namespace

std::span<const std::array<CubeEdge, 3>> cube_triangles(uint32_t inside) {
  static const auto cases = [] {
    std::array<std::vector<std::array<CubeEdge, 3>>, 256> all;
    for (uint32_t i = 0; i < all.size(); i++) all[i] = triangulate_case(i);
    return all;
  }();
  return cases[inside];
}

}  // namespace raykiln
