#include "render/caustics/pilot.h"

#include <algorithm>

#include "render/caustics/importance.h"
#include "render/learning/scout.h"

namespace raykiln {
namespace {

constexpr Tiling pilot_picture{128, 96}, pilot_survey{64, 32};
constexpr uint32_t pilot_rounds = 2, photons_per_round = 1 << 15, fewest_per_source = 64;
constexpr uint32_t fewest_per_epoch = 1 << 12, most_per_epoch = 1 << 21;
constexpr double radius_in_pixels = 1.25, typical_albedo = 0.6;
// For each camera path.
constexpr double fewest_photons = 1.0 / 32, most_photons = 1;
// In spacings of the tries.
constexpr double aim_reach = 3;
// Before the first round, and after.
constexpr double even_share_of_first_aim = 0.3, even_share_of_aim = 0.04;

// Relative to a path without photons, on a CPU. Every device goes by these, so that all show the same caustics.
constexpr double photon_cost = 1, gather_cost_in_list = 0.5, gather_cost_in_tree = 0.15;
constexpr double gain_in_doubt = 0.9, gain_that_pays = 1.2;

// What a round of tries forecasts. Variances are of one sample, and not yet relative to the picture's brightness.
struct Forecast {
  double brightness = 0;     // that the caustics add
  double path_variance = 0;  // that they have without photons
  double need = 0;           // as in AimTree, for all sources
};

class Pilot {
 public:
  explicit Pilot(Workbench& bench)
      : bench_(bench), survey_(Scout(bench, pilot_survey).survey(8)), importance_(scout_importance()) {
    radius_ = pixel_scale(bench.scene.frame().camera, radius_in_pixels);
    radius_.least = std::max(radius_.least, float(radius_.at_eye + radius_.per_distance * importance_.near_distance()));
    for (const PhotonSource& source : bench.scene.photon_sources())
      sources_.push_back({source, aim_at_casters(source)});
    share_out(photons_per_round, 1);
  }

  bool run(PhotonStore& store) {
    const double gather_cost = bench_.scene.accel() == "list" ? gather_cost_in_list : gather_cost_in_tree;
    double photons_per_path = 0;
    for (uint32_t round = 0; round < pilot_rounds; round++) {
      store.aim(sources_, radius_);
      const Forecast forecast = learn_from(store.try_photons(round));
      if (forecast.need == 0) return false;
      const double per_brightness = 1 / square(survey_.brightness + forecast.brightness);
      const double rest = std::max(survey_.variance * square(survey_.brightness) * per_brightness, 0.01);
      const double of_one_photon = square(forecast.need) * per_brightness / double(bench_.pixels());
      photons_per_path = std::clamp(std::sqrt(of_one_photon / (rest * photon_cost)), fewest_photons, most_photons);
      const double with =
          (rest + of_one_photon / photons_per_path) * (1 + gather_cost + photon_cost * photons_per_path);
      const double without = rest + forecast.path_variance * per_brightness;
      // The first round is badly aimed, so it has the benefit of the doubt.
      const double least_gain = round + 1 < pilot_rounds ? gain_in_doubt : gain_that_pays;
      if (bench_.settings.caustics == Use::automatic && without < least_gain * with) return false;
      share_out(photons_per_round, 0.3);
    }
    const double wanted = photons_per_path * double(SAMPLES_PER_EPOCH * bench_.pixels());
    share_out(std::clamp<double>(wanted, fewest_per_epoch, most_per_epoch), 0.05);
    // Past the limit of memory, a gather is wider instead.
    const auto widening = float(std::sqrt(std::max(wanted / most_per_epoch, 1.0)));
    radius_.at_eye *= widening, radius_.per_distance *= widening, radius_.least *= widening;
    store.aim(sources_, radius_);
    return true;
  }

