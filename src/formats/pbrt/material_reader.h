// Fills one of our materials from the statement of one of pbrt's.
#pragma once

#include "formats/pbrt/textures.h"

namespace raykiln::pbrt {

// How a roughness becomes the microfacets' alpha, unless `remaproughness` is false.
enum class Remap { v3, v4 };

struct MaterialReader {
  Reading& reading;
  Textures& textures;
  const Statement& statement;
  Material material;
  std::optional<Projection> projection;  // of its textures' second set of UVs
  bool is_part = false;                  // of a mix

  Field color(std::string_view name, double fallback) { return textures.color(statement, name, Color::all(fallback)); }
  Field number(std::string_view name, double fallback) { return textures.number(statement, name, fallback); }
  Color constant(const Field& field) { return textures.constant(statement, field); }

  // Our roughness along u and v, from PREFIXroughness, PREFIXuroughness and PREFIXvroughness.
  std::array<Field, 2> roughness(const std::string& prefix, double fallback, Remap remap);
  // Likewise, for a lobe that is the same in all directions.
  Field round_roughness(const std::string& prefix, double fallback, Remap remap);
  double index_of_refraction(std::string_view name, double fallback);

  // Each is held between 0 and 1, or `most`.
  void set(Color& parameter, TextureSlot slot, const Field& field, double most = 1);
  void set(double& parameter, TextureSlot slot, const Field& field);
  void set_texture(TextureSlot slot, const Field& field);
  void set_color(const Field& field) { set(material.color, TextureSlot::color, field); }
  void set_roughness(const std::array<Field, 2>& along);

  // What both versions have.
  void make_conductor(const std::array<Field, 2>& along);
  void make_glass(double index, const std::array<Field, 2>& along);
  void make_translucent(const Field& reflected, const Field& transmitted);
  void read_bump();

  // For a material that has no counterpart, and whose other parameters then go unmentioned.
  void approximate(std::string_view as);
};

// Each is false for a type that it does not know. Their types have different names, so one file may mix them.
bool read_v4_material(MaterialReader& reader, const std::string& type);
bool read_v3_material(MaterialReader& reader, const std::string& type);
// Those of either version that scatter within their volume, or that were measured.
bool read_deep_material(MaterialReader& reader, const std::string& type);
void read_subsurface(MaterialReader& reader);

}  // namespace raykiln::pbrt
