#include "staging/lighting.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/text.h"
#include "staging/cutaway.h"
#include "staging/metering.h"

namespace raykiln {
namespace {

bool has_punctual_lights(const Scene& scene) {
  return std::ranges::any_of(scene.lights, [](const Light& light) { return max_component(light.strength) > 0; });
}

// What glows no brighter than white is a screen or a baked texture, and was not meant to light anything.
bool has_lamps(const Scene& scene) {
  return std::ranges::any_of(scene.materials,
                             [](const Material& material) { return max_component(material.emission) > 1; });
}

bool has_own_lights(const Scene& scene) { return has_punctual_lights(scene) || has_lamps(scene); }

bool has_one_sided_surfaces(const Scene& scene) {
  return !std::ranges::all_of(scene.materials, &Material::double_sided);
}

bool is_indoors(const Scene& scene, const Camera& camera) {
  const Box box = loose_bounds(scene);
  return min(box.lower, camera.position) == box.lower && max(box.upper, camera.position) == box.upper;
}

// It keeps whatever selects the kernels, which then need no compiling of their own.
Shot as_probe(Shot shot) {
  constexpr double pixels = 2048;
  Settings& settings = shot.settings;
  const double aspect = double(settings.width) / settings.height;
  const auto side = [](double length) { return uint32_t(std::clamp(std::round(length), 1.0, double(pixels))); };
  settings.width = side(std::sqrt(pixels * aspect)), settings.height = side(std::sqrt(pixels / aspect));
  settings.spp = 32, settings.seed = 0, settings.filter = Filter::box;
  settings.time_limit.reset(), settings.noise.reset();
  return shot;
}

std::vector<double> probe_coverage(Shot shot, const Probe& probe) {
  shot.shows_coverage = true;
  const Image background = probe(shot);
  std::vector<double> coverage(background.pixel_count());
  // What objects emit leaves a trace far below this rounding.
  for (size_t i = 0; i < coverage.size(); i++)
    coverage[i] = 1 - std::round(background.color(i).x * shot.settings.spp) / shot.settings.spp;
  return coverage;
}

class Lighter {
 public:
  Lighter(const Rehearsal& rehearse, const Probe& probe, LightingFreedom freedom)
      : rehearse_(rehearse), probe_(probe), freedom_(freedom), plain_(rehearse({})[0]), scene_(plain_.world->scene) {}

  LightingChoice choose() {
    LightingChoice choice;
    const bool is_dark_outside = max_component(plain_.view.background->color) == 0;
    if (freedom_.of_scene && has_own_lights(scene_)) choice = try_own_lights();
    const bool is_under_own_lights = choice.drops_background || (is_dark_outside && has_own_lights(scene_));
    if (freedom_.of_scene && !choice.drops_background && !choice.from_the_front && !is_dark_outside)
      choice = light_the_inside();
    if (freedom_.metering == Metering::always ||
        (freedom_.metering == Metering::under_own_lights && freedom_.of_scene && is_under_own_lights))
      choice.exposure = meter(choice).exposure();
    return choice;
  }

 private:
  const LightMeter& meter(const LightingChoice& choice) {
    const auto [entry, is_new] =
        readings_.try_emplace({choice.drops_background, choice.from_the_front, choice.cuts_walls, choice.camera_lamp});
    for (const Shot& view : is_new ? rehearse_(choice) : std::vector<Shot>()) {
      const Shot shot = as_probe(view);
      const Image picture = probe_(shot);
      const bool has_alpha = picture.channels == 4;
      entry->second.add(picture, has_alpha ? alpha_of(picture) : probe_coverage(shot, probe_),
                        has_alpha || max_component(shot.view.background->color) == 0);
    }
    return entry->second;
  }

  double shown_as_it_is(const LightingChoice& choice) { return meter(choice).shown_share(0); }

