#include "film/film_header.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "core/text.h"

namespace raykiln {

NLOHMANN_JSON_SERIALIZE_ENUM(ToneMap, {{ToneMap::none, "none"}, {ToneMap::neutral, "neutral"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Aov,
                             {{Aov::albedo, "albedo"}, {Aov::normal, "normal"}, {Aov::depth, "depth"}, {Aov::id, "id"}})

namespace {

using Json = nlohmann::json;

Json encode_output(const OutputSettings& output) {
  Json json{{"exposure", output.exposure},
            {"tonemap", output.tone_map},
            {"transparent", output.transparent},
            {"aov", output.aovs},
            {"denoise", output.denoise}};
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
  return output;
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
  state.film.channels = whole(json.at("channels"), 3, 4);
  state.film.unit = std::ldexp(1.0, int(number(json.at("unit_exponent"), -200, 200)));
  return header;
}

}  // namespace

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
            {"has_guides", !state.layers.empty()}};
  for (const auto& [frame, known] : state.finished_frames) {
    json["finished_frames"].push_back(frame);
    if (known) json["fingerprints"][std::to_string(frame)] = concat(std::hex, *known);
  }
  if (state.noise.last_surprise > 0) json["last_surprise"] = state.noise.last_surprise;
  return json.dump();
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
