#include "staging/view_direction.h"

#include "scene/up_axis.h"
#include "staging/camera_choice.h"
#include "staging/figure/stance.h"

namespace raykiln {
namespace {

Transform basis_of(const ViewAxes& axes) { return {axes.right, axes.up, -axes.forward, {}}; }

SubjectAxes axes_of_cell(const Transform& transform, const UnitCell& cell) {
  const Transform edges = transform * Transform{cell.edges[0], cell.edges[1], cell.edges[2], {}};
  return std::isnormal(edges.determinant()) ? SubjectAxes{edges, true} : SubjectAxes{transform};
}

}  // namespace

SubjectAxes subject_axes(SceneRecipe& recipe, uint32_t frame) {
  if (!recipe.particles.empty()) {
    const ParticleObject& object = recipe.particles[0];
    const std::optional<UnitCell>& cell = object.source->frame(frame).cell;
    return cell ? axes_of_cell(object.placement.transform, *cell) : SubjectAxes{object.placement.transform};
  }
  if (recipe.volumes.empty()) return {};
  const VolumeObject& object = recipe.volumes[0];
  const VolumeFrame& grids = object.source->frame(frame);
  return grids.is_periodic ? axes_of_cell(object.style.transform(), cell_of(*grids.grids[0], true))
                           : SubjectAxes{object.style.transform()};
}

void choose_stance(SceneRecipe& recipe, Settings& settings) {
  ViewSettings& view = settings.view;
  const uint32_t frame = settings.sequence.fit_frame;
  if (!view.along) return;
  if (*view.along != Vec3{}) {
    view.stance = stance_along(*view.along, subject_axes(recipe, frame).edges);
    // Only then do the atoms of a column hide each other.
    view.ortho = view.ortho || !view.fov;
  } else if (!recipe.particles.empty()) {
    ParticleObject& object = recipe.particles[0];
    const std::vector<Shift> travels = object.travels(frame);
    view.stance = best_stance(object.figure.outline(object.source->frame(frame), travels), object.placement.transform);
  }
}

void turn_studio(Background& studio, const ViewAxes& stance, UpAxis up) {
  const Vec3 usual = direction_at(radians(three_quarter_view[0]), radians(three_quarter_view[1]));
  studio.orientation = inverse(from_y_up(up)) * basis_of(stance) * inverse(basis_of(view_axes(-usual, {0, 1, 0})));
}

}  // namespace raykiln