  // Punctual lights come in any unit. An emitter's 1 is white, so one that needs far more exposure is only an ornament.
  double shown_once_exposed(const LightingChoice& choice) {
    constexpr double most_stops_for_emitters = 4;
    const LightMeter& reading = meter(choice);
    return reading.shown_share(
        std::min(reading.exposure(), has_punctual_lights(scene_) ? infinity : most_stops_for_emitters));
  }

  LightingChoice try_own_lights() {
    const bool tries_front = freedom_.of_view && has_lamps(scene_);
    if (!freedom_.of_background && !tries_front) return {};
    // A model that its emitters light is often a stage, open at the front and dark from the side.
    LightingChoice own{.drops_background = true, .from_the_front = tries_front};
    if (tries_front && shown_once_exposed(own) < most) own.from_the_front = false;
    const double shown = shown_once_exposed(own);
    // Black paint stays black in the studio, too.
    if (shown < most && (shown < little || shown < most * shown_as_it_is({}))) return {};
    own.drops_background = freedom_.of_background;
    return own;
  }

  LightingChoice light_the_inside() {
    const Camera& camera = plain_.view.camera;
    const bool has_walls = has_one_sided_surfaces(scene_), is_inside = is_indoors(scene_, camera);
    if (!has_walls && !is_inside) return {};
    const double shown = shown_as_it_is({});
    if (shown >= most) return {};
    const auto helps = [&](const LightingChoice& choice) { return shown_as_it_is(choice) > shown + little; };

    if (has_walls && share_seen_through_walls(scene_, camera, plain_.settings) > little && helps({.cuts_walls = true}))
      return {.cuts_walls = true};
    if (!is_inside) return {};
    LightingChoice lamp{.camera_lamp = square(plain_.world->anchor.view_radius) * 64};
    lamp.camera_lamp *= std::exp2(meter(lamp).exposure());
    return helps(lamp) ? lamp : LightingChoice{};
  }

  // Shares of the subject.
  static constexpr double most = 0.75, little = 0.2;

  const Rehearsal& rehearse_;
  const Probe& probe_;
  LightingFreedom freedom_;
  Shot plain_;
  const Scene& scene_;
  std::map<std::tuple<bool, bool, bool, double>, LightMeter> readings_;
};

}  // namespace

bool needs_probe(const Scene& scene, const Camera& camera, LightingFreedom freedom) {
  return freedom.metering == Metering::always ||
         (freedom.of_scene && (has_own_lights(scene) || has_one_sided_surfaces(scene) || is_indoors(scene, camera)));
}

LightingChoice choose_lighting(const Rehearsal& rehearse, const Probe& probe, LightingFreedom freedom) {
  return Lighter(rehearse, probe, freedom).choose();
}

std::string describe(const LightingChoice& choice, const Scene& scene, LightingFreedom freedom) {
  std::vector<std::string_view> parts;
  if (choice.drops_background)
    parts.emplace_back("lit by its own lights");
  else if (freedom.of_background && has_own_lights(scene))
    parts.emplace_back("lit by the studio, since its own lights leave much of it dark");
  if (choice.from_the_front) parts.emplace_back("seen from the front");
  if (choice.cuts_walls) parts.emplace_back("lit through the walls that the camera sees through");
  if (choice.camera_lamp > 0) parts.emplace_back("lit by a lamp at the camera, since little light gets in");
  const std::string exposure = concat("at --exposure ", choice.exposure.value_or(0));
  if (choice.exposure) parts.emplace_back(exposure);
  return join(parts, ", ");
}

void dress_scene(const LightingChoice& choice, const Camera& camera, const Settings& settings, Scene& scene) {
  if (choice.cuts_walls) cut_away_walls(scene, camera, settings);
  if (choice.camera_lamp > 0)
    scene.lights.push_back({.position = camera.position + normalize(camera.look_at - camera.position) * camera.near,
                            .strength = Color::all(choice.camera_lamp)});
}

}  // namespace raykiln
