// The materials of pbrt 4.
#include "formats/pbrt/colors.h"
#include "formats/pbrt/material_reader.h"
#include "scene/metals.h"

namespace raykiln::pbrt {
namespace {

// pbrt's coat absorbs, at 1 per unit of its thickness. `crossings` is the mean way through it, in thicknesses.
Color through_coat(MaterialReader& reader, double crossings) {
  reader.statement.ignore({"maxdepth", "nsamples", "g", "twosided"});
  const double thickness = std::max(reader.constant(reader.number("thickness", 0.01)).x, 0.0);
  const Color albedo = as_fraction(reader.constant(reader.color("albedo", 0)));
  if (albedo != Color{}) reader.reading.warn(reader.statement, "a coat's albedo tints it, but does not scatter light");
  return per_channel(albedo, [&](double kept) { return std::exp(-crossings * thickness * (1 - kept)); });
}

void read_coated_diffuse(MaterialReader& reader) {
  Material& material = reader.material;
  material.type = MaterialType::plastic;
  material.nonlinear = true;
  material.ior = reader.index_of_refraction("eta", 1.5);
  reader.set_roughness(reader.roughness("", 0, Remap::v4));
  const Field base = reader.color("reflectance", 0.5);
  reader.set_color(base.scaled(through_coat(reader, 3)));
}

Color typical(const Field& field) { return field.at(Color::all(0.5)); }

// Head on, from within a coat of this index.
Field metal_reflectance(MaterialReader& reader, double coat_index) {
  const Statement& statement = reader.statement;
  if (statement.find("reflectance") != nullptr) {
    // It stands for the metal with an eta of 1 that reflects so much in air.
    const Field in_air = reader.color("reflectance", 1);
    return in_air.scaled(per_channel(as_fraction(typical(in_air)), [&](double r) {
      const double extra = square(coat_index - 1) * (1 - r);
      return r > 0 ? (4 * r + extra) / (4 * r + square(coat_index + 1) * (1 - r)) / r : 1;
    }));
  }
  const Metal copper = *metal_named("Cu");
  const Color eta = reader.constant(reader.textures.color(statement, "conductor.eta", copper.eta));
  const Color k = reader.constant(reader.textures.color(statement, "conductor.k", copper.k));
  Color reflectance;
  for (int c = 0; c < 3; c++)
    reflectance[c] =
        (square(eta[c] - coat_index) + square(k[c])) / (square(std::abs(eta[c]) + coat_index) + square(k[c]));
  return Field::of(reflectance);
}

// The albedo of white GGX microfacets that are seen head on, as a fit.
double single_bounce_albedo(double alpha) { return 1 / (1 + 2.2 * std::pow(alpha, 2.3)); }

// What a rough metal sends past the coat's critical angle comes back to it, and is dimmed again. This gives the factor
// for the colour of a pbr metal of `outer_alpha`, which returns c (albedo + c (1 - albedo)), to come out as dark.
double darkening_by_coat(double reflectance, double alpha, double outer_alpha, double coat_index) {
  const double steepest_slope = std::tan(std::asin(1 / std::max(coat_index, 1.0)) / 2);
  const double escapes = square(steepest_slope) / (square(steepest_slope) + square(alpha));
  const double returns = std::max(single_bounce_albedo(alpha) - escapes, 0.0);
  const double share = escapes / (1 - reflectance * returns), albedo = single_bounce_albedo(outer_alpha);
  return 2 * share / (albedo + std::sqrt(square(albedo) + 4 * (1 - albedo) * share * reflectance));
}

void read_coated_conductor(MaterialReader& reader) {
  reader.reading.warn(reader.statement, "the material \"coatedconductor\" is drawn as glTF's metal with a clear coat");
  Material& material = reader.material;
  material.type = MaterialType::pbr;
  material.metallic = material.clearcoat = 1;
  const double index = reader.index_of_refraction("interface.eta", 1.5);
  const Field metal = metal_reflectance(reader, index).scaled(through_coat(reader, 2.4));
  // Refraction widens the lobe.
  const Field inner = reader.round_roughness("conductor.", 0, Remap::v4);
  const Field outer = inner.scaled(std::min(std::sqrt(index), 1 / std::max(inner.greatest(), 1e-9)));
  reader.set_color(metal.scaled(per_channel(as_fraction(typical(metal)), [&](double reflectance) {
    return darkening_by_coat(reflectance, square(typical(inner).x), square(typical(outer).x), index);
  })));
  const Field coat = reader.round_roughness("interface.", 0, Remap::v4);
  reader.set(material.clearcoat_roughness, TextureSlot::clearcoat_roughness, coat);
  reader.set(material.roughness, TextureSlot::roughness, outer);
}

}  // namespace

bool read_v4_material(MaterialReader& reader, const std::string& type) {
  if (type == "diffuse") {
    reader.set_color(reader.color("reflectance", 0.5));
  } else if (type == "coateddiffuse") {
    read_coated_diffuse(reader);
  } else if (type == "conductor") {
    reader.make_conductor(reader.roughness("", 0, Remap::v4));
  } else if (type == "coatedconductor") {
    read_coated_conductor(reader);
  } else if (type == "dielectric" || type == "thindielectric") {
    const double index = reader.index_of_refraction("eta", 1.5);
    reader.material.thin_walled = type == "thindielectric";
    reader.make_glass(index, reader.material.thin_walled ? std::array{Field::of(0), Field::of(0)}
                                                         : reader.roughness("", 0, Remap::v4));
  } else if (type == "diffusetransmission") {
    const double scale = reader.statement.number("scale", 1);
    const Field reflected = reader.color("reflectance", 0.25).scaled(scale);
    reader.make_translucent(reflected, reader.color("transmittance", 0.25).scaled(scale));
  } else {
    return false;
  }
  return true;
}

}  // namespace raykiln::pbrt
