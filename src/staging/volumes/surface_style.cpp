#include "staging/volumes/surface_style.h"

#include "formats/options/colormap.h"

namespace raykiln {
namespace {

// From the outermost shell inward. Positive shells begin with blue, and negative ones with orange.
Color shell_color(size_t depth, bool is_negative, bool is_signed) {
  constexpr uint32_t unsigned_colors[] = {0x6fa8dc, 0xf2b84b, 0xd9534f, 0x5cb87a, 0x9b6bc9};
  constexpr uint32_t positive_colors[] = {0x3f7fe0, 0x35b8c9, 0x5a4fcf},
                     negative_colors[] = {0xf07f2e, 0xd93a3a, 0xf0c23c};
  const uint32_t hex =
      !is_signed ? unsigned_colors[depth % 5] : (is_negative ? negative_colors : positive_colors)[depth % 3];
  return linear_from_srgb(srgb_from_hex(hex));
}

}  // namespace

SurfaceStyle::SurfaceStyle(const PlacedVolume& placed, const Field& field, const std::optional<Material>& own,
                           bool has_atoms)
    : selection_(placed.style.select) {
  choose_shells(placed.settings, field);
  if (placed.style.colormap) {
    const auto [first, last] = std::ranges::minmax_element(shells_, {}, &Shell::stated);
    color_range_ = placed.style.color_range.value_or(
        first->stated < last->stated ? std::array{first->stated, last->stated} : field.telling_range());
  }
  for (Shell& shell : shells_) {
    Material& material = shell.material = own.value_or(
        Material{.name = "isosurface", .type = MaterialType::pbr, .color = Color::all(1), .roughness = 0.35});
    const bool is_plain_solid = field.subject == GridSubject::level_set && shells_.size() == 1;
    const Color usual = own && shells_.size() == 1 ? Color::all(1)
                        : is_plain_solid           ? Color::all(0.6)
                                         : shell_color(shell.depth, shell.level.encloses_less, field.is_signed);
    material.color = material.color * given_color(placed.style, shell).value_or(usual);
    // Blending lets light and the view through alike, where glass would leave the inside dark.
    const bool hides_atoms = has_atoms && !field.is_signed && !own;
    if (!shell.is_innermost || hides_atoms)
      material.alpha_mode = AlphaMode::blend, material.alpha *= shell.is_innermost ? 0.4 : 0.25;
    if (shell.level.excess(shell.level.encloses_less ? field.grid->low : field.grid->high) <= 0 &&
        !placed.settings.levels.empty())
      missed_.push_back(shell.stated);
  }
}

void SurfaceStyle::choose_shells(const VolumeSettings& settings, const Field& field) {
  const bool is_distance = field.subject == GridSubject::level_set;
  std::vector<double> levels = settings.levels;
  if (levels.empty()) levels = {is_distance ? 0 : field.customary_level()};
  const bool is_mirrored = field.is_signed && std::ranges::min(levels) > 0;
  if (settings.levels.empty() && !is_distance)
    choice_ = concat("shown at --iso ", levels[0], is_mirrored ? " and its negative" : "");
  for (size_t count = is_mirrored ? levels.size() : 0, i = 0; i < count; i++) levels.push_back(-levels[i]);
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

  // Among electrons, even a slight dip below 0 is a place of its own.
  const bool has_negative_side = field.is_signed || field.subject == GridSubject::electrons;
  for (const double level : levels)
    shells_.push_back({{is_distance ? field.surface_level - level : level, has_negative_side && level < 0}, level});
  for (Shell& shell : shells_) {
    for (const Shell& other : shells_) {
      if (other.level.encloses_less != shell.level.encloses_less) continue;
      shell.depth += size_t(other.level.excess(shell.level.value) > 0);
      shell.is_innermost &= shell.level.excess(other.level.value) <= 0;
    }
  }
}

std::optional<Color> SurfaceStyle::given_color(const ParticleSettings& style, const Shell& shell) const {
  std::optional<Color> color = style.color.all;
  if (color_range_ && !color) {
    const auto [low, high] = *color_range_;
    color = linear_from_srgb(Colormap(*style.colormap)((shell.stated - low) / (high - low)));
  }
  for (const auto& [type, given] : style.color.types)
    if (type == (shell.level.encloses_less ? "negative" : "positive")) color = given;
  return color;
}

void SurfaceStyle::add_to(Scene& scene, const VolumeGrid& grid, const Transform& transform) const {
  size_t deepest = 0;
  for (const Shell& shell : shells_) deepest = std::max(deepest, shell.depth);
  for (const Shell& shell : shells_) {
    // The caps of inner shells stand a little proud, since those that coincided would flicker.
    const double inset = 2e-4 * max_component(grid.size) * double(deepest - shell.depth) / double(deepest + 1);
    GridRegion region(grid, selection_);
    region.box = {region.box.lower + Vec3::all(inset), region.box.upper - Vec3::all(inset)};
    for (HalfSpace& slant : region.slants) slant.offset -= inset;

    Mesh mesh = isosurface(grid, shell.level, region);
    if (mesh.triangles.empty()) continue;
    mesh.material = uint32_t(scene.materials.size());
    scene.materials.push_back(shell.material);
    scene.instances.push_back({uint32_t(scene.meshes.size()), transform * grid.from_cells});
    scene.meshes.push_back(std::move(mesh));
  }
}

}  // namespace raykiln
