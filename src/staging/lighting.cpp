#include "staging/lighting.h"

#include <algorithm>
#include <map>

#include "core/text.h"
#include "staging/cutaway.h"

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

// Each step takes the choice so far, and returns it as it is or improved.
class Lighter {
 public:
  Lighter(const Rehearsal& rehearse, const Probe& probe, LightingFreedom freedom)
      : rehearse_(rehearse), probe_(probe), freedom_(freedom), views_(rehearse({})), scene_(views_[0].world->scene) {}

  LightingChoice choose() {
    LightingChoice choice;
    if (freedom_.of_scene) choice = try_own_lights(show_backs(choice));
    if (freedom_.of_scene && freedom_.of_each_view) choice = bring_a_lamp(let_light_in(choice));
    if (freedom_.metering == Metering::never) return choice;
    if (freedom_.metering == Metering::always || is_under_own_lights(choice))
      choice.exposure = meter(choice).exposure();
    else if (freedom_.of_background && choice.camera_lamp == 0)
      choice = balance_studio(choice);
    return choice;
  }

 private:
  const LightMeter& meter(const LightingChoice& choice) {
    const auto known = readings_.find(choice);
    return known != readings_.end() ? known->second : readings_[choice] = probe_views(rehearse_(choice), probe_);
  }

  bool is_dark_outside(const LightingChoice& choice) const {
    return choice.drops_background || max_component(views_[0].view.background->color) == 0;
  }

  bool is_under_own_lights(const LightingChoice& choice) const {
    return freedom_.of_scene && is_dark_outside(choice) && has_own_lights(scene_) && choice.camera_lamp == 0;
  }

  // Punctual lights come in any unit. An emitter's 1 is white, so one that needs far more exposure is only an ornament.
  double shown(const LightingChoice& choice) {
    constexpr double most_stops_for_emitters = 4;
    const LightMeter& reading = meter(choice);
    if (!is_under_own_lights(choice)) return reading.shown_share(0);
    return reading.shown_share(
        std::min(reading.exposure(), has_punctual_lights(scene_) ? infinity : most_stops_for_emitters));
  }

  // A card or a terrain may face away from the camera.
  LightingChoice show_backs(const LightingChoice& choice) {
    if (!has_one_sided_surfaces(scene_)) return choice;
    const double coverage = meter(choice).coverage();
    const LightingChoice two_sided{.shows_backs = true};
    return coverage < trace && meter(two_sided).coverage() > 10 * coverage ? two_sided : choice;
  }

  LightingChoice try_own_lights(const LightingChoice& choice) {
    const bool tries_front = freedom_.of_view && has_lamps(scene_);
    if (!has_own_lights(scene_) || (!freedom_.of_background && !tries_front)) return choice;
    // A model that its emitters light is often a stage, open at the front and dark from the side.
    LightingChoice own = choice;
    own.drops_background = true, own.from_the_front = tries_front;
    if (tries_front && shown(own) < most) own.from_the_front = false;
    // Black paint stays black in the studio, too.
    if (shown(own) < most && (shown(own) < little || shown(own) < most * shown(choice))) return choice;
    own.drops_background = freedom_.of_background;
    return own;
  }

  // The room may be a small part of the picture, so the gain is held against its size.
  LightingChoice let_light_in(const LightingChoice& choice) {
    if (choice.shows_backs || !has_one_sided_surfaces(scene_) || shown(choice) > 1 - trace) return choice;
    double room = 0;
    for (const Shot& view : rehearse_(choice))
      room = std::max(room, share_seen_through_walls(view.world->scene, view.view.camera, view.settings));
    if (room < trace) return choice;
    LightingChoice opened = choice;
    opened.cuts_walls = true;
    const double wanted = shown(choice) + std::max(trace, little * room);
    if (shown(opened) <= wanted) opened.drops_background = false;
    return shown(opened) > wanted ? opened : choice;
  }

