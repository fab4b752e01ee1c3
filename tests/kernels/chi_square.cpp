#include "kernels/chi_square.h"

#include <random>

namespace raykiln::test {
namespace {

// The sphere is cut by polar angle and azimuth into bins, and each bin into steps for integrating over it.
constexpr int bins_per_axis = 32, steps_per_bin = 24, steps_per_axis = bins_per_axis * steps_per_bin;
constexpr size_t sample_count = 100'000;

const Rows<3>& integration_points() {
  static const Rows<3> points = [] {
    Rows<3> directions;
    for (int ring = 0; ring < steps_per_axis; ring++) {
      for (int step = 0; step < steps_per_axis; step++) {
        // Staggered, or an edge of the density that runs along a ring would be misplaced in every bin alike.
        const double polar = pi * (ring + (step * 7 % steps_per_bin + 0.5) / steps_per_bin) / steps_per_axis;
        const double sine = std::sin(polar), cosine = std::cos(polar);
        const double azimuth = 2 * pi * (step + 0.5) / steps_per_axis - pi;
        directions.push_back({float(sine * std::cos(azimuth)), float(sine * std::sin(azimuth)), float(cosine)});
      }
    }
    return directions;
  }();
  return points;
}

size_t bin_of(double x, double y, double z) {
  const auto index = [](double share) { return std::min(int(share * bins_per_axis), bins_per_axis - 1); };
  return index(std::atan2(std::hypot(x, y), z) / pi) * bins_per_axis + index(std::atan2(y, x) / (2 * pi) + 0.5);
}

std::vector<double> expected_counts(const Rows<1>& densities) {
  std::vector<double> counts(square(bins_per_axis));
  const float* density = densities[0].data();
  for (int ring = 0; ring < steps_per_axis; ring++) {
    const double solid_angle = 2 * square(pi / steps_per_axis) * std::sin(pi * (ring + 0.5) / steps_per_axis);
    double* bins = &counts[ring / steps_per_bin * bins_per_axis];
    for (int step = 0; step < steps_per_axis; step++)
      bins[step / steps_per_bin] += *density++ * solid_angle * sample_count;
  }
  return counts;
}

}  // namespace

double misfit(const std::vector<double>& observed, const std::vector<double>& expected) {
  // The statistic needs a few samples in every bin, so those that expect fewer are pooled.
  constexpr double fewest = 5;
  double statistic = 0, bins = 1, pool_observed = 0, pool_expected = 0;
  for (size_t i = 0; i < observed.size(); i++) {
    if (expected[i] < fewest) {
      pool_observed += observed[i];
      pool_expected += expected[i];
    } else {
      statistic += square(observed[i] - expected[i]) / expected[i];
      bins++;
    }
  }
  statistic += square(pool_observed - pool_expected) / std::max(pool_expected, fewest);
  // The cube root of a chi-square variable is very nearly normal (Wilson and Hilferty 1931).
  const double variance = 2 / (9 * bins);
  return (std::cbrt(statistic / bins) - (1 - variance)) / std::sqrt(variance);
}

const Rows<3>& random_numbers() {
  static const Rows<3> numbers = [] {
    std::mt19937 engine(1);
    Rows<3> rows(sample_count);
    for (auto& row : rows)
      for (float& number : row) number = float(engine() >> 8) * 0x1p-24f;
    return rows;
  }();
  return numbers;
}

DirectionSamples::DirectionSamples(const Probes& probes, std::string name, const std::vector<float>& parameters)
    : probes_(probes), name_(std::move(name)), counts_(square(bins_per_axis)) {
  Rows<3> directions;
  std::vector<float> pdfs;
  for (const auto& [x, y, z, pdf] : probes.run<4>(name_ + "_sampled", random_numbers(), parameters)) {
    if (pdf == 0) {
      dropped_++;
      continue;
    }
    if (!(std::abs(std::hypot(x, y, z) - 1) < 1e-4)) throw std::runtime_error("a direction is not of unit length");
    counts_[bin_of(x, y, z)]++;
    directions.push_back({x, y, z});
    pdfs.push_back(pdf);
  }
  const Rows<1> evaluated = probes.run<1>(name_ + "_evaluated", directions, parameters);
  for (size_t i = 0; i < pdfs.size(); i++)
    if (!(std::abs(evaluated[i][0] / pdfs[i] - 1) < 0.01)) share_mislabelled_ += 1.0 / double(pdfs.size());
}

double DirectionSamples::misfit_to(const std::vector<float>& parameters) const {
  const std::vector<double> expected =
      expected_counts(probes_.run<1>(name_ + "_evaluated", integration_points(), parameters));
  double left_out = sample_count;
  for (const double count : expected) left_out -= count;
  constexpr double integration_error = 5e-4 * sample_count;
  const double dropped_misfit = std::abs(left_out - dropped_) / std::sqrt(dropped_ + square(integration_error));
  return std::max(misfit(counts_, expected), dropped_misfit);
}

}  // namespace raykiln::test
