#include "render/guide/cell_fit.h"

#include <algorithm>
#include <cmath>

#include "core/vector.h"

namespace raykiln {
namespace {

constexpr double fading = 0.6, enough_deposits = 32, enough_paths = 512;
constexpr double sharpest_lobe = 2000, least_share = 0.2, most_share = 0.85;
// A lobe of few deposits is made wider, as if so many more had come from all round.
constexpr double doubt = 0.15;
constexpr double borrowed_deposits = 96, most_borrowed = 1;
constexpr double even_light_share = 0.15;
// Added to what every cell has found, so that none counts as black. In squares of the picture's mean.
constexpr double unseen_light = 30;
// Until roulette is learned, every path has the same chance.
constexpr float blind_survival = 0.85f, priceless = 1e30f;

float4 lobe_row(Vec3 axis, double sharpness, double weight) {
  const Vec3 lobe = axis * sharpness;
  const double at_axis = weight * sharpness / (-2 * pi * std::expm1(-2 * sharpness));
  return {float(lobe.x), float(lobe.y), float(lobe.z), float(std::log(at_axis) - sharpness)};
}

// Returns the sum of the weights.
template <size_t count>
double write_running_shares(const std::array<double, count>& weights, float* cdf) {
  double total = 0, running = 0;
  for (const double weight : weights) total += weight;
  for (size_t i = 0; i < count; running += weights[i++]) cdf[i] = float(running / total);
  cdf[count] = 1;
  return total;
}

}  // namespace

GuideCellRecord CellFit::blank_record() {
  GuideCellRecord record{
      .share = 0.5f, .path_worth = priceless, .light_worth = priceless, .most_survival = blind_survival};
  const Box cube{Vec3::all(-1), Vec3::all(1)};
  for (int i = 0; i < GUIDE_LOBES; i++)
    record.lobes[i] = lobe_row(normalize(cube.corner(i)), 5, 1.0 / int(GUIDE_LOBES));
  for (int i = 0; i <= GUIDE_LOBES; i++) record.lobe_cdf[i] = float(i) / int(GUIDE_LOBES);
  for (int i = 0; i <= GUIDE_LIGHT_BINS; i++) record.light_cdf[i] = float(i) / int(GUIDE_LIGHT_BINS);
  return record;
}

void CellFit::add(std::span<const uint64_t> sums) {
  for (size_t i = 0; i < sums_.size(); i++) sums_[i] = fading * sums_[i] + double(sums[i]);
}

CellFit CellFit::backed_by(const CellFit& parent) const {
  CellFit backed = *this;
  const double weight = std::min(borrowed_deposits / (parent.sums_[SUM_DEPOSITS] + 1), most_borrowed);
  for (size_t i = 0; i < sums_.size(); i++) backed.sums_[i] += weight * parent.sums_[i];
  return backed;
}

bool CellFit::is_ready() const { return sums_[SUM_DEPOSITS] >= enough_deposits || sums_[SUM_PATHS] >= enough_paths; }

void CellFit::fit_lobes(GuideCellRecord& record) const {
  double total = 0;
  for (int i = 0; i < GUIDE_LOBES; i++) total += sums_[SUM_LOBES + 4 * i];
  const double deposits = sums_[SUM_DEPOSITS];
  record.share = float(deposits < 8 ? least_share
                                    : std::clamp(total / (total + sums_[SUM_MATERIAL] + 1), least_share, most_share));
  if (deposits < 8 || total == 0) return;

  std::array<double, GUIDE_LOBES> weights{};
  for (int i = 0; i < GUIDE_LOBES; i++) weights[i] = sums_[SUM_LOBES + 4 * i] / total + 0.002 + 1 / deposits;
  const double all_weights = write_running_shares(weights, record.lobe_cdf);
  for (int i = 0; i < GUIDE_LOBES; i++) {
    const double* sums = &sums_[SUM_LOBES + 4 * i];
    const float4 old = record.lobes[i];
    const Vec3 mean_direction = sums[0] > 0
                                    ? Vec3{sums[1], sums[2], sums[3]} / (sums[0] * GUIDE_DIRECTION_UNIT) - Vec3::all(1)
                                    : normalize(Vec3{old.x, old.y, old.z});
    const double count = deposits * sums[0] / total + 1,
                 agreement = std::min(length(mean_direction), 1.0) * count / (count + doubt);
    const double sharpness = agreement * (3 - square(agreement)) / (1 - square(agreement));  // Banerjee et al. 2005
    record.lobes[i] = lobe_row(agreement > 0 ? normalize(mean_direction) : Vec3{0, 1, 0},
                               std::clamp(sharpness, 0.5, sharpest_lobe), weights[i] / all_weights);
  }
}

double CellFit::fit_light_choice(GuideCellRecord& record) const {
  const std::span squares(&sums_[SUM_LIGHT_SQUARES], GUIDE_LIGHT_BINS);
  double total = 0, square_sum = 0;
  for (const double sum : squares) total += std::sqrt(sum);
  const double even_share = total > 0 ? std::lerp(even_light_share, 1, 64 / (64 + sums_[SUM_LIGHT_SAMPLES])) : 1;
  std::array<double, GUIDE_LIGHT_BINS> chances{};
  for (size_t i = 0; i < chances.size(); i++) {
    chances[i] = std::lerp(total > 0 ? std::sqrt(squares[i]) / total : 0, 1.0 / double(chances.size()), even_share);
    square_sum += squares[i] / (GUIDE_SQUARE_UNIT * chances[i] * double(chances.size()));
  }
  write_running_shares(chances, record.light_cdf);
  return (square_sum + unseen_light) / (sums_[SUM_LIGHT_SAMPLES] + 1);
}

void CellFit::update(GuideCellRecord& record, double ray_worth) const {
  fit_lobes(record);
  const double light_square = fit_light_choice(record);
  if (ray_worth == 0) return;
  const double path_square = (sums_[SUM_PATH_SQUARES] / GUIDE_SQUARE_UNIT + unseen_light) / (sums_[SUM_PATH_RAYS] + 1);
  record.path_worth = float(std::sqrt(path_square) / ray_worth);
  record.light_worth = float(std::sqrt(light_square) / ray_worth);
  record.most_survival = 1;
}

}  // namespace raykiln
