// The materials that only some scenes compile.
#include <complex>

#include "kernels/lobe_checks.h"
#include "pack/materials/albedo_table.h"
#include "support/catch.h"
#include "support/lanes.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

constexpr float conductor = MATERIAL_CONDUCTOR, plastic = MATERIAL_PLASTIC, dielectric = MATERIAL_DIELECTRIC;
constexpr float beckmann = MATERIAL_BECKMANN, thin = MATERIAL_THIN_WALLED, loses_light = -1;

struct TableLayers {
  AlbedoTableBuilder builder;
  float glass = float(builder.refraction_layers(Microfacets::ggx, 1.5));
  float beckmann_glass = float(builder.refraction_layers(Microfacets::beckmann, 1.5));
  float mirror = float(builder.mirror_layer(Microfacets::ggx));
  float beckmann_mirror = float(builder.mirror_layer(Microfacets::beckmann));
  float coat = float(builder.coat_layers(Microfacets::ggx, 1.5));
  float beckmann_coat = float(builder.coat_layers(Microfacets::beckmann, 1.5));
  float sheen = float(builder.sheen_layer());
  std::vector<float4> table = builder.build();
};

const TableLayers& table_layers() {
  static const TableLayers layers;
  return layers;
}

Probes lobe_probes(uint32_t lanes) {
  Probes probes("materials.cl", lanes);
  probes.set_table(table_layers().table);
  return probes;
}

double reflectance_by_complex_numbers(double cosine, std::complex<double> eta) {
  const std::complex<double> refracted = std::sqrt(1.0 - (1 - cosine * cosine) / (eta * eta));
  return (std::norm((cosine - eta * refracted) / (cosine + eta * refracted)) +
          std::norm((eta * cosine - refracted) / (eta * cosine + refracted))) /
         2;
}

}  // namespace

TEST_CASE("conductors and plastics and glass follow their pdf and gain no energy", "[repetitive]") {
  AT_EACH_WIDTH;
  const Probes probes = lobe_probes(lanes);
  const TableLayers& layers = table_layers();
  check_lobe_samples(
      probes, "faceted",
      {{.flags = conductor, .roughness = 0.7, .stretch = 0.4, .layer = layers.mirror},
       {.flags = conductor + beckmann, .cosine = 1, .layer = loses_light},
       {.flags = conductor + beckmann, .cosine = 0.1, .roughness = 0.8, .stretch = 0.3, .layer = loses_light},
       {.flags = plastic, .cosine = 0.3, .layer = layers.coat, .red = 0.5, .green = 0.1, .blue = 0.1},
       {.flags = plastic + beckmann, .cosine = 0.2, .layer = layers.beckmann_coat, .red = 0.3},
       {.flags = dielectric + beckmann, .cosine = 0.3, .roughness = 0.7, .layer = layers.beckmann_glass},
       {.flags = dielectric, .roughness = 0.8, .stretch = 0.25, .inside = 1, .layer = loses_light}});

  check_albedos(probes, "faceted",
                {{.flags = conductor, .layer = layers.mirror},
                 {.flags = conductor + beckmann, .layer = layers.beckmann_mirror},
                 {.flags = dielectric, .layer = layers.glass},
                 {.flags = dielectric + thin},
                 {.flags = dielectric + beckmann, .layer = layers.beckmann_glass},
                 {.flags = dielectric + beckmann, .inside = 1, .layer = layers.beckmann_glass}},
                {0.97, 1.02});
  // The table is for surfaces without a grain.
  check_albedos(probes, "faceted", {{.flags = conductor, .stretch = 0.5, .layer = layers.mirror}}, {0.85, 1.1});
  // These are Mitsuba's and pbrt's models, which lose what one bounce loses.
  check_albedos(probes, "faceted",
                {{.flags = conductor, .layer = loses_light},
                 {.flags = dielectric, .inside = 1, .layer = loses_light},
                 {.flags = plastic, .layer = layers.coat},
                 {.flags = plastic + beckmann, .layer = layers.beckmann_coat}},
                {0.1});

  const Rows<3> metals{{1, 0.143, 3.983}, {0.5, 1.442, 1.603}, {0.05, 1.658, 9.224}, {0.7, 1.5, 0}, {0.3, 0, 1}};
  const Rows<1> reflectances = probes.run<1>("metal_fresnel", metals);
  for (size_t i = 0; i < metals.size(); i++)
    CHECK(reflectances[i][0] ==
          Approx(reflectance_by_complex_numbers(metals[i][0], {metals[i][1], metals[i][2]})).margin(1e-4));
}

TEST_CASE("sheen and thin films and translucency and a grain follow their pdf and keep their energy", "[repetitive]") {
  AT_EACH_WIDTH;
  const Probes probes = lobe_probes(lanes);
  const float sheen = table_layers().sheen;
  check_lobe_samples(probes, "pbr",
                     {{.cosine = 0.2, .sheen = 1, .sheen_layer = sheen, .red = 0.2, .green = 0.2, .blue = 0.2},
                      {.stretch = 0.6, .metallic = 1},
                      {.cosine = 0.3, .metallic = 0.5, .iridescence = 1, .green = 0.3},
                      {.cosine = 0.3, .roughness = 0.4, .diffuse_transmission = 0.6, .green = 0.2, .blue = 0.2}});
  check_albedos(
      probes, "pbr",
      {{.sheen = 1, .sheen_layer = sheen}, {.diffuse_transmission = 0.5}, {.clearcoat = 1, .diffuse_transmission = 1}},
      {0.95, 1.05});
  // The base gets what the film's brightest colour leaves.
  check_albedos(probes, "pbr",
                {{.iridescence = 1}, {.metallic = 1, .iridescence = 1}, {.transmission = 1, .iridescence = 0.5}},
                {0.8});
  check_albedos(probes, "pbr", {{.stretch = 0.5, .metallic = 1}}, {0.85, 1.1});

  // A quarter of a wave of green light cancels its reflection, and half a wave leaves that of the bare glass.
  const Rows<4> colors = probes.run<4>("film_color", Rows<1>{{110}, {220}});
  CHECK(colors[0][1] < 0.002);
  CHECK(colors[0][2] > colors[0][1]);
  CHECK(colors[1][1] == Approx(0.048).margin(0.004));
}

TEST_CASE("Disney's material follows its pdf and stays within the energy of its model", "[repetitive]") {
  AT_EACH_WIDTH;
  const Probes probes = lobe_probes(lanes);
  check_lobe_samples(probes, "principled",
                     {{.cosine = 0.2, .sheen = 1, .red = 0.5, .green = 0.1, .blue = 0.1},
                      {.roughness = 0.6, .stretch = 0.7, .metallic = 0.7, .clearcoat = 1, .clearcoat_roughness = 1},
                      {.roughness = 0.7, .transmission = 0.7, .green = 0.5},
                      {.roughness = 0.6, .transmission = 0.7, .inside = 1},
                      {.flags = thin, .roughness = 0.8, .transmission = 0.5, .diffuse_transmission = 0.5}});
  check_albedos(probes, "principled",
                {{.metallic = 1},
                 {.transmission = 1},
                 {.transmission = 1, .inside = 1},
                 {.flags = thin, .transmission = 1},
                 {.flags = thin, .diffuse_transmission = 1}},
                {0.1, 1.05});
}
