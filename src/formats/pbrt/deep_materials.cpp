// Hair, subsurface scattering and measured materials, as surfaces of about their colour.
#include "formats/pbrt/colors.h"
#include "formats/pbrt/material_reader.h"

namespace raykiln::pbrt {
namespace {

struct Substance {
  std::string_view name;
  Color scattering, absorption;
};

// Per millimetre, from Jensen, Marschner, Levoy and Hanrahan, "A Practical Model for Subsurface Light Transport", 2001.
// The first is pbrt's default.
constexpr Substance substances[] = {
    {"Wholemilk", {2.55, 3.21, 3.77}, {0.0011, 0.0024, 0.014}}, {"Apple", {2.29, 2.39, 1.97}, {0.003, 0.0034, 0.046}},
    {"Chicken1", {0.15, 0.21, 0.38}, {0.015, 0.077, 0.19}},     {"Chicken2", {0.19, 0.25, 0.32}, {0.018, 0.088, 0.2}},
    {"Cream", {7.38, 5.47, 3.15}, {0.0002, 0.0028, 0.0163}},    {"Ketchup", {0.18, 0.07, 0.03}, {0.061, 0.97, 1.45}},
    {"Marble", {2.19, 2.62, 3}, {0.0021, 0.0041, 0.0071}},      {"Potato", {0.68, 0.7, 0.55}, {0.0024, 0.009, 0.12}},
    {"Skimmilk", {0.7, 1.22, 1.9}, {0.0014, 0.0025, 0.0142}},   {"Skin1", {0.74, 0.88, 1.01}, {0.032, 0.17, 0.48}},
    {"Skin2", {1.09, 1.59, 1.79}, {0.013, 0.07, 0.145}},        {"Spectralon", {11.6, 20.4, 14.9}, {}}};

// The total diffuse reflectance of that paper's dipole, for an index of 1.33.
double dipole_reflectance(double scattering, double absorption) {
  constexpr double boundary = 2.8;
  if (scattering <= 0) return 0;
  const double albedo = scattering / (scattering + std::max(absorption, 0.0)), decay = std::sqrt(3 * (1 - albedo));
  return albedo / 2 * (1 + std::exp(-4.0 / 3 * boundary * decay)) * std::exp(-decay);
}

Field subsurface_color(MaterialReader& reader) {
  const Statement& statement = reader.statement;
  if (statement.type() == "kdsubsurface") return reader.color("Kd", 0.5);
  if (statement.find("reflectance") != nullptr) return reader.color("reflectance", 1);
  const Substance* named = std::ranges::find(substances, statement.text("name"), &Substance::name);
  const Substance& substance = named != std::end(substances) ? *named : substances[0];
  const Color a = reader.constant(reader.textures.color(statement, "sigma_a", substance.absorption));
  const Color s = reader.constant(reader.textures.color(statement, "sigma_s", substance.scattering)) *
                  (1 - statement.number("g", 0));
  return Field::of(Color{dipole_reflectance(s.x, a.x), dipole_reflectance(s.y, a.y), dipole_reflectance(s.z, a.z)});
}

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
    reader.approximate("a plastic of its colour, without scattering below the surface");
    material.type = MaterialType::plastic;
    material.ior = reader.index_of_refraction("eta", 1.33);
    reader.set_roughness(reader.roughness("", 0, reader.reading.is_v3 ? Remap::v3 : Remap::v4));
    reader.set_color(subsurface_color(reader));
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
