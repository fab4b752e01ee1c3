#include "formats/pbrt/medium_grids.h"

#include "formats/imported/grids.h"
#include "formats/pbrt/cloud.h"
#include "formats/pbrt/colors.h"
#include "formats/pbrt/glow.h"
#include "formats/text/word_reader.h"

namespace raykiln::pbrt {
namespace {

Box medium_box(const Statement& definition) {
  Box box;
  box.extend(definition.vector("p0", {})), box.extend(definition.vector("p1", Vec3::all(1)));
  if (!std::isnormal(scaling(box.size()).determinant()))
    throw definition.error(R"(the box from "p0" to "p1" has no volume)");
  return box;
}

// The lattice of the values that a statement lists.
class ListedLattice {
 public:
  explicit ListedLattice(const Statement& definition)
      : definition_(definition), size_{side("nx"), side("ny"), side("nz")} {}

  size_t count() const { return CellRange{{}, size_}.count(); }

  // None if the parameter is absent.
  std::span<const double> values(std::string_view name, size_t channels) const {
    const std::span<const double> numbers = definition_.numbers(name, channels);
    if (!numbers.empty() && numbers.size() != count() * channels)
      throw definition_.error_in(*definition_.find(name), "has ", numbers.size() / channels, " values, but a grid of ",
                                 size_.x, "x", size_.y, "x", size_.z, " needs ", count());
    return numbers;
  }

  PlacedGrid grid(std::string name, std::vector<float> samples) const {
    const auto channels = uint32_t(samples.size() / count());
    return {surveyed({.name = std::move(name),
                      .size = size_,
                      .channels = channels,
                      .from_cells = cells_filling(medium_box(definition_), size_),
                      .edge = GridEdge::cut,
                      .samples = samples_in_memory(size_, channels, std::move(samples))}),
            definition_.to_world};
  }

  template <class ColorAt>
  PlacedGrid color_grid(std::string name, const ColorAt& color_at) const {
    std::vector<float> samples(3 * count());
    for (size_t i = 0; i < count(); i++) {
      const Color color = color_at(i);
      for (int channel = 0; channel < 3; channel++) samples[3 * i + size_t(channel)] = float(color[channel]);
    }
    return grid(std::move(name), std::move(samples));
  }

 private:
  int32_t side(std::string_view name) const { return int32_t(definition_.integer(name, 1, 1, longest_grid_side)); }

