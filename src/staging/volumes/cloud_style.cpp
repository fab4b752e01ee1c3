#include "staging/volumes/cloud_style.h"

#include "formats/imported/spectra.h"
#include "formats/options/colormap.h"
#include "formats/options/selection_text.h"
#include "formats/slab_albedo.h"
#include "staging/volumes/derived_grids.h"

namespace raykiln {
namespace {

// The density summed along a line through the cloud, were it a cube of its usual density. 1 for an empty one.
double typical_column(const Field& field, const CloudStyle& style, const Transform& transform) {
  const auto density = [&](double value) {
    return style.density_of ? style.density_of(float(value)) : std::max(value, 0.0);
  };
  const double mass = field.values.sum(density),
               usual = field.values.sum([&](double value) { return square(density(value)); }) / mass;
  const double cell_volume = std::abs((transform * field.grid->from_cells).determinant());
  if (!(mass > 0)) return 1;
  const double thickness =
      min_component(field.grid->size) * std::cbrt(cell_volume);  // tells only for a slice or a slab
  return usual * std::min(std::cbrt(mass / usual * cell_volume), thickness);
}

// The function at even steps over the range, since a grid has far more values than it has colours.
std::function<Color(float)> tabulated(std::array<double, 2> range, const std::function<Color(double place)>& color_at) {
  constexpr size_t steps = 256;
  std::vector<Color> table(steps);
  for (size_t i = 0; i < steps; i++) table[i] = color_at((double(i) + 0.5) / steps);
  return [table, range](float value) {
    const double step = (value - range[0]) / (range[1] - range[0]) * steps;  // may be NaN if the range is empty
    return table[step > 0 ? size_t(std::min(step, steps - 1.0)) : 0];
  };
}

// The lowest values are mostly noise or a faint halo, and are left out.
std::function<float(float)> opacity_ramp(double low, double high, bool of_magnitude) {
  return [=](float value) {
    constexpr double clear = 0.05;
    const double place = ((of_magnitude ? std::abs(value) : value) - low) / (high - low);
    const double ramp = std::clamp((place - clear) / (1 - clear), 0.0, 1.0);
    return float(ramp * std::sqrt(ramp));
  };
}

void color_by_value(const ParticleSettings& settings, const Field& field, CloudStyle& style) {
  const auto [low, high] = *(style.color_range = settings.color_range.value_or(field.telling_range()));
  if (!settings.color_range) style.choice = concat("coloured over --color-range ", low, ',', high);
  const bool is_about_zero = field.is_signed && low < 0;
  style.density_of =
      is_about_zero ? opacity_ramp(std::max(0.0, -high), std::max(-low, high), true) : opacity_ramp(low, high, false);
  style.colormap = settings.colormap.value_or(field.is_signed ? "coolwarm" : "viridis");
  const Colormap colormap(style.colormap);
  style.color_of = tabulated({low, high}, [&](double place) { return linear_from_srgb(colormap(place)); });
}

// Its glow keeps the colours true to the map, and what it scatters shades it.
Medium colored_medium() {
  constexpr double optical_depth = 6;
  return {.scattering = Color::all(0.6 * optical_depth),
          .absorption = Color::all(0.4 * optical_depth),
          .emission = Color::all(0.45 * optical_depth)};
}

Medium plain_medium(const std::optional<Color>& color, bool is_smoke) {
  constexpr double anisotropy = 0.4;
  const double optical_depth = is_smoke ? 5 : 30;
  const Color albedo = slab_albedo(color.value_or(Color::all(is_smoke ? 0.2 : 0.9)), anisotropy);
  return {.scattering = albedo * optical_depth,
          .absorption = (Color::all(1) - albedo) * optical_depth,
          .anisotropy = anisotropy};
}

Medium scaled(Medium medium, double factor) {
  for (Color* coefficient : {&medium.scattering, &medium.absorption, &medium.emission})
    *coefficient = *coefficient * factor;
  return medium;
}

}  // namespace

bool is_colored_by_value(const PlacedVolume& placed, GridSubject subject) {
  const ParticleSettings& style = placed.style;
  return style.colormap || style.color_range || (subject != GridSubject::cloud && !style.color.all && !placed.medium);
}

CloudStyle fit_cloud(const PlacedVolume& placed, const Field& field, const Transform& transform, bool is_smoke) {
  const ParticleSettings& settings = placed.style;
  CloudStyle style{.selection = required_comparisons(settings.select)};
  if (is_colored_by_value(placed, field.subject)) {
    color_by_value(settings, field, style);
  } else if (field.subject != GridSubject::cloud && !placed.medium) {
    const auto [low, high] = field.telling_range();
    style.density_of = opacity_ramp(field.is_signed ? 0 : low, high, field.is_signed);
  }
  const Medium usual = style.color_of ? colored_medium() : plain_medium(settings.color.all, is_smoke);
  style.medium = scaled(placed.medium.value_or(scaled(usual, 1 / typical_column(field, style, transform))),
                        placed.settings.density);
  return style;
}

CloudStyle fit_fire(const PlacedVolume& placed, const Field& field, const Transform& transform) {
  constexpr double coolest = 1100, hottest = 2800, radiance = 4, optical_depth = 1;
  const double low = std::max(0.0, field.values.quantile(0.01)), high = std::max(field.telling_range()[1], low * 1.01);
  CloudStyle style{.selection = required_comparisons(placed.style.select)};
  style.density_of = [=](float value) {
    return float(std::pow(std::clamp((value - low) / (high - low), 0.0, 1.0), 3));
  };
  style.color_of = tabulated({low, high}, [](double place) {
    const Color color = color_of_light(black_body(std::lerp(coolest, hottest, place)));
    return color / max_component(color);
  });
  // Its soot absorbs a little, which also makes it count in a picture's alpha.
  const Medium flame{.absorption = Color::all(optical_depth), .emission = Color::all(radiance)};
  style.medium = scaled(flame, placed.settings.density / typical_column(field, style, transform));
  return style;
}

std::string fire_grid_name(const VolumeFrame& frame) {
  for (const std::string_view name : {"flames", "flame", "temperature"})
    for (const SharedGrid& grid : frame.grids)
      if (lower_case(grid->name) == name) return grid->name;
  return "";
}

void CloudStyle::add_to(Scene& scene, const SharedGrid& grid, const Transform& transform) const {
  const SharedGrid source = density_of ? refined_grid(grid) : grid;
  std::vector<HalfSpace> cuts = cuts_through(*source, selection);
  const SharedGrid density = density_of || !cuts.empty()
                                 ? mapped_grid(source, density_of ? density_of : std::identity(), std::move(cuts))
                                 : source;
  if (density->high <= 0) return;
  Medium added = medium;
  added.name = grid->name, added.density = {density, transform};
  if (color_of) {
    const PlacedGrid colors{colored_grid(source, color_of, *density), transform};
    if (max_component(medium.scattering) > 0) added.tint = colors;
    if (max_component(medium.emission) > 0) added.glow = colors;
  }
  scene.volumes.push_back(uint32_t(scene.media.size()));
  scene.media.push_back(std::move(added));
}

}  // namespace raykiln
