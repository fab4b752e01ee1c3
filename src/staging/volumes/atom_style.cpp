#include "staging/volumes/atom_style.h"

#include <map>

#include "staging/particles/near_atoms.h"
#include "staging/particles/selection.h"
#include "staging/volumes/surface_style.h"

namespace raykiln {
namespace {

// Colours without a type, and the colour map, are the grid's.
ParticleSettings settings_of_atoms(ParticleSettings settings) {
  constexpr double ball_scale = 0.33;
  settings.select.clear(), settings.box.reset(), settings.color.all.reset();
  std::erase_if(settings.color.types, [](const auto& entry) { return is_name_of_a_sign(entry.first); });
  if (!settings.color_by) settings.colormap.reset(), settings.color_range.reset();
  if (settings.radius.all) return settings;
  settings.radius_scale = settings.radius_scale.value_or(1) * ball_scale;
  for (auto& entry : settings.radius.types) entry.second /= ball_scale;
  return settings;
}

ParticleFrame without_atoms(const ParticleFrame& frame) {
  ParticleFrame empty{.origin = frame.origin, .is_in_angstroms = frame.is_in_angstroms};
  for (const Column& column : frame.columns) empty.columns.push_back({.name = column.name, .labels = column.labels});
  return empty;
}

void copy_atom(const ParticleFrame& from, size_t atom, Vec3 position, ParticleFrame& to) {
  to.positions.push_back(position.as<float>());
  for (size_t i = 0; i < from.columns.size(); i++) {
    if (from.columns[i].is_numeric())
      to.columns[i].numbers.push_back(from.columns[i].numbers[atom]);
    else
      to.columns[i].indices.push_back(from.columns[i].indices[atom]);
  }
}

ParticleFrame images_in_cell(const ParticleFrame& atoms, const UnitCell& cell) {
  constexpr double on_a_face = 1e-3;
  const Transform from_fractions{cell.edges[0], cell.edges[1], cell.edges[2], cell.corner - atoms.origin};
  const Transform to_fractions = inverse(from_fractions);
  ParticleFrame images = without_atoms(atoms);
  for (size_t atom = 0; atom < atoms.positions.size(); atom++) {
    Vec3 first = to_fractions.point(atoms.exact_position(atom));
    for (int axis = 0; axis < 3; axis++) first[axis] -= std::floor(first[axis] + on_a_face);
    for (int corner = 0; corner < 8; corner++)
      if (const Vec3 image = Box{first, first + Vec3::all(1)}.corner(corner); max_component(image) < 1 + on_a_face)
        copy_atom(atoms, atom, from_fractions.point(image), images);
  }
  return images;
}

ParticleFrame selected_atoms(const ParticleFrame& atoms, const std::vector<Comparison>& selection) {
  const Mask shown = select_particles(selection, atoms);
  ParticleFrame kept = without_atoms(atoms);
  for (size_t atom = 0; atom < atoms.positions.size(); atom++)
    if (is_shown(shown, atom)) copy_atom(atoms, atom, atoms.exact_position(atom), kept);
  return kept;
}

uint32_t add_atom_material(Scene& scene, Color color) {
  scene.materials.push_back({.name = "atoms", .type = MaterialType::pbr, .color = color, .roughness = 0.35});
  return uint32_t(scene.materials.size() - 1);
}

}  // namespace

UnitCell cell_of(const VolumeGrid& grid, bool is_periodic) {
  const Box box = is_periodic ? Box{{}, grid.size.as<double>()} : grid.extent();
  const Transform& axes = grid.from_cells;
  return {axes.point(box.lower), {axes.x * box.size().x, axes.y * box.size().y, axes.z * box.size().z}};
}

AtomStyle::AtomStyle(const ParticleSettings& settings, const VolumeFrame& frame, const MessageSink& warn)
    : selection_(settings.select), style_(settings_of_atoms(settings), *frame.atoms, warn) {
  check_labels(selection_, *frame.atoms, warn);
}

void AtomStyle::add_to(Scene& scene, const VolumeFrame& frame, const Transform& transform, bool fills_cell) const {
  const ParticleFrame atoms = selected_atoms(
      frame.is_periodic && fills_cell ? images_in_cell(*frame.atoms, cell_of(*frame.grids[0], true)) : *frame.atoms,
      selection_);
  ParticleSet balls = style_.spheres(atoms);
  if (balls.particles.empty()) return;
  transform_particles(balls, transform);
  balls.material = add_atom_material(scene, Color::all(1));
  scene.particles.push_back(std::move(balls));
  add_sticks(scene, atoms, transform);
}

// Each half of a stick has the colour of its atom.
void AtomStyle::add_sticks(Scene& scene, const ParticleFrame& atoms, const Transform& transform) const {
  constexpr double widest_stick = 0.11;  // in ångströms
  const Radii radii(style_.radii(), atoms);
  const Colors colors(style_.colors(), atoms);
  const double scale = std::cbrt(std::abs(transform.determinant()));
  const auto place_of = [&](size_t atom) { return transform.point(atoms.origin + atoms.exact_position(atom)); };
  std::map<Srgb, uint32_t> materials;
  for (const auto& [a, b] : bonded_pairs(atoms)) {
    const double radius = scale * std::min({widest_stick, 0.6 * radii[a], 0.6 * radii[b]});
    for (const size_t atom : {a, b}) {
      if (!materials.contains(colors[atom]))
        materials[colors[atom]] = add_atom_material(scene, linear_from_srgb(colors[atom]));
      scene.cylinders.push_back(
          {place_of(atom), (place_of(a) + place_of(b)) / 2, radius, CylinderEnds::open, materials[colors[atom]]});
    }
  }
}

}  // namespace raykiln
