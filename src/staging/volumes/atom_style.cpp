#include "staging/volumes/atom_style.h"

#include "formats/options/values.h"
#include "staging/volumes/surface_style.h"

namespace raykiln {

Figure fit_atoms(ParticleSettings settings, const VolumeFrame& frame, const MessageSink& warn) {
  if (settings.replicate || settings.center)
    throw BadValue("--replicate and --center move atoms, and would leave the grid behind");
  // Colours without a type, and the colour map, are the grid's.
  settings.box.reset(), settings.color.all.reset();
  std::erase_if(settings.color.types, [](const auto& entry) { return is_name_of_a_sign(entry.first); });
  if (!settings.color_by) settings.colormap.reset(), settings.color_range.reset();
  if (settings.styles.empty()) settings.styles = {{Style::ball_and_stick}};
  if (frame.is_periodic)
    settings.fill_cell = settings.fill_cell.value_or(true), settings.wrap = settings.wrap.value_or(Wrapping::atoms);
  return {std::move(settings), atoms_in_cell(frame), {}, warn, true};
}

ParticleFrame atoms_in_cell(const VolumeFrame& frame) {
  ParticleFrame atoms = *frame.atoms;
  atoms.cell = frame.is_periodic ? std::optional(cell_of(*frame.grids[0], true)) : std::nullopt;
  atoms.is_crystal = frame.is_periodic;
  return atoms;
}

UnitCell cell_of(const VolumeGrid& grid, bool is_periodic) {
  const Box box = is_periodic ? Box{{}, grid.size.as<double>()} : grid.extent();
  const Transform& axes = grid.from_cells;
  return {axes.point(box.lower), {axes.x * box.size().x, axes.y * box.size().y, axes.z * box.size().z}};
}

}  // namespace raykiln