  const Statement& definition_;
  Cell size_;
};

Color listed_color(std::span<const double> values, size_t i) {
  return values.empty() ? Color::all(1) : max(Color{values[3 * i], values[3 * i + 1], values[3 * i + 2]}, Color{});
}

Color share_of(Color part, Color whole, Color fallback) {
  for (int i = 0; i < 3; i++) part[i] = whole[i] > 0 ? part[i] / whole[i] : fallback[i];
  return part;
}

}  // namespace

void MediumGrids::add_listed(Medium& medium, const Statement& definition) {
  const ListedLattice lattice(definition);
  const std::span<const double> density = lattice.values("density", 1), temperature = lattice.values("temperature", 1),
                                strength = lattice.values("Lescale", 1);
  if (density.empty()) throw definition.error("a medium of this type needs a \"density\"");
  medium.density = lattice.grid("density", {density.begin(), density.end()});
  if (temperature.empty()) {
    medium.emission = medium.absorption * read_color(reading_, definition, "Le", {}, ColorUse::light);
    if (!strength.empty()) medium.glow = lattice.grid("glow", {strength.begin(), strength.end()});
    return;
  }
  const HeatGlow glow(definition);
  medium.emission = medium.absorption;
  medium.glow =
      lattice.color_grid("glow", [&](size_t i) { return glow(temperature[i]) * (strength.empty() ? 1 : strength[i]); });
}

// The extinction gives the density, and the share of it that scatters gives the tint.
void MediumGrids::add_colored(Medium& medium, const Statement& definition) {
  const ListedLattice lattice(definition);
  const std::span<const double> scattering = lattice.values("sigma_s", 3), absorption = lattice.values("sigma_a", 3),
                                radiance = lattice.values("Le", 3);
  if (scattering.empty() && absorption.empty())
    throw definition.error(R"(a medium of this type needs a "sigma_s" or a "sigma_a")");
  const auto extinction = [&](size_t i) { return listed_color(scattering, i) + listed_color(absorption, i); };
  const GreyedGrid grey = greyed(lattice.color_grid("density", extinction).grid);
  if (grey.hue_varies) reading_.warn(definition, "a grid's extinction is rendered with its mean hue all over");
  medium.density = {grey.density, definition.to_world};
  medium.scattering = grey.hue;

  // Shares are interpolated toward empty cells too, so those take the share of the whole grid.
  const auto shares = [&](std::string name, const auto& part, const auto& whole) {
    Color parts, wholes;
    for (size_t i = 0; i < lattice.count(); i++) parts += part(i), wholes += whole(i);
    const Color usual = share_of(parts, wholes, {});
    const PlacedGrid placed =
        lattice.color_grid(std::move(name), [&](size_t i) { return share_of(part(i), whole(i), usual); });
    return PlacedGrid{with_lookup(placed.grid, GridEdge::clamped, false), placed.transform};
  };
  medium.tint = shares(
      "albedo", [&](size_t i) { return listed_color(scattering, i); }, extinction);
  if (radiance.empty()) return;
  medium.emission = Color::all(definition.number("Lescale", 1) * unscaled_luminance);
  medium.glow = shares(
      "glow", [&](size_t i) { return listed_color(radiance, i) * listed_color(absorption, i); },
      [&](size_t i) { return Color::all(mean(extinction(i))); });
}

void MediumGrids::add_linked(Medium& medium, const Statement& definition) {
  const std::filesystem::path& file = reading_.linked_file(definition, definition.text("filename"));
  std::vector<SharedGrid>& grids = files_[file];
  if (grids.empty()) grids = read_volume(file, reading_.context).grids;
  const auto grid_named = [&](const std::string& name) {
    const auto found =
        std::ranges::find_if(grids, [&](const SharedGrid& g) { return g->name == name && g->channels == 1; });
    return found != grids.end() ? *found : nullptr;
  };
  const std::string name = definition.text("gridname", "density");
  medium.density = {grid_named(name), definition.to_world};
  if (!medium.density) throw definition.error(file.string(), " has no grid of numbers named ", quoted_word(name));

  const SharedGrid temperature = grid_named(definition.text("temperaturename", "temperature"));
  const HeatGlow glow(definition);
  const double strength = definition.number("Lescale", definition.number("LeScale", 1));
  if (temperature == nullptr || strength <= 0) return;
  medium.emission = medium.absorption * strength;
  medium.glow = {derived_grid(temperature, 3, [glow](Color value) { return glow(value.x); }), definition.to_world};
}

void MediumGrids::add_cloud(Medium& medium, const Statement& definition) {
  // Each takes a few words to ask for, and a tenth of a second to make.
  constexpr size_t most_clouds = 16;
  if (++clouds_ > most_clouds) throw definition.error("the scene has more than the limit of ", most_clouds, " clouds");
  reading_.warn(definition, "the medium \"cloud\" is a grid of like noise, so its billows lie elsewhere");
  medium.density = {
      baked_cloud(medium_box(definition), definition.number("density", 1), definition.number("frequency", 5)),
      definition.to_world};
  definition.ignore({"wispiness"});
}

bool MediumGrids::add_to(Medium& medium, const Statement& definition) {
  if (!std::isnormal(definition.to_world.determinant()) || !is_finite(definition.to_world.origin))
    throw definition.error("the medium's transform leaves it no size, or too great a size");
  const std::string type = definition.type();
  if (type == "uniformgrid" || type == "heterogeneous")
    add_listed(medium, definition);
  else if (type == "rgbgrid")
    add_colored(medium, definition);
  else if (type == "nanovdb")
    add_linked(medium, definition);
  else if (type == "cloud")
    add_cloud(medium, definition);
  return bool(medium.density);
}

}  // namespace raykiln::pbrt