 private:
  Importance scout_importance() const {
    Scout(bench_, pilot_picture).leave_trails(0);
    const size_t vertices = size_t(pilot_picture.width) * pilot_picture.height * TRAIL_LENGTH;
    const std::vector<TrailRecord> trails =
        bench_.device.download<TrailRecord>(bench_.scene.learned().trails, vertices);
    bench_.scene.free_trails();
    return {bench_.scene.frame(), trails};
  }

  AimTree aim_at_casters(const PhotonSource& source) const {
    constexpr size_t most_points = 4096;
    const std::vector<Vec3>& points = importance_.caster_points();
    std::vector<AimPoint> aims;
    for (size_t i = 0; i < points.size(); i += points.size() / most_points + 1)
      if (const auto aim = aim_toward(source, points[i])) aims.push_back({float((*aim)[0]), float((*aim)[1]), 1, 0});
    return build_aim_tree(aims, even_share_of_first_aim);
  }

  void share_out(double photons, double even_share) {
    double total = 0;
    for (const AimedSource& source : sources_) total += source.tree.need;
    for (AimedSource& source : sources_) {
      const double share =
          std::lerp(total > 0 ? source.tree.need / total : 0, 1.0 / double(sources_.size()), even_share);
      source.photon_count = std::max(uint32_t(share * photons), fewest_per_source);
    }
  }

  // Returns the standard deviation that the photon gives the picture.
  double weigh(const PhotonRecord& photon, Forecast& forecast) const {
    const Vec3 position = to_vector(photon.position);
    const bool in_medium = (photon.arrival & PHOTON_IS_IN_MEDIUM) != 0;
    const Importance::Density seen = importance_.at(position, in_medium);
    const double flux = mean(to_vector(photon.flux)),
                 radius = length_at(radius_, position) * (in_medium ? WIDENING_IN_MEDIUM : 1);
    // A vertex in a medium has its albedo in its throughput already.
    const double albedo = in_medium ? 1 : typical_albedo, directions = in_medium ? 4 * pi : pi;
    const double gathered = pi * square(radius) * (in_medium ? 4 * radius / 3 : 1);
    // The radiance of its light. Paths never find a point light, so that counts as a very small one.
    const double radiance = flux * photon.odds / (directions * gathered), reflected = flux * albedo / directions;
    forecast.brightness += reflected * seen.plain;
    forecast.path_variance += reflected * albedo * radiance * seen.squared;
    // Paths find dim light well enough. The radius has shrunk by the middle of a render.
    const double is_hard = survey_.brightness > 0 ? std::min(radiance / (8 * survey_.brightness), 1.0) : 1;
    return is_hard * reflected * std::sqrt(3 * seen.squared / gathered);
  }

  Forecast learn_from(std::span<const TriedPhoton> photons) {
    Forecast forecast;
    for (AimedSource& source : sources_) {
      std::vector<AimPoint> tries;
      std::vector<double> weights;
      for (const TriedPhoton& photon : photons.first(source.photon_count)) {
        if (!photon.has_landed) continue;
        const double crowding = double(photon.density) * source.photon_count;
        weights.push_back(square(weigh(photon.record, forecast)) * crowding);
        tries.push_back({photon.x, photon.y, 0, float(aim_reach / std::sqrt(crowding))});
      }
      photons = photons.subspan(source.photon_count);
      const double greatest = weights.empty() ? 0 : std::ranges::max(weights);
      source.tree.need = 0;
      if (greatest == 0) continue;
      for (size_t i = 0; i < tries.size(); i++) tries[i].weight = float(weights[i] / greatest);
      source.tree = build_aim_tree(tries, even_share_of_aim);
      forecast.need += source.tree.need *= std::sqrt(greatest);
    }
    return forecast;
  }

  Workbench& bench_;
  Survey survey_;
  Importance importance_;
  ViewScale radius_{};
  std::vector<AimedSource> sources_;
};

}  // namespace

bool run_pilot(Workbench& bench, PhotonStore& store) { return Pilot(bench).run(store); }

}  // namespace raykiln
