#include "pack/view.h"

#include <algorithm>
#include <cmath>

#include "scene/camera_rays.h"

namespace raykiln {
namespace {

// Its radiance, over that of a white surface in view.
constexpr double dimmest_photon_source = 6;

PixelFilter filter_code(Filter filter) {
  return filter == Filter::box ? FILTER_BOX : filter == Filter::tent ? FILTER_TENT : FILTER_GAUSSIAN;
}

CameraRecord pack_camera(const CameraRays& rays, const Settings& settings) {
  const Vec3 per_x = rays.axes.right / settings.height, per_y = -rays.axes.up / settings.height;
  return {.origin = to_triple(rays.origin),
          .aperture = float(rays.aperture),
          .origin_per_x = to_triple(per_x * rays.origin_spread),
          .origin_per_lens = float(rays.origin_per_lens),
          .origin_per_y = to_triple(per_y * rays.origin_spread),
          .direction_per_lens = float(rays.direction_per_lens),
          .direction = to_triple(rays.direction),
          .half_width = float(settings.width) / 2,
          .direction_per_x = to_triple(per_x * rays.direction_spread),
          .half_height = float(settings.height) / 2,
          .direction_per_y = to_triple(per_y * rays.direction_spread),
          .filter = filter_code(settings.filter),
          .right = to_triple(cross(rays.axes.forward, rays.axes.up)),
          .up = to_triple(rays.axes.up)};
}

// The power of two that puts the film's fixed-point range where this scene's radiances are: a sample may be 32 times
// the brightest emitter, and rounding is 2^-28 of the typical level unless that limit forbids it.
float film_scale(LightLevels levels) {
  const double unit = std::max(std::ldexp(levels.peak, 5 - FILM_SAMPLE_BITS), levels.typical / 16);
  return unit > 0 ? std::ldexp(1.0f, std::clamp(-std::ilogb(unit) - 1, -100, 100)) : 1;
}

void pack_settings(const Settings& settings, PackedView& packed) {
  FrameRecord& frame = packed.frame;
  frame.width = settings.width;
  frame.height = settings.height;
  frame.seed = settings.seed;
  frame.max_depth = settings.max_depth;
  frame.counts_scatterings = settings.counts_scatterings;
  frame.clamp = float(settings.clamp.value_or(0));
  packed.features.sobol = settings.sampler == SamplerKind::sobol;
  packed.features.roulette = settings.roulette;
  packed.features.clamp = settings.clamp.has_value();
  packed.features.alpha = settings.output.needs_alpha();
  packed.features.catchers = settings.has_catchers;
  packed.features.splats = settings.splats();
}

// Turns levels of light into probabilities. The levels know nothing of shadows, so every source keeps a fair share.
void share_out(std::vector<float*> levels) {
  std::erase_if(levels, [](const float* level) { return *level <= 0; });
  double total = 0;
  for (const float* level : levels) total += *level;
  for (float* level : levels) *level = float(0.5 * *level / total + 0.5 / double(levels.size()));
}

// Camera rays end where they land, under an even background that outshines whatever they can land on. The features
// stay as they are, so that it takes no program of its own.
void show_coverage(double brightest, PackedView& packed) {
  const double radiance = std::ldexp(1.0, std::clamp(std::ilogb(brightest + 1) + 13, 0, 120));
  packed.frame.environment = {.color = to_triple(Color::all(radiance))};
  packed.frame.max_depth = 1;
  packed.photon_sources.clear();
  packed.frame.film_scale = film_scale({radiance, radiance});
  packed.unit = 1 / radiance;
}

}  // namespace

ViewPacker::ViewPacker(const PackedWorld& world)
    : blank_{world.frame, world.features, world.suns},
      anchor_(world.anchor),
      bounds_(world.bounds),
      casters_(world.casters),
      levels_(world.light_levels),
      lamps_(world.lamp_clusters) {}

PackedView ViewPacker::pack(const Shot& shot, const PackedEnvironment& environment) const {
  PackedView packed = blank_;
  FrameRecord& frame = packed.frame;
  Features& features = packed.features;
  pack_settings(shot.settings, packed);
  frame.camera = pack_camera(camera_rays(anchor_.to_device(shot.view.camera), shot.settings, bounds_), shot.settings);
  features.panorama = shot.view.camera.is_panoramic;
  frame.camera.media[0] = blank_.frame.camera.media[0];

  const LightLevels background = environment.levels;
  features.environment_map = !environment.texels.empty();
  features.samples_environment = !environment.cdf.empty();
  frame.environment = environment.record;
  frame.environment.probability = features.samples_environment ? float(background.typical) : 0;
  frame.film_scale = film_scale({std::max(levels_.peak, background.peak), levels_.typical + background.typical});

  std::vector<float*> shares{&frame.light_probability, &frame.environment.probability};
  for (SunRecord& sun : packed.suns) shares.push_back(&sun.probability);
  share_out(std::move(shares));

  // The shortest caustic has three segments.
  const Settings& settings = shot.settings;
  if (settings.caustics != Use::off && settings.light_sampling && settings.max_depth > 2)
    packed.photon_sources =
        photon_sources(casters_, lamps_, packed.suns, environment.spots, levels_.typical + background.typical,
                       settings.caustics == Use::on ? 0 : dimmest_photon_source);
  features.caustics = !packed.photon_sources.empty();
  const Vec3 margin = Vec3::all(0.01) + bounds_.size() * 0x1p-12;
  frame.caustics = {
      .lower = to_triple(bounds_.lower - margin), .upper = to_triple(bounds_.upper + margin), .only_epoch = NO_INDEX};
  if (shot.shows_coverage) show_coverage(levels_.peak, packed);
  features = coarsened(features);
  features.see_through = features.alpha && (features.glass || features.transmission || features.faceted ||
                                            features.principled || features.volumes);
  return packed;
}

}  // namespace raykiln
