#include "staging/volumes/surface_style.h"

#include "formats/options/colormap.h"
#include "formats/options/selection_text.h"
#include "staging/volumes/derived_grids.h"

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

Color usual_color(const Field& field, size_t shells, size_t depth, bool is_negative) {
  if (shells == 1 && field.subject == GridSubject::level_set) return Color::all(0.6);
  if (shells == 1 && field.subject == GridSubject::scan) return linear_from_srgb(srgb_from_hex(0xf0dcc0));
  return shell_color(depth, is_negative, field.is_signed || (is_negative && shells > 1));
}

// It looks a little way round each atom, since pseudopotentials leave a hole at the nucleus.
bool buries_atoms(const VolumeGrid& grid, IsoLevel level, const ParticleFrame& atoms) {
  constexpr double reach = 0.4;  // in ångströms, along each axis
  const Transform to_cells = inverse(grid.from_cells);
  for (size_t i = 0; i < 8 * atoms.positions.size(); i++) {
    const Vec3 offset = Box{Vec3::all(-reach), Vec3::all(reach)}.corner(int(i % 8));
    const Vec3 place = to_cells.point(atoms.origin + atoms.exact_position(i / 8) + offset) + Vec3::all(0.5);
    if (min_component(min(place, grid.size.as<double>() - place)) <= 0) continue;
    float value = 0;
    grid.read({place.as<int32_t>(), Cell::all(1)}, 0, {&value, 1});
    if (level.excess(value) > 0) return true;
  }
  return false;
}

}  // namespace

SurfaceStyle::SurfaceStyle(const PlacedVolume& placed, const Field& field, const std::optional<Material>& own,
                           const ParticleFrame* atoms)
    : selection_(required_comparisons(placed.style.select)),
      label_(placed.settings.levels.empty() ? field.least_label() : std::nullopt) {
  choose_shells(placed.settings, field);
  if (placed.style.colormap) {
    const auto [first, last] = std::ranges::minmax_element(shells_, {}, &Shell::stated);
    color_range_ = placed.style.color_range.value_or(
        first->stated < last->stated ? std::array{first->stated, last->stated} : field.telling_range());
  }
  for (Shell& shell : shells_) {
    Material& material = shell.material = own.value_or(
        Material{.name = "isosurface", .type = MaterialType::pbr, .color = Color::all(1), .roughness = 0.35});
    const Color usual = own && shells_.size() == 1
                            ? Color::all(1)
                            : usual_color(field, shells_.size(), shell.depth, shell.level.encloses_less);
    material.color = material.color * given_color(placed.style, shell).value_or(usual);
    // Blending lets light and the view through alike, where glass would leave the inside dark.
    const bool hides_atoms =
        atoms != nullptr && !field.is_signed && !own && buries_atoms(*field.grid, shell.level, *atoms);
    if (!shell.is_innermost || hides_atoms)
      material.alpha_mode = AlphaMode::blend, material.alpha *= shell.is_innermost ? 0.35 : 0.25;
    if (shell.level.excess(shell.level.encloses_less ? field.grid->low : field.grid->high) <= 0 &&
        !placed.settings.levels.empty())
      missed_.push_back(shell.stated);
  }
  if (field.subject == GridSubject::scan && shells_.size() == 1 && !own && !field.least_label() &&
      !shells_[0].level.encloses_less)
    shells_[0].level.section_span = std::max(0.0, shells_[0].level.excess(field.telling_range()[1]));
}

void SurfaceStyle::choose_shells(const VolumeSettings& settings, const Field& field) {
  const bool is_distance = field.subject == GridSubject::level_set;
  std::vector<double> levels = settings.levels;
  if (levels.empty()) levels = {is_distance ? 0 : field.customary_level()};
  const double lowest = std::ranges::min(levels);
  const bool is_mirrored =
      lowest > 0 && (field.is_signed || (field.subject == GridSubject::electrons && field.grid->low < -lowest));
  if (settings.levels.empty() && !is_distance)
    choice_ = concat("shown at --iso ", levels[0], is_mirrored ? " and its negative" : "");
  for (size_t count = is_mirrored ? levels.size() : 0, i = 0; i < count; i++) levels.push_back(-levels[i]);
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

  for (const double level : levels)
    shells_.push_back({{is_distance ? field.surface_level - level : level, field.is_below_background(level)}, level});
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

void SurfaceStyle::add_to(Scene& scene, const SharedGrid& grid, const Transform& transform) const {
  const SharedGrid shown =
      label_ ? smoothed_mask(
                   mapped_grid(grid, [label = float(*label_)](float value) { return std::min(value, label); }, {}))
             : grid;
  size_t deepest = 0;
  for (const Shell& shell : shells_) deepest = std::max(deepest, shell.depth);
  for (const Shell& shell : shells_) {
    // The caps of inner shells stand a little proud, since those that coincided would flicker.
    const double inset = 2e-4 * max_component(grid->size) * double(deepest - shell.depth) / double(deepest + 1);
    GridRegion region(*grid, selection_);
    region.box = {region.box.lower + Vec3::all(inset), region.box.upper - Vec3::all(inset)};
    for (HalfSpace& slant : region.slants) slant.offset -= inset;

    Mesh mesh = isosurface(*shown, shell.level, region);
    if (mesh.triangles.empty()) continue;
    mesh.material = uint32_t(scene.materials.size());
    scene.materials.push_back(shell.material);
    scene.instances.push_back({uint32_t(scene.meshes.size()), transform * grid->from_cells});
    scene.meshes.push_back(std::move(mesh));
  }
}

}  // namespace raykiln
