#include "kernels/lobe_checks.h"
#include "pack/materials/albedo_table.h"
#include "support/catch.h"
#include "support/lanes.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

constexpr float thin_wall = MATERIAL_THIN_WALLED;

std::vector<float4> albedo_table_for(double ior) {
  AlbedoTableBuilder builder;
  REQUIRE(builder.refraction_layers(Microfacets::ggx, ior) == ALBEDO_FIXED_LAYERS);
  return builder.build();
}

}  // namespace

// One test, because its sections share a program that takes seconds to compile.
TEST_CASE("materials draw their samples by their pdf and gain no energy", "[repetitive]") {
  AT_EACH_WIDTH;
  Probes probes("materials.cl", lanes, {.pbr = true, .transmission = true, .clearcoat = true});
  static const std::vector<float4> table = albedo_table_for(1.5);
  probes.set_table(table);

  SECTION("samples follow the pdf") {
    check_lobe_samples(
        probes, "pbr",
        {{.cosine = 0.2, .roughness = 0.4, .red = 0.5, .green = 0.1, .blue = 0.1},
         {.metallic = 1, .green = 0.7, .blue = 0.3},
         {.cosine = 0.1, .roughness = 1, .metallic = 1},
         {.cosine = 0.3, .roughness = 0.7, .metallic = 0.5, .clearcoat = 1},
         {.flags = thin_wall, .roughness = 0.6, .transmission = 0.7},
         {.cosine = 0.4, .roughness = 0.6, .metallic = 0.3, .transmission = 0.5, .clearcoat = 0.8, .green = 0.5},
         {.roughness = 0.6, .transmission = 1},
         {.cosine = 0.15, .roughness = 0.8, .transmission = 1},
         {.cosine = 0.9, .roughness = 0.6, .transmission = 1, .inside = 1},
         {.cosine = 0.5, .roughness = 0.6, .transmission = 1, .inside = 1}});
  }

  SECTION("white metal keeps its energy") { check_albedos(probes, "pbr", {{.metallic = 1}}, {0.97}); }

  SECTION("so does every mix of white lobes") {
    std::vector<LobeCase> mixes;
    for (const float clearcoat : {0.0f, 1.0f})
      for (const float metallic : {0.0f, 0.5f}) {
        mixes.push_back({.metallic = metallic, .clearcoat = clearcoat});
        for (const float transmission : {0.5f, 1.0f}) {
          mixes.insert(mixes.end(), 3, {.metallic = metallic, .transmission = transmission, .clearcoat = clearcoat});
          mixes.end()[-1].inside = 1;
          mixes.end()[-2].flags = thin_wall;
        }
      }
    check_albedos(probes, "pbr", mixes, {0.97});
  }

  SECTION("at other indices of refraction too") {
    for (const float ior : {0.75f, 1.05f, 2.4f}) {
      probes.set_table(albedo_table_for(ior));
      check_albedos(probes, "pbr",
                    {{.ior = ior}, {.transmission = 1, .ior = ior}, {.transmission = 1, .ior = ior, .inside = 1}},
                    {0.95});
    }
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
          probes.run<4>("smooth_glass", choices, LobeCase{.cosine = known.cosine, .ior = known.ior}.numbers());
      CHECK(rays[0][2] == known.cosine);
      CHECK(rays[0][3] == 1);
      if (known.reflectance == 1) continue;
      CHECK(rays[1][2] == Approx(-std::sqrt(1 - (1 - square(known.cosine)) / square(known.ior))));
      CHECK(rays[1][3] == Approx(1));
    }
  }
}
