// Hair and measured materials, as surfaces of about their colour.
#include "formats/pbrt/colors.h"
#include "formats/pbrt/material_reader.h"

namespace raykiln::pbrt {
namespace {

// The pigments of d'Eon et al. 2011, and the fit of colour to absorption of Chiang et al. 2016, at its usual roughness.
Field hair_color(MaterialReader& reader) {
  const auto has = [&](std::string_view name) { return reader.statement.find(name) != nullptr; };
  for (const std::string_view name : {"reflectance", "color"})
    if (has(name) && !has("sigma_a")) return reader.color(name, 1);
  const Color pigment =
      Color{0.419, 0.697, 1.37} * reader.constant(reader.number("eumelanin", has("pheomelanin") ? 0 : 1.3)) +
      Color{0.187, 0.4, 1.05} * reader.constant(reader.number("pheomelanin", 0));
  const Color absorption = max(reader.constant(reader.textures.color(reader.statement, "sigma_a", pigment)), Color{});
  return Field::of(per_channel(absorption, [](double sigma) { return std::exp(-5.89 * std::sqrt(sigma)); }));
}

}  // namespace

bool read_deep_material(MaterialReader& reader, const std::string& type) {
  Material& material = reader.material;
  if (type == "subsurface" || type == "kdsubsurface") {
    read_subsurface(reader);
  } else if (type == "hair") {
    reader.approximate("a rough plastic of its colour");
    material.type = MaterialType::plastic;
    material.ior = reader.index_of_refraction("eta", 1.55);
    reader.set(material.roughness, TextureSlot::roughness, reader.number("beta_m", 0.3).scaled(0.7, 0.3));
    reader.set_color(hair_color(reader));
  } else if (type == "measured" || type == "fourier") {
    reader.approximate("diffuse grey");
    material.color = Color::all(0.5);
  } else {
    return false;
  }
  return true;
}

}  // namespace raykiln::pbrt
