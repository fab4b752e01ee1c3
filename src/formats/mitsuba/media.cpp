#include "formats/mitsuba/media.h"

#include "formats/imported/stated_media.h"
#include "formats/imported/substances.h"
#include "formats/mitsuba/colors.h"
#include "formats/mitsuba/indices.h"
#include "formats/mitsuba/phases.h"
#include "formats/text/word_reader.h"

namespace raykiln::mitsuba {
namespace {

// Mitsuba's own factor. It makes the unit of length 10 cm, although its manual speaks of metres.
constexpr double substance_scale = 100;

bool ignores_media(const Element& integrator) {
  constexpr std::string_view on_surfaces_only[] = {"path",      "direct",         "prb",
                                                   "prb_basic", "prb_projective", "direct_projective"};
  return std::ranges::count(on_surfaces_only, integrator.type()) > 0;
}

Substance substance_of(const Element& plugin) {
  const std::string name = plugin.word("material", "Skin1");
  if (const std::optional<Substance> substance = substance_named(name)) return *substance;
  throw plugin.error("no medium is named ", quoted_word(name), "; ", suggest(name.substr(0, 32), substance_names()));
}

void split_extinction(Medium& medium, Color extinction, Color albedo) {
  medium.scattering = extinction * min(albedo, Color::all(1));
  medium.absorption = extinction - medium.scattering;
}

// What such a plug-in does not give is that of its `material`. Its own `g` only weakens the scattering.
Medium read_old_coefficients(const Element& plugin, Import& import) {
  const auto color = [&](std::string_view name, Color fallback) {
    const Element* given = plugin.find(name);
    return given != nullptr ? read_color(*given, Meaning::reflectance, import) : fallback;
  };
  const Substance substance = substance_of(plugin);
  Medium medium{.scattering = color("sigma_s", substance.scattering * substance_scale),
                .absorption = color("sigma_a", substance.absorption * substance_scale)};
  if (plugin.find("sigma_t") != nullptr || plugin.find("albedo") != nullptr) {
    const Color extinction = medium.scattering + medium.absorption;
    Color albedo;
    for (int i = 0; i < 3; i++) albedo[i] = extinction[i] > 0 ? medium.scattering[i] / extinction[i] : 0;
    split_extinction(medium, color("sigma_t", extinction), color("albedo", albedo));
  }
  const Element* g = plugin.find("g");
  const double scale = plugin.number("scale", 1, non_negative);
  medium.scattering = medium.scattering * (Color::all(1) - (g != nullptr ? g->coordinates() : Color{})) * scale;
  medium.absorption = medium.absorption * scale;
  return medium;
}

Medium read_volume_coefficients(const Element& plugin, Volumes& volumes) {
  const Volume extinction = volumes.extinction(plugin);
  const Volume albedo = volumes.albedo(plugin);
  Medium medium{.density = extinction.grid, .tint = albedo.grid};
  split_extinction(medium, extinction.factor * plugin.number("scale", 1, non_negative), albedo.factor);
  if (!medium.density && plugin.type() == "heterogeneous" && !plugin.is_old)
    medium.density = volumes.even_grid(extinction.from_unit_cube);
  else if (!medium.density && medium.tint)
    medium.density = volumes.even_grid(albedo.from_unit_cube);
  return medium;
}

}  // namespace

std::optional<Medium> Media::read(const Element& plugin) {
  const std::string_view type = plugin.attribute("type");
  if (integrator_ != nullptr && ignores_media(*integrator_)) {
    import_.warn(*integrator_, integrator_->description(),
                 " leaves media out, as in Mitsuba; \"volpath\" renders them");
    plugin.ignore_the_rest();
    return std::nullopt;
  }
  if (type != "homogeneous" && type != "heterogeneous") {
    import_.give_up(plugin, "is left out");
    return std::nullopt;
  }
  const bool has_old_values = plugin.is_old && type == "homogeneous";
  Medium medium = has_old_values ? read_old_coefficients(plugin, import_) : read_volume_coefficients(plugin, volumes_);
  if (medium.density && ++gridded_ > most_gridded_media)
    throw plugin.error("the scene has more than the limit of ", most_gridded_media, " media with grids");
  medium.name = plugin.find_attribute("id").value_or("");
  medium.anisotropy = anisotropy_of(plugin, import_);
  plugin.ignore({"sample_emitters", "has_spectral_extinction", "method", "step_size", "strategy", "channel",
                 "sampling_density", "medium_sampling_weight", "monochromatic"});
  return medium;
}

std::optional<uint32_t> Media::of(const Element* medium) {
  if (medium == nullptr) return std::nullopt;
  if (medium->tag != "medium") throw medium->error(medium->description(), " is used as a medium, and is none");
  const auto [entry, is_new] = known_.try_emplace(medium);
  if (is_new)
    if (std::optional<Medium> made = read(*medium))
      entry->second = add_medium(import_.document.scene, *std::move(made));
  return entry->second;
}

MediaSides Media::round(const Element& shape) { return {of(shape.find("interior")), of(shape.find("exterior"))}; }

void Media::read_sensors(const Element& scene) {
  const std::vector<const Element*> sensors = scene.nested("sensor");
  for (const Element* sensor : sensors) {
    const Element* inner = sensor->first_nested("sensor");
    const std::optional<uint32_t> medium = of((inner != nullptr ? inner : sensor)->first_nested("medium"));
    if (sensor == sensors[0]) import_.document.scene.camera_medium = medium;
    if (medium != import_.document.scene.camera_medium)
      import_.warn(*sensor, "every camera is in the medium of the first sensor");
  }
}

void Media::fill(Material& material, const Element& subsurface) {
  const auto [entry, is_new] = known_.try_emplace(&subsurface);
  if (is_new) entry->second = add_medium(import_.document.scene, read_old_coefficients(subsurface, import_));
  const bool has_index = subsurface.find("int_ior") != nullptr || subsurface.find("ext_ior") != nullptr;
  const double ior = has_index ? index_of(subsurface, "int_ior", "bk7") / index_of(subsurface, "ext_ior", "air")
                               : substance_of(subsurface).ior;
  material = {.name = material.name,
              .type = MaterialType::plastic,
              .color = Color::all(1),
              .ior = std::clamp(ior, 1.0, 20.0),
              .roughness = material.roughness,
              .microfacets = material.microfacets,
              .medium = entry->second};
  import_.give_up(subsurface, "is rendered as a medium under a clear coat");
}

}  // namespace raykiln::mitsuba
