#include "film/film_header.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "core/text.h"

namespace raykiln {

NLOHMANN_JSON_SERIALIZE_ENUM(ToneMap, {{ToneMap::none, "none"}, {ToneMap::neutral, "neutral"}, {ToneMap::agx, "agx"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Aov, {{Aov::albedo, "albedo"},
                                   {Aov::normal, "normal"},
                                   {Aov::depth, "depth"},
                                   {Aov::id, "id"},
                                   {Aov::planar_depth, "planar-depth"},
                                   {Aov::position, "position"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Annotation, {{Annotation::legend, "legend"},
                                          {Annotation::axes, "axes"},
                                          {Annotation::scale, "scale"},
                                          {Annotation::time, "time"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stroke, from, to, widths, color)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Label, text, place, size, alignment, color)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Overlay, strokes, labels)
NLOHMANN_JSON_SERIALIZE_ENUM(Projection, {{Projection::perspective, "perspective"},
                                          {Projection::orthographic, "orthographic"},
                                          {Projection::panoramic, "panoramic"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Vec3, x, y, z)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Transform, x, y, z, origin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CameraPose, to_world, projection, focal_length, principal_point)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(IdName, first, last, name, material)

namespace {

using Json = nlohmann::json;

Json encode_output(const OutputSettings& output) {
  Json json{{"exposure", output.exposure},
            {"tonemap", output.tone_map},
            {"transparent", output.transparent},
            {"aov", output.aovs},
            {"denoise", output.denoise}};
  if (!output.annotations.empty()) json["annotate"] = output.annotations;
  if (output.bit_depth != 8) json["bit_depth"] = output.bit_depth;
  if (output.backdrop) json["backdrop"] = {output.backdrop->x, output.backdrop->y, output.backdrop->z};
  return json;
}

double number(const Json& json, double lowest, double highest) {
  const double value = json.get<double>();
  if (value < lowest || value > highest) throw std::range_error("out of range");
  return value;
}

uint32_t whole(const Json& json, uint32_t lowest = 0, uint32_t highest = UINT32_MAX) {
  return uint32_t(number(json, lowest, highest));
}

uint64_t hexadecimal(const Json& json) { return std::stoull(json.get<std::string>(), nullptr, 16); }

OutputSettings decode_output(const Json& json) {
  OutputSettings output{.exposure = number(json.at("exposure"), -100, 100),
                        .tone_map = json.at("tonemap"),
                        .transparent = json.at("transparent"),
                        .denoise = json.at("denoise")};
  for (const Json& aov : json.at("aov"))
    if (std::count(output.aovs.begin(), output.aovs.end(), aov.get<Aov>()) == 0) output.aovs.push_back(aov);
  const auto channel = [&](size_t i) { return number(json.at("backdrop").at(i), 0, 1e30); };
  if (json.contains("backdrop")) output.backdrop = Color{channel(0), channel(1), channel(2)};
  output.bit_depth = json.value("bit_depth", Json(8)) == 16 ? 16 : 8;
  output.annotations = json.value("annotate", output.annotations);
  return output;
}

// Within limits that keep painting it quick.
Overlay decode_overlay(const Json& json, const Film& film) {
  auto overlay = json.get<Overlay>();
  const double side = std::max({film.width, film.height, 300U});
  number(overlay.strokes.size() + overlay.labels.size(), 0, 1000);
  for (const Stroke& stroke : overlay.strokes)
    for (const double width : stroke.widths) number(width, 0, side / 16);
  for (const Label& label : overlay.labels) {
    number(label.size, 1, side / 16), number(label.alignment, 0, 1), number(label.text.size(), 0, 500);
    for (const double coordinate : label.place) number(coordinate, -side, 2 * side);
  }
  return overlay;
}

// Version 1 calls the AOV layers guides.
FilmHeader decode(const Json& json) {
  FilmHeader header{.has_noise = json.at("has_noise"), .has_layers = json.at("has_guides")};
  RenderState& state = header.state;
  json.at("settings").get_to(state.identity.settings);
  for (const auto& entry : json.at("contents").items())
    state.identity.contents[entry.key()] = hexadecimal(entry.value());
  state.shard.count = whole(json.at("shards"), 1, most_shards);
  state.shard.index = whole(json.at("shard"), 0, state.shard.count - 1);
  state.output = decode_output(json.at("output"));
  state.goal = json.at("goal");
  state.is_finished = json.at("finished");
  state.render_seconds = number(json.at("render_seconds"), 0, 1e12);
  state.frame = whole(json.at("frame"));
  const Json fingerprints = json.value("fingerprints", Json::object());
  for (const Json& frame : json.at("finished_frames")) {
    std::optional<uint64_t>& known = state.finished_frames[whole(frame)];
    if (const auto found = fingerprints.find(frame.dump()); found != fingerprints.end()) known = hexadecimal(*found);
  }
  state.noise.last_surprise = whole(json.value("last_surprise", Json(0)), 0, most_samples);
  state.film.width = whole(json.at("width"), 1, longest_image_side);
  state.film.height = whole(json.at("height"), 1, std::min(longest_image_side, most_pixels / state.film.width));
  const Json& channels = json.at("channels");
  const uint32_t count = whole(channels);
  const bool has_more =
      count == FILM_CHANNELS_WITH(true, true, false) || count == FILM_CHANNELS_WITH(false, false, true);
  state.film.channels = has_more ? count : whole(channels, 3, 4);
  if (state.film.splats()) state.film.seed = whole(json.at("splat_seed"));
  state.film.unit = std::ldexp(1.0, int(number(json.at("unit_exponent"), -200, 200)));
  if (json.contains("overlay")) state.overlay = decode_overlay(json.at("overlay"), state.film);
  if (json.contains("camera")) state.pose = json.at("camera").get<CameraPose>();
  state.layers.id_names = json.value("id_names", IdNames());
  return header;
}

}  // namespace

std::string id_names_text(const IdNames& names) {
  return Json(names).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string encode_film_header(const RenderState& state) {
  Json contents = Json::object();
  for (const auto& [name, hash] : state.identity.contents) contents[name] = concat(std::hex, hash);
  Json json{{"settings", state.identity.settings},
            {"contents", contents},
            {"shard", state.shard.index},
            {"shards", state.shard.count},
            {"output", encode_output(state.output)},
            {"goal", state.goal},
            {"finished", state.is_finished},
            {"render_seconds", state.render_seconds},
            {"frame", state.frame},
            {"finished_frames", Json::array()},
            {"width", state.film.width},
            {"height", state.film.height},
            {"channels", state.film.channels},
            {"unit_exponent", std::ilogb(state.film.unit)},
            {"has_noise", !state.noise.tiles.empty()},
            {"has_guides", !state.layers.albedo.empty()}};
  for (const auto& [frame, known] : state.finished_frames) {
    json["finished_frames"].push_back(frame);
    if (known) json["fingerprints"][std::to_string(frame)] = concat(std::hex, *known);
  }
  if (state.film.splats()) json["splat_seed"] = state.film.seed;
  if (state.noise.last_surprise > 0) json["last_surprise"] = state.noise.last_surprise;
  if (!state.overlay.empty()) json["overlay"] = state.overlay;
  if (state.pose) json["camera"] = *state.pose;
  if (!state.layers.id_names.empty()) json["id_names"] = state.layers.id_names;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<FilmHeader> decode_film_header(std::string_view text) {
  const auto is_shallow = [](int depth, Json::parse_event_t, const Json&) {
    return depth < 8 ? true : throw std::range_error("too deep");
  };
  try {
    return decode(Json::parse(text, is_shallow));
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace raykiln
