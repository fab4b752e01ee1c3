#include "formats/pbrt/material_reader.h"

#include "formats/pbrt/colors.h"
#include "formats/text/word_reader.h"
#include "scene/metals.h"

namespace raykiln::pbrt {
namespace {

double alpha_in_v3(double roughness) {
  const double x = std::log(std::max(roughness, 1e-3));
  return 1.62142 + x * (0.819955 + x * (0.1734 + x * (0.0171201 + x * 0.000640711)));
}

// Our roughness is the square root of alpha. When pbrt 4 remaps, its alpha is the square root of the given roughness.
Field our_roughness(Field field, std::optional<Remap> remap) {
  if (field.varies()) {
    // A texture has only a power to offer. The curve of pbrt 3 is within a tenth of this one.
    if (remap == Remap::v3) field = field.scaled(2.2);
    field.use.power = remap ? 0.25 : 0.5;
    return field;
  }
  const double given = std::max(field.use.high.x, 0.0);
  const double alpha = !remap ? given : remap == Remap::v3 ? alpha_in_v3(given) : std::sqrt(given);
  constexpr double smoothest = 1e-3;
  return Field::of(alpha < smoothest ? 0 : std::sqrt(alpha));
}

}  // namespace

std::array<Field, 2> MaterialReader::roughness(const std::string& prefix, double fallback, Remap remap) {
  const std::optional<Remap> curve = statement.flag("remaproughness", true) ? std::optional(remap) : std::nullopt;
  const Field both = number(prefix + "roughness", fallback);
  const auto along = [&](const std::string& name) {
    const Field field = our_roughness(statement.find(name) != nullptr ? number(name, 0) : both, curve);
    if (!field.varies() && field.greatest() > 1) reading.warn(statement, "microfacets' alpha above 1 is taken for 1");
    return field;
  };
  return {along(prefix + "uroughness"), along(prefix + "vroughness")};
}

Field MaterialReader::round_roughness(const std::string& prefix, double fallback, Remap remap) {
  const auto [u, v] = roughness(prefix, fallback, remap);
  if (u.use == v.use) return u;
  reading.warn(statement, "the material ", quoted_word(statement.type()), " gets one roughness for both directions");
  return u.varies() ? u : v.varies() ? v : Field::of(std::sqrt(u.greatest() * v.greatest()));
}

double MaterialReader::index_of_refraction(std::string_view name, double fallback) {
  if (const Parameter* parameter = statement.find(name); parameter != nullptr && parameter->type == "spectrum")
    reading.warn(statement, "an index of refraction is the same for all wavelengths, so there is no dispersion");
  const double index = constant(number(name, fallback)).y;
  return index == 0 ? 1 : std::clamp(index, 0.05, 20.0);
}

void MaterialReader::set_texture(TextureSlot slot, const Field& field) {
  material.texture(slot) = field.use;
  if (!projection) projection = field.projection;
  if (field.projection && field.projection != projection)
    reading.warn(statement, "the projected textures of one material all take the projection of the first");
}

void MaterialReader::set(Color& parameter, TextureSlot slot, const Field& field, double most) {
  const Field held = most == 1 ? textures.at_most_one(field) : field;
  parameter = held.varies() ? Color::all(1) : min(max(held.use.high, Color{}), Color::all(most));
  if (held.varies()) set_texture(slot, held);
}

void MaterialReader::set(double& parameter, TextureSlot slot, const Field& field) {
  Field grey = textures.at_most_one(field);
  parameter = grey.varies() ? 1 : to_fraction(mean(grey.use.high));
  if (!grey.varies()) return;
  grey.use.low = Color::all(mean(grey.use.low));
  grey.use.high = Color::all(mean(grey.use.high));
  if (grey.use.channel == Channel::own) grey.use.channel = Channel::luminance;
  set_texture(slot, grey);
}

void MaterialReader::set_roughness(const std::array<Field, 2>& along) {
  set(material.roughness, TextureSlot::roughness, along[0]);
  if (along[1].use != along[0].use) set(material.roughness_v, TextureSlot::roughness_v, along[1]);
}

void MaterialReader::make_conductor(const std::array<Field, 2>& along) {
  material.type = MaterialType::conductor;
  material.color = Color::all(1);
  set_roughness(along);
  const Metal copper = *metal_named("Cu");
  if (statement.find("reflectance") == nullptr) {
    set(material.eta, TextureSlot::eta, textures.color(statement, "eta", copper.eta), largest_number);
    set(material.k, TextureSlot::k, textures.color(statement, "k", copper.k), largest_number);
  } else if (const Field reflectance = color("reflectance", 1); reflectance.varies()) {
    reading.warn(statement, "a conductor with a textured reflectance does not whiten at grazing angles");
    set_color(reflectance);
  } else {
    material.eta = Color::all(1);
    material.k = per_channel(as_fraction(reflectance.use.high),
                             [](double r) { return 2 * std::sqrt(r / std::max(1 - r, 1e-4)); });
  }
}

void MaterialReader::make_glass(double index, const std::array<Field, 2>& along) {
  material.type = MaterialType::glass;
  material.color = Color::all(1);
  material.ior = index;
  set_roughness(along);
}

// We share the light out between the two sides first, and tint it then.
void MaterialReader::make_translucent(const Field& reflected, const Field& transmitted) {
  const double front = std::max(reflected.greatest(), 1e-6), back = std::max(transmitted.greatest(), 1e-6);
  if (front + back > 1.001 && !reflected.varies() && !transmitted.varies())
    reading.warn(statement, "a reflectance and a transmittance that sum to more than 1 are scaled down");
  material.type = MaterialType::pbr;
  material.specular = 0;
  material.diffuse_transmission = back / (front + back);
  const auto share_of = [&](const Field& field, double own) {
    return field.scaled((field.varies() ? front + back : std::min(front + back, 1.0)) / own);
  };
  set_color(share_of(reflected, front));
  set(material.diffuse_transmission_color, TextureSlot::diffuse_transmission_color, share_of(transmitted, back));
}

void MaterialReader::read_bump() {
  Field height = number(statement.find("bumpmap") != nullptr ? "bumpmap" : "displacement", 0);
  if (!height.varies() || statement.find("normalmap") != nullptr) return;
  material.bump_scale = std::clamp(mean(height.use.high - height.use.low), -largest_number, largest_number);
  height.use.low = {};
  height.use.high = Color::all(1);
  set_texture(TextureSlot::bump, height);
}

void MaterialReader::approximate(std::string_view as) {
  reading.warn(statement, "the material ", quoted_word(statement.type()), " is drawn as ", as);
  for (const Parameter& parameter : statement.parameters) parameter.is_used = true;
}

}  // namespace raykiln::pbrt
