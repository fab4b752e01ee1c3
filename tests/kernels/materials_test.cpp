#include <bit>

#include "kernels/distribution_checks.h"
#include "pack/materials/albedo_table.h"
#include "support/lanes.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

constexpr float uncompensated = -1;  // the refraction layer of rough glass

// A material and a view of it, as probes/materials.cl reads them.
struct PbrCase {
  float cosine = 0.7, roughness = 0.5, metallic = 0, transmission = 0, clearcoat = 0, clearcoat_roughness = 0.4;
  float ior = 1.5, thin_walled = 0, inside = 0, refraction_layer = ALBEDO_FIXED_LAYERS;
  float red = 1, green = 1, blue = 1;

  std::vector<float> numbers() const {
    const auto fields = std::bit_cast<std::array<float, sizeof(PbrCase) / sizeof(float)>>(*this);
    return {fields.begin(), fields.end()};
  }
};

struct PbrRow {
  std::array<float, 3> random{};
  PbrCase material;
};

std::vector<float4> albedo_table_for(double ior) {
  AlbedoTableBuilder builder;
  REQUIRE(builder.refraction_layers(Microfacets::ggx, ior) == ALBEDO_FIXED_LAYERS);
  return builder.build();
}

struct Extremes {
  float least = INFINITY, most = 0;
  std::vector<float> least_case, most_case;
};

// Over every roughness and angle, on and between the table's cells. Neighbouring lanes hold different materials.
Extremes albedo_extremes(const Probes& probes, const std::vector<PbrCase>& materials) {
  std::vector<PbrRow> rows;
  for (const float roughness : {0.0f, 0.05f, 0.11f, 0.21f, 0.4f, 0.73f, 1.0f})
    for (const float cosine : {1.0f, 0.85f, 0.74f, 0.5f, 0.2f, 0.05f, 0.01f, 0.002f})
      for (PbrCase material : materials) {
        material.roughness = material.clearcoat_roughness = roughness;
        material.cosine = cosine;
        rows.push_back({.material = material});
      }
  const Rows<1> albedos = probes.run<1>("pbr_albedo", rows);
  Extremes extremes;
  for (size_t i = 0; i < rows.size(); i++) {
    const float albedo = std::isfinite(albedos[i][0]) ? albedos[i][0] : INFINITY;
    if (albedo < extremes.least) extremes.least = albedo, extremes.least_case = rows[i].material.numbers();
    if (albedo > extremes.most) extremes.most = albedo, extremes.most_case = rows[i].material.numbers();
  }
  return extremes;
}

// The compensation is interpolated in a table, which is good to half a percent.
constexpr float most_albedo = 1.006;

void check_albedos(const Probes& probes, const std::vector<PbrCase>& materials, float least_albedo) {
  const Extremes albedo = albedo_extremes(probes, materials);
  CAPTURE(albedo.least_case, albedo.most_case);
  CHECK(albedo.most <= most_albedo);
  CHECK(albedo.least >= least_albedo);
}

}  // namespace

// One test, because its sections share a program that takes seconds to compile.
TEST_CASE("materials draw their samples by their pdf and gain no energy") {
  AT_EACH_WIDTH;
  Probes probes("materials.cl", lanes);
  static const std::vector<float4> table = albedo_table_for(1.5);
  probes.set_table(table);

  SECTION("samples follow the pdf") {
    for (const PbrCase& material : std::vector<PbrCase>{
             {.cosine = 0.2, .roughness = 0.4, .red = 0.5, .green = 0.1, .blue = 0.1},
             {.metallic = 1, .green = 0.7, .blue = 0.3},
             {.cosine = 0.1, .roughness = 1, .metallic = 1},
             {.cosine = 0.3, .roughness = 0.7, .metallic = 0.5, .clearcoat = 1},
             {.roughness = 0.6, .transmission = 0.7, .thin_walled = 1},
             {.cosine = 0.4, .roughness = 0.6, .metallic = 0.3, .transmission = 0.5, .clearcoat = 0.8, .green = 0.5},
             {.roughness = 0.6, .transmission = 1, .refraction_layer = uncompensated},
             {.cosine = 0.15, .roughness = 0.8, .transmission = 1, .refraction_layer = uncompensated},
             {.cosine = 0.9, .roughness = 0.6, .transmission = 1, .inside = 1, .refraction_layer = uncompensated},
             {.cosine = 0.5, .roughness = 0.6, .transmission = 1, .inside = 1, .refraction_layer = uncompensated}}) {
      PbrCase smoother = material;
      smoother.roughness *= 0.85f;
      check_distribution(probes, "pbr", material.numbers(), smoother.numbers());
    }
  }

  SECTION("white metal keeps its energy") { check_albedos(probes, {{.metallic = 1}}, 0.97); }

  SECTION("so does every mix of white lobes") {
    std::vector<PbrCase> mixes;
    for (const float clearcoat : {0.0f, 1.0f})
      for (const float metallic : {0.0f, 0.5f}) {
        mixes.push_back({.metallic = metallic, .clearcoat = clearcoat});
        for (const float transmission : {0.5f, 1.0f}) {
          const PbrCase solid{.metallic = metallic, .transmission = transmission, .clearcoat = clearcoat};
          mixes.insert(mixes.end(), 3, solid);
          mixes.end()[-1].inside = mixes.end()[-2].thin_walled = 1;
        }
      }
    check_albedos(probes, mixes, 0.97);
  }

  SECTION("at other indices of refraction too") {
    for (const float ior : {0.75f, 1.05f, 2.4f}) {
      probes.set_table(albedo_table_for(ior));
      check_albedos(
          probes, {{.ior = ior}, {.transmission = 1, .ior = ior}, {.transmission = 1, .ior = ior, .inside = 1}}, 0.95);
    }
  }

  SECTION("rough glass scatters once and only loses energy") {
    const PbrCase glass{.transmission = 1, .refraction_layer = uncompensated};
    PbrCase from_inside = glass;
    from_inside.inside = 1;
    check_albedos(probes, {glass, from_inside}, 0.3);
  }

  SECTION("smooth glass obeys Snell and Fresnel") {
    struct Case {
      float cosine, ior, reflectance;
    };
    // Head-on, at Brewster's angle, and past the critical angle.
    for (const Case& known : {Case{1, 1.5, 0.04}, Case{0.5547002, 1.5, 0.0739645}, Case{0.7, 1 / 1.5f, 1}}) {
      CAPTURE(known.cosine, known.ior);
      const Rows<3> choices{{known.reflectance - 1e-4f}, {known.reflectance + 1e-4f}};
      const Rows<4> rays =
          probes.run<4>("smooth_glass", choices, PbrCase{.cosine = known.cosine, .ior = known.ior}.numbers());
      CHECK(rays[0][2] == known.cosine);
      CHECK(rays[0][3] == 1);
      if (known.reflectance == 1) continue;
      CHECK(rays[1][2] == Approx(-std::sqrt(1 - (1 - square(known.cosine)) / square(known.ior))));
      CHECK(rays[1][3] == Approx(1));
    }
  }
}
