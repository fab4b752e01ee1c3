// pbrt's subsurface materials, as a medium under a clear coat.
#include "formats/imported/stated_media.h"
#include "formats/imported/substances.h"
#include "formats/pbrt/colors.h"
#include "formats/pbrt/material_reader.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

// Van de Hulst's fit for a deep medium that scatters evenly, by s = sqrt(1 - albedo).
double reflectance_of_albedo(double albedo) {
  const double s = std::sqrt(1 - albedo);
  return (1 - s) * (1 - 0.139 * s) / (1 + 1.17 * s);
}

double albedo_of_reflectance(double reflectance) {
  const double b = 1.139 + 1.17 * reflectance;
  return 1 - square((b - std::sqrt(b * b - 4 * 0.139 * (1 - reflectance))) / (2 * 0.139));
}

Medium read_measured_medium(MaterialReader& reader, double scale) {
  const Statement& statement = reader.statement;
  const std::string name = statement.text("name", "Wholemilk");
  if (!substance_named(name)) reader.reading.warn(statement, "no preset is named ", quoted_word(name));
  const Substance substance = substance_named(name).value_or(*substance_named("Wholemilk"));
  const auto coefficient = [&](std::string_view parameter, Color fallback) {
    return max(reader.constant(reader.textures.color(statement, parameter, fallback)), Color{}) * scale;
  };
  return {.scattering = coefficient("sigma_s", substance.scattering),
          .absorption = coefficient("sigma_a", substance.absorption),
          .anisotropy = statement.find("name") != nullptr ? 0 : statement.number("g", 0)};
}

Medium medium_of_color(MaterialReader& reader, Color reflectance, double scale) {
  const Color free_path = reader.constant(reader.color("mfp", 1)) * scale;
  const Color extinction = per_channel(free_path, [](double length) { return 1 / std::max(length, 1e-30); });
  const Color scattering = extinction * per_channel(as_fraction(reflectance), albedo_of_reflectance);
  return {.scattering = scattering, .absorption = extinction - scattering};
}

}  // namespace

void read_subsurface(MaterialReader& reader) {
  const Statement& statement = reader.statement;
  Material& material = reader.material;
  material.type = MaterialType::plastic;
  material.ior = reader.index_of_refraction("eta", 1.33);
  reader.set_roughness(reader.roughness("", 0, reader.reading.is_v3 ? Remap::v3 : Remap::v4));

  const double scale = std::max(statement.number("scale", 1), 0.0);
  Medium medium;
  Field color;
  if (statement.type() == "kdsubsurface" || statement.find("reflectance") != nullptr) {
    color = reader.color(statement.type() == "kdsubsurface" ? "Kd" : "reflectance", 0.5);
    medium = medium_of_color(reader, color.use.high, scale);
  } else {
    medium = read_measured_medium(reader, scale);
    const Color reduced = medium.scattering * std::clamp(1 - medium.anisotropy, 0.0, 2.0);
    Color reflectance;
    for (int i = 0; i < 3; i++)
      if (reduced[i] > 0) reflectance[i] = reflectance_of_albedo(reduced[i] / (reduced[i] + medium.absorption[i]));
    color = Field::of(reflectance);
  }
  if (reader.is_part || color.varies()) {
    reader.approximate("a plastic of its colour where it is textured or mixed, without scattering below the surface");
    return reader.set_color(color);
  }
  reader.approximate("a medium under a clear coat");
  material.color = Color::all(1);
  material.medium = add_medium(reader.reading.document.scene, std::move(medium));
}

}  // namespace raykiln::pbrt
