#include "formats/json/media.h"

#include "formats/imported/substances.h"
#include "formats/slab_albedo.h"

namespace raykiln {
namespace {

struct Coefficients {
  Color scattering, absorption;
};

Coefficients measured_coefficients(std::string_view name) {
  const Substance substance = *substance_named(name);
  return {substance.scattering, substance.absorption};
}

// Per millimetre, for isotropic scattering.
Coefficients read_preset(const Node& name) {
  return name.choice<Coefficients>({{"marble", measured_coefficients("Marble")},
                                    {"milk", measured_coefficients("Wholemilk")},
                                    {"skin", measured_coefficients("Skin1")},
                                    {"wax", {{0.5, 0.5, 0.5}, {0.0005, 0.003, 0.02}}}});
}

Coefficients read_appearance(const Node& node, double anisotropy) {
  const Color color = node.color_or("color", Color::all(1)), depth = node.at("depth").color();
  if (max_component(color) > 1) throw node.at("color").error("keep each channel within 0 to 1, or write \"#rrggbb\"");
  if (min_component(depth) < 1 / largest_number) throw node.at("depth").error("must be more than 0");
  const Color albedo = slab_albedo(color, anisotropy), extinction{1 / depth.x, 1 / depth.y, 1 / depth.z};
  return {albedo * extinction, (Color::all(1) - albedo) * extinction};
}

Coefficients read_coefficients(const Node& node, double anisotropy) {
  const auto preset = node.find("preset");
  const bool has_appearance = node.find("color") || node.find("depth");
  if (int(preset.has_value()) + int(has_appearance) + int(node.find("scattering") || node.find("absorption")) > 1)
    throw node.error("give just one of: scattering and absorption; color and depth; a preset");
  if (has_appearance) return read_appearance(node, anisotropy);
  if (!preset) return {node.color_or("scattering", {}), node.color_or("absorption", {})};
  // Light that goes on forward has to be scattered more often for the same look.
  const Coefficients isotropic = read_preset(*preset);
  return {isotropic.scattering / (1 - anisotropy), isotropic.absorption};
}

Box read_fog_box(const Node& node) {
  const std::vector<Node> corners = node.items();
  if (corners.size() != 2) throw node.error("needs two opposite corners, as in [[-1, 0, -1], [1, 2, 1]]");
  Box box;
  for (const Node& corner : corners) box.extend(corner.vector());
  if (min_component(box.size()) == 0) throw node.error("is flat; its corners must differ along each axis");
  return box;
}

}  // namespace

void JsonMedia::read_named(const Node& block) {
  for (const auto& [name, node] : block.entries()) {
    named_[name] = add(read(node));
    scene_.media.back().name = name;
  }
}

void JsonMedia::read_fog(const Node& node) {
  if (node.is_number()) {
    scene_.fog = add({.name = "fog", .scattering = node.color()});
  } else if (node.is_string()) {
    scene_.fog = index_of(node);
  } else {
    const auto medium = node.find("medium");
    if (medium) node.allow_keys({"medium", "box"});
    scene_.fog = medium ? index_of(*medium) : add(read(node, {"medium", "box"}));
    if (const auto box = node.find("box")) scene_.fog_box = read_fog_box(*box);
  }
  if (scene_.media[*scene_.fog].density)
    throw node.error("is uniform; a medium with a density stands in the scene as an object of the type \"volume\"");
}

uint32_t JsonMedia::index_of(const Node& medium) {
  if (!medium.is_string()) return add(read(medium));
  const std::string name = medium.string();
  if (named_.contains(name)) return named_.at(name);
  std::vector<std::string_view> known;
  known.reserve(named_.size());
  for (const auto& entry : named_) known.push_back(entry.first);
  throw medium.error(concat("unknown medium \"", name, "\"; ",
                            known.empty()
                                ? "the scene has no \"media\", and a preset is written as {\"preset\": \"milk\"}"
                                : suggest(name, known)));
}

Medium JsonMedia::medium_of(const Node& medium) {
  return medium.is_string() ? scene_.media[index_of(medium)] : read(medium);
}

Medium JsonMedia::read(const Node& node, std::vector<std::string_view> keys) {
  keys.insert(keys.end(), {"scattering", "absorption", "emission", "anisotropy", "color", "depth", "preset", "scale",
                           "density", "tint", "glow"});
  node.allow_keys(keys);
  const double anisotropy = node.number_or("anisotropy", 0, {-1, 1, true});
  const double scale = node.number_or("scale", 1, non_negative);
  const auto [scattering, absorption] = read_coefficients(node, anisotropy);
  Medium medium{.scattering = scattering * scale,
                .absorption = absorption * scale,
                .emission = node.color_or("emission", {}) * scale,
                .anisotropy = anisotropy};
  if (max_component(max(medium.scattering + medium.absorption, medium.emission)) > 2 * largest_number)
    throw node.error(concat("its coefficients are above the limit of ", largest_number));
  if (const auto density = node.find("density")) {
    medium.density = grids_.read(*density);
    if (medium.density.grid->channels != 1) throw density->error("has colours; those belong in a \"tint\"");
  }
  if (const auto tint = node.find("tint")) medium.tint = grids_.read(*tint);
  if (const auto glow = node.find("glow")) medium.glow = grids_.read(*glow);
  if (!medium.density && (medium.tint || medium.glow)) throw node.error("a tint or a glow needs a \"density\"");
  return medium;
}

uint32_t JsonMedia::add(Medium medium) {
  scene_.media.push_back(std::move(medium));
  return uint32_t(scene_.media.size() - 1);
}

}  // namespace raykiln
