#include "pack/materials/bodies.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace raykiln {
namespace {

constexpr size_t most_compared = 2048;

double growth_step(const Box& box) {
  return 0x1p-15 * std::clamp(max_component(max(abs(box.lower), abs(box.upper))), 1.0, 8.0);
}

bool meet(const Box& a, const Box& b) {
  return min_component(min(a.upper, b.upper) - max(a.lower, b.lower)) >= -growth_step(a);
}

}  // namespace

std::vector<Body> join_pieces(const std::vector<Piece>& pieces, const std::vector<uint32_t>& substance_of_material,
                              Vec3 up) {
  std::vector<Body> bodies;
  std::map<uint32_t, std::vector<size_t>> open_pieces;
  for (size_t i = 0; i < pieces.size(); i++) {
    const Piece& piece = pieces[i];
    const uint32_t substance = substance_of_material[piece.material];
    if (piece.box.empty()) continue;
    if (piece.kind == Piece::Kind::open)
      open_pieces[substance].push_back(i);
    else
      bodies.push_back({piece.kind, substance, piece.box, piece.volume, {i}, piece.is_mesh});
  }
  for (const auto& [substance, members] : open_pieces) {
    Piece sum{.volume = 0};
    for (const size_t i : members) {
      sum.box.extend(pieces[i].box);
      sum.volume += pieces[i].volume, sum.area += pieces[i].area, sum.opening = sum.opening + pieces[i].opening;
    }
    const bool is_mesh = std::ranges::all_of(members, [&](size_t i) { return pieces[i].is_mesh; });
    if (!is_open(sum.opening, sum.area))
      bodies.push_back({Piece::Kind::closed, substance, sum.box, std::abs(sum.volume), members, is_mesh});
    else if (dot(sum.opening, up) > 0.7 * length(sum.opening))
      bodies.push_back({Piece::Kind::open, substance, sum.box, infinity, members, is_mesh});
  }
  return bodies;
}

bool are_balls_apart(const std::vector<Body>& bodies) {
  if (bodies.size() > most_compared) return false;
  for (size_t i = 0; i < bodies.size(); i++) {
    for (size_t j = 0; j < i; j++) {
      const Box &a = bodies[i].box, &b = bodies[j].box;
      if (2 * length(a.center() - b.center()) < a.size().x + b.size().x) return false;
    }
  }
  return true;
}

std::vector<double> tie_breaking_growths(const std::vector<Body>& bodies) {
  constexpr double most_steps = 8;
  std::vector<size_t> order(bodies.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return bodies[i].volume; });
  std::vector<double> growths(bodies.size());
  for (size_t place = 0; place < order.size(); place++) {
    const Body& body = bodies[order[place]];
    if (body.kind == Piece::Kind::open) continue;
    const double step = growth_step(body.box);
    double& growth = growths[order[place]] = body.is_mesh && place <= most_compared ? 0 : step;
    for (size_t other = 0; other < std::min(place, most_compared); other++)
      if (meet(body.box, bodies[order[other]].box))
        growth = std::max(growth, std::min(growths[order[other]], most_steps * step) + step);
  }
  return growths;
}

}  // namespace raykiln
