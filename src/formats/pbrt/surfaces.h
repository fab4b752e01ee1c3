// One of our materials for each combination of material, area light, alpha and media that pbrt's shapes have.
#pragma once

#include "formats/pbrt/material_reader.h"
#include "formats/pbrt/media.h"

namespace raykiln::pbrt {

// The statements that are in force for a shape; null where there has been none.
struct Dressing {
  const Statement* material = nullptr;  // Material or NamedMaterial
  const Statement* area_light = nullptr;
  const Statement* media = nullptr;
};

struct Surface {
  uint32_t material = 0;
  bool has_textures = false;
  std::optional<Projection> projection;
};

class Surfaces {
 public:
  Surfaces(Reading& reading, Images& images, Media& media)
      : reading_(reading), images_(images), media_(media), textures_(reading, images) {}

  // None for a shape that cannot be seen and bounds no medium. `area` matters only for a light that is given by its
  // power.
  std::optional<Surface> of(const Statement& shape, const Dressing& dressing, double area);

 private:
  struct Recipe {
    const Statement *material = nullptr, *area_light = nullptr, *alpha_texture = nullptr;
    double alpha = 1, area = 0;
    MediumSides media;
    bool is_part = false;

    auto operator<=>(const Recipe&) const = default;  // NOLINT(modernize-use-nullptr): it means the 0 in <=>
  };

  const Statement& material_named(const std::string& name, const Statement& user) const;
  const Statement& material_for(const Statement& shape, const Dressing& dressing);
  Surface surface(const Recipe& recipe, const Field& alpha);
  bool read_mix(MaterialReader& reader);
  void add_emission(MaterialReader& reader, const Statement& light, double area);
  void add_alpha(MaterialReader& reader, const Field& alpha);

  Reading& reading_;
  Images& images_;
  Media& media_;
  Textures textures_;
  const Statement default_material_{.keyword = "Material", .names = {"diffuse"}};
  std::map<Recipe, Surface> made_;
  size_t depth_ = 0;
};

}  // namespace raykiln::pbrt
