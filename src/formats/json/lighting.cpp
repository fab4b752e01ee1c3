#include "formats/json/lighting.h"

#include "formats/json/textures.h"
#include "formats/json/transform.h"
#include "formats/json/words.h"
#include "scene/up_axis.h"

namespace raykiln {
namespace {

Sky read_sky(const Node& node) {
  node.allow_keys({"to_sun", "turbidity", "albedo", "sky_scale", "sun_scale", "sun_diameter"});
  const Sky usual;
  const Sky sky{.to_sun = node.at("to_sun").direction(),
                .turbidity = node.number_or("turbidity", usual.turbidity, {1, 10}),
                .albedo = node.color_or("albedo", usual.albedo),
                .sky_scale = node.number_or("sky_scale", usual.sky_scale, non_negative),
                .sun_scale = node.number_or("sun_scale", usual.sun_scale, non_negative),
                .sun_diameter = node.number_or("sun_diameter", usual.sun_diameter, {0, 180, true})};
  if (max_component(sky.albedo) > 1) throw node.at("albedo").error("keep each channel within 0 to 1");
  return sky;
}

void read_map_or_sky(const Node& node, Document& document) {
  node.allow_keys({"file", "layout", "srgb", "sky", "intensity", "rotation", "orientation"});
  if (const auto sky = node.find("sky")) {
    if (node.find("file") || node.find("layout")) throw sky->error("give either a sky, or a file and its layout");
    document.sky = read_sky(*sky);
  } else {
    document.map = {node.at("file").path(), word_or(node, "layout", MapLayout::lat_long)};
    if (const auto srgb = node.find("srgb")) document.map->is_srgb = srgb->boolean();
  }
  document.scene.background = {.color = node.color_or("intensity", Color::all(1)),
                               .rotation = node.number_or("rotation", 0),
                               .orientation = from_y_up(document.scene.up)};
  if (node.find("orientation")) document.scene.background.orientation = read_transform(node, "orientation");
}

void allow_keys_of(LightType type, const Node& node) {
  switch (type) {
    case LightType::point: return node.allow_keys({"type", "name", "position", "intensity"});
    case LightType::spot:
      return node.allow_keys({"type", "name", "position", "intensity", "direction", "inner_angle", "outer_angle",
                              "falloff", "image", "up"});
    case LightType::directional:
      return node.allow_keys({"type", "name", "direction", "irradiance", "angular_diameter"});
    case LightType::projector:
      return node.allow_keys({"type", "name", "position", "irradiance", "direction", "fov", "aspect", "image", "up"});
  }
}

Light read_light(const Node& node, JsonTextures& images) {
  using enum LightType;
  Light light{.type = node.at("type").choice(words_for<LightType>)};
  allow_keys_of(light.type, node);
  if (light.type != directional) light.position = node.at("position").vector();
  if (light.type != point) light.direction = node.at("direction").direction();
  light.strength = node.at(light.type == point || light.type == spot ? "intensity" : "irradiance").color();
  light.angular_diameter = node.number_or("angular_diameter", 0, {0, 180});
  light.outer_angle = light.type == projector ? node.number_or("fov", 40, field_of_view) / 2
                                              : node.number_or("outer_angle", 45, {0, 180, true});
  light.inner_angle = node.number_or("inner_angle", 0, {0, light.outer_angle});
  light.falloff = word_or(node, "falloff", light.falloff);
  light.aspect = node.number_or("aspect", 1, positive);
  if (const auto image = node.find("image")) light.image = images.read_use(*image, TextureSlot::emission);
  if (const auto up = node.find("up")) light.up = up->direction();
  if ((light.type == projector || light.image.texture >= 0) && !spans_a_view(light.direction, light.up))
    throw node.error("it shines along its up vector; give \"up\" another direction");
  return light;
}

}  // namespace

void read_background(const Node& node, Document& document) {
  if (node.is_object())
    read_map_or_sky(node, document);
  else if (const std::string word = node.is_string() ? node.string() : ""; word == "studio" || word == "auto")
    document.lighting = word == "auto" ? Lighting::automatic : Lighting::studio;
  else
    document.scene.background.color = node.color();
}

void read_lights(const Node& list, Scene& scene) {
  JsonTextures images(scene.textures);
  for (const Node& node : list.items()) scene.lights.push_back(read_light(node, images));
}

}  // namespace raykiln
