#include "kernels/chi_square.h"
#include "support/catch.h"
#include "support/lanes.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// The largest of error(i) over the rows; infinite if one is not a number.
template <class Error>
double worst(size_t count, Error error) {
  double largest = 0;
  for (size_t i = 0; i < count; i++) largest = std::isnan(error(i)) ? infinity : std::max(largest, std::abs(error(i)));
  return largest;
}

constexpr size_t grid_side = 16;

// Of the points in columns x and y, over a square grid.
std::vector<double> cell_counts(const Rows<4>& points, size_t x, size_t y) {
  std::vector<double> counts(grid_side * grid_side);
  for (const auto& point : points) counts.at(size_t(point[y] * grid_side) * grid_side + size_t(point[x] * grid_side))++;
  return counts;
}

double unevenness(const Rows<4>& points, size_t x, size_t y) {
  return misfit(cell_counts(points, x, y),
                std::vector(grid_side * grid_side, double(points.size()) / (grid_side * grid_side)));
}

// Rows of pixel, sample and vertex, in which one column counts up in steps.
Rows<3> counting(std::array<float, 3> first, size_t column, size_t step, size_t count) {
  Rows<3> rows(count, first);
  for (size_t i = 0; i < count; i++) rows[i][column] += float(i * step);
  return rows;
}

}  // namespace

TEST_CASE("the elementary functions are good to about a millionth") {
  AT_EACH_WIDTH;
  const Probes probes("math.cl", lanes);
  constexpr size_t steps = 8192;
  Rows<1> turns, positives;
  Rows<2> points;
  for (size_t i = 0; i <= steps; i++) {
    const double share = double(i) / steps, radius = std::pow(10, int(i % 21) - 10);
    turns.push_back({float(share)});
    positives.push_back({float(i % 2 == 0 ? 0.5 + share : std::pow(10, 60 * share - 30))});
    points.push_back({float(radius * std::cos(2 * pi * share)), float(radius * std::sin(2 * pi * share))});
  }

  const Rows<2> circle = probes.run<2>("circle", turns);
  CHECK(worst(steps + 1, [&](size_t i) { return circle[i][0] - std::cos(2 * pi * turns[i][0]); }) < 2e-6);
  CHECK(worst(steps + 1, [&](size_t i) { return circle[i][1] - std::sin(2 * pi * turns[i][0]); }) < 2e-6);

  const Rows<1> angles = probes.run<1>("angle", points);
  CHECK(worst(steps + 1, [&](size_t i) { return std::remainder(angles[i][0] - double(turns[i][0]), 1); }) < 1e-6);
  CHECK(probes.run<1>("angle", Rows<2>{{0, 0}})[0][0] == 0);

  const Rows<1> logarithms = probes.run<1>("natural_log", positives);
  CHECK(worst(steps + 1, [&](size_t i) {
          const double exact = std::log(double(positives[i][0]));
          return (logarithms[i][0] - exact) / std::max(std::abs(exact), 1.0);
        }) < 1e-6);

  const Rows<1> powers = probes.run<1>("natural_exp", logarithms);
  CHECK(worst(steps + 1, [&](size_t i) { return powers[i][0] / std::exp(double(logarithms[i][0])) - 1; }) < 2e-5);

  Rows<3> normals{{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {0, -1, -0.0f}, {1e-4, 0, -1}};
  for (size_t i = 0; i < steps; i++) {
    const Vec3f normal = direction_at(7 * random_numbers()[i][0], 7 * random_numbers()[i][1]).as<float>();
    normals.push_back({normal.x, normal.y, normal.z});
  }
  const Rows<1> errors = probes.run<1>("basis_error", normals);
  CHECK(worst(errors.size(), [&](size_t i) { return double(errors[i][0]); }) < 3e-6);
}

TEST_CASE("random numbers are as good in row 0 and column 0 and after a million samples as anywhere") {
  AT_EACH_WIDTH;
  const bool sobol = GENERATE(true, false);
  CAPTURE(sobol);
  Features features = every_feature();
  features.sobol = sobol;
  const Probes probes("math.cl", lanes, features);

  constexpr size_t count = 8192;
  const std::pair<const char*, Rows<3>> sweeps[] = {{"row 0", counting({}, 0, 1, count)},
                                                    {"column 0", counting({}, 0, 1024, count)},
                                                    {"pixel 0", counting({}, 1, 1, count)},
                                                    {"late samples", counting({777, 1 << 20, 3}, 1, 1, count)},
                                                    {"a long path", counting({}, 2, 1, count)}};
  for (const auto& sweep : sweeps) {
    INFO(sweep.first);
    const Rows<4> points = probes.run<4>("random_points", sweep.second);
    CHECK(unevenness(points, 0, 1) < misfit_limit);
    CHECK(unevenness(points, 2, 3) < misfit_limit);
    CHECK(unevenness(points, 0, 2) < misfit_limit);
    CHECK(unevenness(points, 1, 3) < misfit_limit);
  }

  const Rows<4> batch = probes.run<4>("random_points", counting({0, 1 << 20, 1}, 1, 1, grid_side * grid_side));
  const bool stratified = cell_counts(batch, 0, 1) == std::vector(grid_side * grid_side, 1.0);
  CHECK(stratified == sobol);
}