  LightingChoice bring_a_lamp(const LightingChoice& choice) {
    const auto is_inside = [](const Shot& view) { return is_indoors(view.world->scene, view.view.camera); };
    if (is_dark_outside(choice) || std::ranges::none_of(views_, is_inside) || shown(choice) >= most) return choice;
    LightingChoice lamp = choice;
    // Light samples would be wasted on a studio that neither shows nor gets in.
    lamp.drops_background = freedom_.of_background && meter(choice).coverage() == 1 && meter(choice).highlight() == 0;
    lamp.camera_lamp = 64 * square(views_[0].world->anchor.view_radius);
    lamp.camera_lamp *= std::exp2(meter(lamp).exposure());
    return shown(lamp) > shown(choice) + little ? lamp : choice;
  }

  // Lights that would burn the picture out beside the studio are exposed for, and the studio is turned up to match.
  LightingChoice balance_studio(LightingChoice choice) {
    constexpr double burnt_out = 1.5;
    if (!has_punctual_lights(scene_) || meter(choice).highlight() <= burnt_out) return choice;
    LightingChoice own = choice;
    own.drops_background = true;
    choice.exposure = stops_for(1 / std::max(meter(own).highlight(), 1.0));
    choice.background_gain = std::exp2(-*choice.exposure);
    return choice;
  }

  // Shares of the subject, or of the picture.
  static constexpr double most = 0.75, little = 0.2, trace = 0.02;

  const Rehearsal& rehearse_;
  const Probe& probe_;
  LightingFreedom freedom_;
  std::vector<Shot> views_;
  const Scene& scene_;
  std::map<LightingChoice, LightMeter> readings_;
};

}  // namespace

bool needs_probe(const Scene& scene, const Camera& camera, bool is_animated, LightingFreedom freedom) {
  return freedom.metering == Metering::always ||
         (freedom.of_scene && (has_own_lights(scene) || has_one_sided_surfaces(scene) || is_indoors(scene, camera) ||
                               (is_animated && !scene.cameras.empty())));
}

LightingChoice choose_lighting(const Rehearsal& rehearse, const Probe& probe, LightingFreedom freedom) {
  return Lighter(rehearse, probe, freedom).choose();
}

std::string describe(const LightingChoice& choice, const Scene& scene, LightingFreedom freedom) {
  std::vector<std::string_view> parts;
  if (choice.camera_lamp > 0)
    parts.emplace_back("lit by a lamp at the camera, since little light gets in");
  else if (choice.drops_background)
    parts.emplace_back("lit by its own lights");
  else if (freedom.of_background && has_own_lights(scene))
    parts.emplace_back("lit by the studio, since its own lights leave much of it dark");
  if (choice.from_the_front) parts.emplace_back("seen from the front");
  if (choice.cuts_walls) parts.emplace_back("opened by taking away the walls that the camera sees through");
  if (choice.shows_backs) parts.emplace_back("shown from behind, since its one-sided surfaces face away");
  const std::string exposure = concat("at --exposure ", choice.exposure.value_or(0));
  if (choice.exposure) parts.emplace_back(exposure);
  return join(parts, ", ");
}

void dress_scene(const LightingChoice& choice, const Camera& camera, const Settings& settings, Scene& scene) {
  for (Material& material : scene.materials) material.double_sided |= choice.shows_backs;
  if (choice.cuts_walls) cut_away_walls(scene, camera, settings);
  if (choice.camera_lamp == 0) return;
  // It shines forward only, since a bright patch on a wall just behind it would speckle the room.
  const Vec3 forward = normalize(camera.look_at - camera.position);
  scene.lights.push_back({.type = camera.is_panoramic ? LightType::point : LightType::spot,
                          .position = camera.position + forward * camera.near,
                          .direction = forward,
                          .strength = Color::all(choice.camera_lamp),
                          .inner_angle = 55,
                          .outer_angle = 85});
}

}  // namespace raykiln
