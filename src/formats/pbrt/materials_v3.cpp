// The materials of pbrt 3.
#include "formats/pbrt/colors.h"
#include "formats/pbrt/material_reader.h"

namespace raykiln::pbrt {
namespace {

double old_index(MaterialReader& reader) {
  return reader.index_of_refraction(reader.statement.find("eta") != nullptr ? "eta" : "index", 1.5);
}

// A dielectric's highlight, scaled by a colour.
void add_highlight(MaterialReader& reader, const Field& strength, const Field& roughness) {
  Material& material = reader.material;
  material.type = MaterialType::pbr;
  reader.set(material.roughness, TextureSlot::roughness, roughness);
  if (strength.varies()) return reader.set(material.specular, TextureSlot::specular, strength);
  material.specular = to_fraction(strength.greatest());
  if (material.specular > 0) material.specular_color = max(strength.use.high, Color{}) / material.specular;
}

void read_plastic(MaterialReader& reader) {
  reader.set_color(reader.color("Kd", 0.25));
  const Field strength = reader.color("Ks", 0.25);
  add_highlight(reader, strength, reader.round_roughness("", 0.1, Remap::v3));
}

// Ashikhmin and Shirley's model. Over all directions its base keeps 23/28 of its colour, and ours about 19/20.
void read_substrate(MaterialReader& reader) {
  constexpr double head_on = 0.04, base_gain = 23.0 / 28 / 0.95;
  Material& material = reader.material;
  material.type = MaterialType::pbr;
  reader.set_color(reader.color("Kd", 0.5).scaled(base_gain));
  const Field specular = reader.color("Ks", 0.5).scaled(1 / head_on);
  reader.set(material.specular_color, TextureSlot::specular_color, specular, 1 / head_on);
  reader.set(material.roughness, TextureSlot::roughness, reader.round_roughness("", 0.1, Remap::v3));
}

void read_old_glass(MaterialReader& reader) {
  const bool is_smooth =
      reader.number("uroughness", 0).greatest() <= 0 && reader.number("vroughness", 0).greatest() <= 0;
  const std::array<Field, 2> rough = reader.roughness("", 0, Remap::v3);
  reader.make_glass(old_index(reader), is_smooth ? std::array{Field::of(0), Field::of(0)} : rough);
  reader.set_color(reader.color("Kt", 1));
  reader.set(reader.material.specular_color, TextureSlot::specular_color, reader.color("Kr", 1));
}

void read_uber(MaterialReader& reader) {
  Material& material = reader.material;
  const Field diffuse = reader.color("Kd", 0.25), glossy = reader.color("Ks", 0.25);
  const Field mirrored = reader.color("Kr", 0), refracted = reader.color("Kt", 0), opacity = reader.color("opacity", 1);
  const Field roughness = reader.round_roughness("", 0.1, Remap::v3);
  material.ior = old_index(reader);
  reader.set_color(diffuse);
  if (glossy.greatest() > 0) {
    add_highlight(reader, glossy, roughness);
    reader.set(material.clearcoat, TextureSlot::clearcoat, mirrored);
  } else {
    add_highlight(reader, mirrored, Field::of(0));
  }
  if (refracted.greatest() > 0) {
    reader.reading.warn(reader.statement, "the material \"uber\" reflects and refracts with one colour and roughness");
    const Color through = as_fraction(reader.constant(refracted));
    reader.set_color(diffuse.scaled(Color::all(1), through));
    material.transmission =
        to_fraction(max_component(through) / (max_component(through) + std::max(diffuse.greatest(), 1e-6)));
    reader.set(material.roughness, TextureSlot::roughness, Field::of(0));
  }
  reader.set(material.alpha, TextureSlot::alpha, opacity);
  if (opacity.varies() || material.alpha < 1) material.alpha_mode = AlphaMode::blend;
}

void read_translucent(MaterialReader& reader) {
  const Field diffuse = reader.color("Kd", 0.25), glossy = reader.color("Ks", 0.25);
  const Field reflect = reader.color("reflect", 0.5), transmit = reader.color("transmit", 0.5);
  const auto times = [&](const Field& a, const Field& b) { return reader.textures.product(reader.statement, a, b); };
  reader.make_translucent(times(diffuse, reflect), times(diffuse, transmit));
  add_highlight(reader, times(glossy, reflect), reader.round_roughness("", 0.1, Remap::v3));
  if (glossy.greatest() > 0 && transmit.greatest() > 0)
    reader.reading.warn(reader.statement, "the glossy transmission of the material \"translucent\" is left out");
}

void read_disney(MaterialReader& reader) {
  using enum TextureSlot;
  Material& material = reader.material;
  material.type = MaterialType::principled;
  material.ior = reader.index_of_refraction("eta", 1.5);
  material.thin_walled = reader.statement.flag("thin", false);
  reader.set_color(reader.color("color", 0.5));
  reader.set(material.metallic, metallic, reader.number("metallic", 0));
  reader.set(material.roughness, roughness, reader.number("roughness", 0.5));
  reader.set(material.specular_tint, specular_tint, reader.number("speculartint", 0));
  reader.set(material.anisotropy, anisotropy, reader.number("anisotropic", 0));
  reader.set(material.sheen_color, sheen_color, reader.number("sheen", 0));
  reader.set(material.sheen_tint, sheen_tint, reader.number("sheentint", 0.5));
  reader.set(material.clearcoat, clearcoat, reader.number("clearcoat", 0));
  reader.set(material.clearcoat_roughness, clearcoat_roughness, reader.number("clearcoatgloss", 1).scaled(-1, 1));
  reader.set(material.transmission, transmission, reader.number("spectrans", 0));
  reader.statement.ignore({"flatness", "difftrans"});
  if (!material.thin_walled) return;
  reader.set(material.flatness, flatness, reader.number("flatness", 0));
  reader.set(material.diffuse_transmission, diffuse_transmission, reader.number("difftrans", 1).scaled(0.5));
}

}  // namespace

bool read_v3_material(MaterialReader& reader, const std::string& type) {
  if (type == "matte") {
    reader.set_color(reader.color("Kd", 0.5));
    if (reader.number("sigma", 0).greatest() > 0) reader.reading.warn(reader.statement, "a matte's sigma is left out");
  } else if (type == "mirror") {
    reader.material.type = MaterialType::mirror;
    reader.set_color(reader.color("Kr", 0.9));
  } else if (type == "metal") {
    reader.make_conductor(reader.roughness("", 0.01, Remap::v3));
  } else if (type == "glass") {
    read_old_glass(reader);
  } else if (type == "disney") {
    read_disney(reader);
  } else if (type == "plastic" || type == "substrate" || type == "uber" || type == "translucent") {
    reader.reading.warn(reader.statement, "the material \"", type, "\" is drawn as the nearest of glTF's");
    (type == "plastic"     ? read_plastic
     : type == "substrate" ? read_substrate
     : type == "uber"      ? read_uber
                           : read_translucent)(reader);
  } else {
    return false;
  }
  return true;
}

}  // namespace raykiln::pbrt
