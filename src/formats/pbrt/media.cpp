#include "formats/pbrt/media.h"

#include "formats/imported/stated_media.h"
#include "formats/imported/substances.h"
#include "formats/pbrt/colors.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

// A preset gives the defaults in pbrt 3, and overrules the coefficients in pbrt 4.
void read_coefficients(Reading& reading, const Statement& definition, Medium& medium) {
  const std::string name = definition.text("preset");
  const std::optional<Substance> preset = substance_named(name);
  if (!preset && !name.empty()) reading.warn(definition, "no preset is named ", quoted_word(name));
  const Substance usual = reading.is_v3 ? *substance_named("Wholemilk") : Substance{"", Color::all(1), Color::all(1)};
  const Substance substance = preset.value_or(usual);
  const auto coefficient = [&](std::string_view parameter, Color fallback) {
    return preset && !reading.is_v3 ? fallback : read_color(reading, definition, parameter, fallback);
  };
  medium.scattering = coefficient("sigma_s", substance.scattering);
  medium.absorption = coefficient("sigma_a", substance.absorption);
}

}  // namespace

// A medium of pbrt emits its radiance in step with what it absorbs.
Medium Media::read(const Statement& definition) {
  const std::string type = definition.type();
  Medium medium{.name = definition.names[0], .anisotropy = definition.number("g", 0)};
  if (type != "homogeneous" && ++gridded_ > most_gridded_media)
    throw definition.error("the scene has more than the limit of ", most_gridded_media, " media with grids");
  if (type != "rgbgrid") read_coefficients(reading_, definition, medium);
  if (type == "homogeneous")
    medium.emission = medium.absorption * read_color(reading_, definition, "Le", {}, ColorUse::light) *
                      definition.number("Lescale", 1);
  else if (!grids_.add_to(medium, definition))
    throw definition.error("pbrt has no medium of the type ", quoted_word(type));

  const double scale = definition.number("scale", 1);
  medium.scattering = medium.scattering * scale;
  medium.absorption = medium.absorption * scale;
  medium.emission = medium.emission * reading_.film_gain * scale;
  reading_.warn_of_unused_parameters(definition);
  return medium;
}

const Statement* Media::definition_of(const Statement* medium_interface, size_t side) const {
  if (medium_interface == nullptr || medium_interface->names[side].empty()) return nullptr;
  const std::string& name = medium_interface->names[side];
  if (const Statement* definition = reading_.media.find(name, *medium_interface)) return definition;
  throw Undefined(*medium_interface, "medium", name);
}

std::optional<uint32_t> Media::of(const Statement* definition) {
  if (definition == nullptr) return std::nullopt;
  if (reading_.ignores_media) {
    reading_.warn(*definition, R"(the integrator "path" leaves media out, as in pbrt; "volpath" renders them)");
    return std::nullopt;
  }
  if (const auto found = known_.find(definition); found != known_.end()) return found->second;
  return known_[definition] = add_medium(reading_.document.scene, read(*definition));
}

MediumSides Media::round_shape(const Statement* medium_interface) {
  const Statement *inside = definition_of(medium_interface, 0), *outside = definition_of(medium_interface, 1);
  return inside == outside ? MediumSides{} : MediumSides{of(inside), of(outside)};
}

std::optional<uint32_t> Media::round_camera(const Statement* medium_interface) {
  return of(definition_of(medium_interface, 1));
}

}  // namespace raykiln::pbrt
