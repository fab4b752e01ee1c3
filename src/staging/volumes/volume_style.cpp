#include "staging/volumes/volume_style.h"

#include "formats/options/grid_choice.h"
#include "formats/options/selection_text.h"
#include "staging/particles/cell_outline.h"
#include "staging/particles/spheres.h"
#include "staging/volumes/derived_grids.h"

namespace raykiln {
namespace {

SharedGrid shown_grid(const VolumeFrame& frame, const std::string& name) {
  const SharedGrid grid = magnitude_grid(grid_named(frame, name));
  return frame.is_periodic ? closed_period(grid) : grid;
}

bool has_atoms(const VolumeFrame& frame) { return frame.atoms && !frame.atoms->positions.empty(); }

void refuse_settings_of_atoms(const ParticleSettings& style) {
  bool are_all = true;
  const std::vector<Comparison> tests = required_comparisons(style.select, &are_all);
  if (!are_all) throw BadValue("a grid is cut only by comparisons of x, y or z, which \"and\" may join");
  for (const Comparison& test : tests)
    if (!is_of_a_coordinate(test))
      throw BadValue(concat("a grid is cut by x, y or z, and not by \"", test.column, '"'));
  for (const auto& entry : style.color.types)
    if (!is_name_of_a_sign(entry.first))
      throw BadValue(concat("a grid's colours are \"positive\" and \"negative\", and not \"", entry.first, '"'));
}

void check_cuts(const VolumeGrid& grid, const std::vector<Comparison>& selection, const MessageSink& warn) {
  const GridRegion region(grid, selection);
  const auto leaves_nothing = [&](const HalfSpace& slant) {
    return slant.depth(region.box.center()) + dot(abs(slant.outward), region.box.size()) / 2 <= 0;
  };
  if (region.empty() || std::ranges::any_of(region.slants, leaves_nothing))
    warn("the selection leaves nothing of the grid; it goes by the file's own coordinates");
}

}  // namespace

bool is_shown_as_cloud(const PlacedVolume& placed, GridSubject subject) {
  if (placed.settings.isosurface != Use::automatic) return placed.settings.isosurface == Use::off;
  if (placed.material) return false;
  return subject == GridSubject::cloud || placed.medium || placed.style.colormap || placed.style.color_range;
}

VolumeStyle::VolumeStyle(const PlacedVolume& placed, const VolumeFrame& frame, const Transform& transform,
                         const Scene& scene, const MessageSink& warn)
    : transform_(transform), grid_name_(placed.settings.grid), has_outline_(placed.style.box.value_or(false)) {
  if (!has_atoms(frame))
    refuse_settings_of_atoms(placed.style);
  else if (placed.shows_atoms)
    atoms_ = fit_atoms(placed.style, frame, warn);
  const Field field(shown_grid(frame, grid_name_), frame);
  check_cuts(*field.grid, required_comparisons(placed.style.select), warn);
  const bool is_plain_cloud = is_shown_as_cloud(placed, frame.subject) && !is_colored_by_value(placed, frame.subject);
  if (is_plain_cloud ? field.grid->high <= 0 && !field.is_signed : field.grid->low == field.grid->high)
    warn(concat("the grid has nothing to show, since its values are from ", field.grid->low, " to ", field.grid->high));
  if (is_shown_as_cloud(placed, frame.subject))
    fit_clouds(placed, field, frame, warn);
  else
    fit_surfaces(placed, field, frame, scene, warn);
}

void VolumeStyle::fit_surfaces(const PlacedVolume& placed, const Field& field, const VolumeFrame& frame,
                               const Scene& scene, const MessageSink& warn) {
  surfaces_.emplace(placed, field, placed.material ? std::optional(scene.materials[*placed.material]) : std::nullopt,
                    atoms_ ? &*frame.atoms : nullptr);
  if (const auto range = surfaces_->color_range())
    legend_ = bar_legend(field.grid->name, Colormap(*placed.style.colormap), {(*range)[0], (*range)[1]});
  for (const double level : surfaces_->missed_levels())
    warn(concat("there is no surface at ", level, ", since the grid's values are from ", field.grid->low, " to ",
                field.grid->high));
  if (placed.medium) warn("the object's medium has no effect on an isosurface; give it to its material");
}

void VolumeStyle::fit_clouds(const PlacedVolume& placed, const Field& field, const VolumeFrame& frame,
                             const MessageSink& warn) {
  if (!is_colored_by_value(placed, frame.subject) && !placed.medium) fire_name_ = fire_grid_name(frame);
  const bool is_only_fire = !fire_name_.empty() && field.grid->name == fire_name_;
  // A grid that is asked for by name is shown alone.
  if (!is_only_fire && !grid_name_.empty()) fire_name_.clear();
  if (!fire_name_.empty()) fire_ = fit_fire(placed, Field(shown_grid(frame, fire_name_), frame), transform_);
  if (!is_only_fire) cloud_ = fit_cloud(placed, field, transform_, fire_.has_value());
  if (const auto range = cloud_ ? cloud_->color_range : std::nullopt)
    legend_ = bar_legend(field.grid->name, Colormap(cloud_->colormap), {(*range)[0], (*range)[1]});
  if (placed.material) warn("the object's material has no effect on a cloud; give it a medium");
}

void VolumeStyle::add_to(Scene& scene, const VolumeFrame& frame) const {
  if (surfaces_) surfaces_->add_to(scene, shown_grid(frame, grid_name_), transform_);
  if (cloud_) cloud_->add_to(scene, shown_grid(frame, grid_name_), transform_);
  // A fire may go out before its smoke has cleared.
  if (fire_ && std::ranges::any_of(frame.grids, [&](const SharedGrid& grid) { return grid->name == fire_name_; }))
    fire_->add_to(scene, shown_grid(frame, fire_name_), transform_);
  if (atoms_ && has_atoms(frame)) atoms_->add_to(scene, atoms_in_cell(frame), {}, {transform_});
  if (!has_outline_) return;
  ParticleSet& outline =
      scene.particles.emplace_back(cell_outline(cell_of(*grid_named(frame, grid_name_), frame.is_periodic)));
  transform_particles(outline, transform_);
  outline.material = uint32_t(scene.materials.size());
  scene.materials.push_back({.name = "cell", .color = Color::all(0.02)});
}

}  // namespace raykiln
