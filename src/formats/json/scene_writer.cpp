#include "formats/json/scene_writer.h"

#include <set>

#include "formats/file_limits.h"
#include "formats/json/layout.h"
#include "formats/json/material_writer.h"
#include "formats/json/medium_writer.h"
#include "formats/json/object_writer.h"
#include "formats/json/words.h"
#include "formats/text/text_encoding.h"
#include "scene/up_axis.h"

namespace raykiln {
namespace written {
namespace {

Json camera(const Camera& camera) {
  const Camera usual;
  Json json = Json::object();
  if (!camera.name.empty()) json["name"] = valid_utf8(camera.name);
  if (camera.has_position) json["position"] = value(camera.position);
  if (camera.has_look_at) json["look_at"] = value(camera.look_at);
  json.update({{"up", value(camera.up)}, {"fov", value(camera.fov)}});
  set_unless(json, "aspect", camera.aspect, usual.aspect);
  set_unless(json, "ortho_height", camera.ortho_height, usual.ortho_height);
  set_unless(json, "shift", camera.shift, usual.shift);
  set_unless(json, "near", camera.near, usual.near);
  set_unless(json, "aperture", camera.aperture, usual.aperture);
  set_unless(json, "focus_distance", camera.focus_distance, usual.focus_distance);
  if (camera.is_panoramic) json["panoramic"] = true;
  if (camera.mirrored) json["mirrored"] = true;
  return json;
}

// The settings that other renderers' scenes have.
Json render_block(const Settings& settings) {
  const Settings usual;
  Json json{{"size", {settings.width, settings.height}}, {"spp", settings.spp}, {"max_depth", settings.max_depth}};
  json["filter"] = settings.filter == Filter::box ? "box" : settings.filter == Filter::tent ? "tent" : "gaussian";
  if (settings.may_splat) json["splat"] = true;
  set_unless(json, "seed", settings.seed, usual.seed);
  set_unless(json, "exposure", settings.output.exposure, usual.output.exposure);
  if (settings.counts_scatterings) json["count_scatterings"] = true;
  if (settings.clamp) json["clamp"] = value(*settings.clamp);
  if (settings.output.tone_map == ToneMap::neutral) json["tonemap"] = "neutral";
  if (settings.output.transparent) json["transparent"] = true;
  if (settings.output.backdrop) json["backdrop"] = value(*settings.output.backdrop);
  if (!settings.view.camera.empty()) json["camera"] = valid_utf8(settings.view.camera);
  if (!settings.asset_root.empty()) json["asset_root"] = path_text(settings.asset_root);
  return json;
}

Json sky(const Sky& sky) {
  return {{"to_sun", value(sky.to_sun)},       {"turbidity", value(sky.turbidity)},
          {"albedo", value(sky.albedo)},       {"sky_scale", value(sky.sky_scale)},
          {"sun_scale", value(sky.sun_scale)}, {"sun_diameter", value(sky.sun_diameter)}};
}

Json background(const Document& document) {
  const Background& background = document.scene.background;
  if (document.lighting != Lighting::as_given) return document.lighting == Lighting::studio ? "studio" : "auto";
  if (!document.map && !document.sky) return value(background.color);
  Json json = document.map ? Json{{"file", path_text(document.map->name)}, {"layout", word_for(document.map->layout)}}
                           : Json{{"sky", sky(*document.sky)}};
  if (document.map && !document.map->is_srgb) json["srgb"] = false;
  set_unless(json, "intensity", background.color, Color::all(1));
  set_unless(json, "rotation", background.rotation, 0);
  set_unless(json, "orientation", background.orientation, from_y_up(document.scene.up));
  return json;
}

Json light(const Scene& scene, const Light& light) {
  using enum LightType;
  Json json{{"type", word_for(light.type)}};
  if (light.type != directional) json["position"] = value(light.position);
  if (light.type != point) json["direction"] = value(light.direction);
  json[light.type == point || light.type == spot ? "intensity" : "irradiance"] = value(light.strength);
  if (light.type == directional) set_unless(json, "angular_diameter", light.angular_diameter, 0);
  if (light.type == spot)
    json.update({{"inner_angle", value(light.inner_angle)},
                 {"outer_angle", value(light.outer_angle)},
                 {"falloff", word_for(light.falloff)}});
  if (light.type == projector) json.update({{"fov", value(2 * light.outer_angle)}, {"aspect", value(light.aspect)}});
  if (light.type == projector || light.image.texture >= 0) json["up"] = value(light.up);
  if (light.image.texture >= 0) json["image"] = texture_json(scene, light.image, path_text);
  return json;
}

// A material or a medium keeps its own name where it is the first to have it.
template <class Named>
std::vector<std::string> distinct_names(const std::vector<Named>& list, std::string_view kind) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Named& item : list) {
    std::string name = item.name.empty() ? concat(kind, '-', names.size()) : valid_utf8(item.name);
    while (!taken.insert(name).second) name += concat('-', names.size());
    names.push_back(name);
  }
  return names;
}

void add_media(const Scene& scene, const std::vector<std::string>& names, Json& json) {
  for (size_t i = 0; i < names.size(); i++) json["media"][names[i]] = medium(scene.media[i]);
  if (scene.fog) json["fog"] = {{"medium", names[*scene.fog]}};
  if (scene.fog && scene.fog_box) json["fog"]["box"] = {value(scene.fog_box->lower), value(scene.fog_box->upper)};
  if (scene.camera_medium) json["camera_medium"] = names[*scene.camera_medium];
}

Json materials(const Scene& scene, const std::vector<std::string>& names, const std::vector<std::string>& media) {
  const auto name_of = [&](uint32_t material) { return names[material]; };
  // Inserting by key would search all the others.
  Json::object_t entries;
  entries.reserve(names.size());
  for (uint32_t i = 0; i < names.size(); i++) {
    Json json = material_json(scene, i, name_of, path_text);
    if (const auto inner = scene.materials[i].medium) json["medium"] = media[*inner];
    if (const auto outer = scene.materials[i].outer_medium) json["outer_medium"] = media[*outer];
    entries.Container::emplace_back(names[i], std::move(json));
  }
  return entries;
}

Json whole_scene(const Document& document) {
  const Scene& scene = document.scene;
  Json json{{"version", 1}, {"render", render_block(document.settings)}};
  if (scene.up == UpAxis::z) json["up"] = "z";
  for (const Camera& given : scene.cameras) json["camera"].push_back(camera(given));
  if (scene.cameras.size() == 1) json["camera"] = Json(json["camera"][0]);
  json["background"] = background(document);
  for (const Light& given : scene.lights) json["lights"].push_back(light(scene, given));
  const std::vector<std::string> names = distinct_names(scene.materials, "material"),
                                 media = distinct_names(scene.media, "medium");
  add_media(scene, media, json);
  json["materials"] = materials(scene, names, media);
  json["objects"] = objects(document, names);
  for (const uint32_t volume : scene.volumes)
    json["objects"].push_back({{"type", "volume"}, {"medium", media[volume]}});
  return json;
}

}  // namespace
}  // namespace written

nlohmann::ordered_json camera_json(const Camera& camera) { return written::camera(camera); }

std::string json_scene_text(const Document& document) {
  std::string text = laid_out(written::whole_scene(document));
  if (text.size() > file_limits::scene_bytes)
    throw BadValue(concat("it would be larger than the limit of ", format_bytes(file_limits::scene_bytes)));
  return text;
}

}  // namespace raykiln
