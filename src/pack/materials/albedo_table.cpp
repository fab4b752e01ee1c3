#include "pack/materials/albedo_table.h"

#include <functional>

#include "core/threads.h"
#include "pack/materials/albedos.h"

namespace raykiln {
namespace {

// The inverse of albedo_column in lobes/albedo.cl.
double cosine_at(double column, double roughness) {
  const double knee = 2 * std::max(roughness, 1.0 / int(ALBEDO_CELLS)), even_share = 1 - ALBEDO_GRAZING_SHARE;
  const double b = knee + ALBEDO_GRAZING_SHARE - column;
  const double root = (std::sqrt(b * b + 4 * even_share * column * knee) - b) / (2 * even_share);
  return std::clamp(square(root), 1e-7, 1.0);
}

enum class Columns { by_view, alike };

void append_layer(std::vector<float4>& table, Microfacets facets,
                  const std::function<double(RoughSurface, double)>& albedo, Columns columns = Columns::by_view) {
  constexpr int cells = ALBEDO_CELLS;
  float values[cells + 1][cells + 1];
  parallel_for(cells + 1, 1, [&](size_t y, size_t) {
    const RoughSurface surface{facets, double(y) / cells};
    for (int x = 0; x <= cells; x++)
      values[y][x] = x > 0 && columns == Columns::alike
                         ? values[y][0]
                         : float(albedo(surface, cosine_at(double(x) / cells, surface.roughness)));
  });
  for (int y = 0; y < cells; y++)
    for (int x = 0; x < cells; x++)
      table.push_back({values[y][x], values[y][x + 1], values[y + 1][x], values[y + 1][x + 1]});
}

void append_refraction(std::vector<float4>& table, Microfacets facets, double ior) {
  for (const double eta : {ior, 1 / ior})
    append_layer(table, facets, [eta](RoughSurface surface, double cosine) {
      return reflected_share(surface, cosine, eta) + refracted_share(surface, cosine, eta);
    });
}

void append_coat(std::vector<float4>& table, Microfacets facets, double ior) {
  append_layer(table, facets,
               [ior](RoughSurface surface, double cosine) { return refracted_share(surface, cosine, ior); });
  append_layer(
      table, facets, [ior](RoughSurface surface, double) { return diffuse_reflected_share(surface, 1 / ior); },
      Columns::alike);
}

void append_sheen(std::vector<float4>& table) {
  append_layer(table, {}, [](RoughSurface surface, double cosine) {
    return sheen_albedo(std::max(surface.roughness, double(MIN_SHEEN_ROUGHNESS)), cosine);
  });
}

}  // namespace

uint32_t AlbedoTableBuilder::mirror_layer(Microfacets facets) {
  return facets == Microfacets::ggx ? uint32_t(ALBEDO_LAYER_MIRROR) : find_or_add(Kind::mirror, facets, 1, 0);
}

// The albedo changes slowly with the index, so near ones share their layers.
uint32_t AlbedoTableBuilder::refraction_layers(Microfacets facets, double ior) {
  return find_or_add(Kind::refraction, facets, ior, 0.01);
}

uint32_t AlbedoTableBuilder::coat_layers(Microfacets facets, double ior) {
  return find_or_add(Kind::coat, facets, ior, 0.003);
}

uint32_t AlbedoTableBuilder::sheen_layer() { return find_or_add(Kind::sheen, {}, 1, 0); }

uint32_t AlbedoTableBuilder::find_or_add(Kind kind, Microfacets facets, double ior, double tolerance) {
  for (const Entry& entry : entries_)
    if (entry.kind == kind && entry.facets == facets && std::abs(entry.ior / ior - 1) <= tolerance)
      return entry.first_layer;
  entries_.push_back({kind, facets, ior, layer_count_});
  layer_count_ += kind == Kind::refraction || kind == Kind::coat ? 2 : 1;
  return entries_.back().first_layer;
}

std::vector<float4> AlbedoTableBuilder::build() const {
  static const std::vector<float4> fixed_layers = [] {
    std::vector<float4> layers;
    append_layer(layers, Microfacets::ggx, mirror_albedo);
    append_layer(layers, Microfacets::ggx, schlick_albedo);
    return layers;
  }();
  std::vector<float4> table = fixed_layers;
  for (const auto& [kind, facets, ior, first_layer] : entries_) switch (kind) {
      case Kind::mirror: append_layer(table, facets, mirror_albedo); break;
      case Kind::refraction: append_refraction(table, facets, ior); break;
      case Kind::coat: append_coat(table, facets, ior); break;
      case Kind::sheen: append_sheen(table); break;
    }
  return table;
}

}  // namespace raykiln
