#include "staging/background/background.h"

#include <utility>

#include "formats/images/environment_map.h"
#include "scene/up_axis.h"
#include "staging/background/map_layouts.h"
#include "staging/background/sky.h"
#include "staging/background/studio.h"

namespace raykiln {
namespace {

// Where the studio has its key light.
constexpr std::array<double, 2> default_sun{-20, 48};

Vec3 toward(std::array<double, 2> angles) { return direction_at(radians(angles[0]), radians(angles[1])); }

// Without scale, shear or offset.
Transform turn_of(const Transform& transform) {
  const Vec3 y = normalize(transform.y), z = normalize(cross(transform.x, y)), x = cross(y, z);
  if (!is_finite(x) || !(std::abs(dot(z, transform.z)) > 0))
    throw input_error("the background's transform flattens it; give it a rotation or a mirror");
  return {x, y, dot(z, transform.z) > 0 ? z : -z, {}};
}

// The sun, if there is one, is in the map's own directions.
struct Surround {
  Background background;
  std::optional<Light> sun;
};

Surround own_surround(Document& document) {
  Surround own{std::move(document.scene.background)};
  Background& background = own.background;
  if (!document.map && !document.sky) return own;
  background.orientation = inverse(from_y_up(document.scene.up)) * turn_of(background.orientation);
  if (document.map) {
    LatLongMap map = read_as_lat_long(*document.map);
    background.map = std::move(map.image);
    background.orientation = background.orientation * map.axes;
    return own;
  }
  Sky sky = *document.sky;
  if (const auto sun = document.settings.environment.sun)
    sky.to_sun = inverse(background.orientation).vector(toward(*sun));
  Daylight daylight = daylight_of(sky);
  background.map = std::move(daylight.map), own.sun = daylight.sun;
  return own;
}

Surround chosen_surround(Document& document) {
  const EnvironmentSettings& change = document.settings.environment;
  if (change.color) return {{.color = *change.color}};
  if (!change.file.empty()) return {{.color = Color::all(1), .map = read_environment_map(change.file)}};
  if (change.studio || change.automatic) return {studio_background()};
  if (change.sky || (change.sun && !document.sky)) {
    Daylight daylight = outdoor_daylight(toward(change.sun.value_or(default_sun)));
    return {{.color = Color::all(1), .map = std::move(daylight.map)}, daylight.sun};
  }
  return document.lighting == Lighting::as_given ? own_surround(document) : Surround{studio_background()};
}

}  // namespace

Background take_background(Document& document) {
  const EnvironmentSettings& change = document.settings.environment;
  auto [background, sun] = chosen_surround(document);
  document.scene.background = {};
  background.color = background.color * change.intensity;
  background.rotation = change.rotation.value_or(background.rotation);
  if (sun && max_component(sun->strength) > 0) {
    sun->direction = map_axes(background, document.scene.up).vector(sun->direction);
    sun->strength = sun->strength * background.color;
    document.scene.lights.push_back(*sun);
  }
  return std::move(background);
}

bool replaces_sky(const EnvironmentSettings& change) {
  return change.studio || change.automatic || change.color || !change.file.empty();
}

bool is_asked_for(const EnvironmentSettings& change) {
  return change.studio || change.sky || change.sun || change.color || !change.file.empty() || change.intensity != 1 ||
         change.rotation;
}

}  // namespace raykiln
