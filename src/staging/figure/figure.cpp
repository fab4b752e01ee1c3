#include "staging/figure/figure.h"

#include "formats/options/particle_options.h"
#include "staging/figure/ball_and_stick.h"
#include "staging/figure/cartoon.h"
#include "staging/figure/derived_columns.h"
#include "staging/figure/figure_checks.h"
#include "staging/figure/molecular_surface.h"
#include "staging/figure/polyhedra.h"
#include "staging/figure/supercell.h"
#include "staging/figure/symmetry_mates.h"
#include "staging/figure/wrapping.h"
#include "staging/molecules/groups.h"
#include "staging/particles/cell_outline.h"
#include "staging/particles/selection.h"
#include "staging/particles/spheres.h"

namespace raykiln {
namespace {

Mask in_both(Mask first, const Mask& second) {
  if (first.empty()) return second;
  for (size_t i = 0; i < second.size(); i++) first[i] &= second[i];
  return first;
}

bool draws_bonds(Style style) {
  return style != Style::spheres && style != Style::space_filling && style != Style::arrows;
}

bool draws_within_surfaces(const std::vector<LayerPlan>& plans, const std::vector<Mask>& shown) {
  for (size_t i = 0; i < plans.size(); i++)
    if (const Style style = plans[i].style;
        (style == Style::cartoon || (style != Style::surface && !plans[i].selection)) && !shows_nothing(shown[i]))
      return true;
  return false;
}

// A slab or a sheet, whose file tells which side is up.
bool spans_a_plane(const Molecules& molecules) {
  return std::ranges::any_of(molecules.endless, [](Shift along) { return along.x + along.y + along.z >= 2; });
}

uint32_t add_layer_material(Scene& scene, std::optional<uint32_t> given, Style style, double opacity) {
  if (given && opacity == 1) return *given;
  Material material = given ? scene.materials[*given]
                            : Material{.name = std::string(name_of(style)),
                                       .type = MaterialType::pbr,
                                       .color = Color::all(1),
                                       .roughness = style == Style::surface ? 0.45 : 0.35};
  // Blending lets light and the view through alike, where glass would leave the inside dark.
  if (opacity < 1) material.alpha_mode = AlphaMode::blend, material.alpha *= opacity;
  scene.materials.push_back(std::move(material));
  return uint32_t(scene.materials.size() - 1);
}

void add_solids(Scene& scene, ParticleSet set, const Transform& transform, uint32_t material) {
  if (set.particles.empty()) return;
  transform_particles(set, transform);
  set.material = material;
  scene.particles.push_back(std::move(set));
}

}  // namespace

Figure::Figure(ParticleSettings settings, const ParticleFrame& frame, const std::vector<Shift>& travels,
               const MessageSink& warn, bool may_be_empty)
    : settings_(std::move(settings)), is_plain_(!is_figure(settings_, frame)), plans_(plan_layers(settings_, frame)) {
  check_figure_settings(settings_, plans_, frame, warn);
  Atoms atoms = arranged(frame, travels);
  check_labels(settings_.select, atoms.frame(), warn);
  const Mask selected = select_particles(settings_.select, atoms.chemistry());
  std::vector<Mask> shown;
  for (const LayerPlan& plan : plans_) {
    if (plan.selection) check_labels({*plan.selection}, atoms.frame(), warn);
    shown.push_back(in_both(atoms_of(plan, atoms.chemistry()), selected));
  }
  if (!may_be_empty) check_layers(plans_, selected, shown, atoms.chemistry(), warn);
  const std::vector<ParticleSettings> own = settings_of_layers(plans_, settings_, atoms.frame(), shown);
  const bool has_inner_layer = draws_within_surfaces(plans_, shown);
  for (size_t i = 0; i < plans_.size(); i++) fit_layer(plans_[i], own[i], atoms, shown[i], has_inner_layer);
}

void Figure::fit_layer(const LayerPlan& plan, const ParticleSettings& own, Atoms& atoms, const Mask& shown,
                       bool has_inner_layer) {
  // A surface that is drawn round something else is there to be seen through.
  const bool is_veil = plan.style == Style::surface && has_inner_layer;
  const double usual_opacity = plan.style == Style::polyhedra ? 0.7 : is_veil ? 0.3 : 1;
  const bool is_colored_as_asked = own.color_by && (own.color_by == settings_.color_by || plan.style == Style::arrows);
  Layer& layer =
      layers_.emplace_back(Layer{plan, RadiusRule(own, atoms.frame(), plan.style),
                                 ColorRule(own, atoms.frame(), shows_nothing(shown) && own.color_by ? Mask() : shown),
                                 own.opacity.all.value_or(usual_opacity), is_colored_as_asked});
  if (plan.style == Style::surface || plan.style == Style::space_filling)
    layer.surface_spacing = surface_spacing({atoms.chemistry(), shown, Radii(layer.radii, atoms.frame()),
                                             Colors(layer.colors, atoms.frame()), layer.radii.unit()});
  if (plan.style != Style::arrows) return;
  const bool is_alone = plans_.size() == 1;
  layer.arrows =
      fit_arrows(atoms.frame(), shown, *own.arrows, own.arrow_scale, layer.radii.fallback * (is_alone ? 2.4 : 3.5));
  layer.arrows.is_centered = is_alone;
  layer.arrows.radius = own.radius.all.value_or(layer.arrows.radius * (is_alone ? 1 : 0.7));
}

void Figure::add_columns(Atoms& atoms) const {
  for (const std::string_view name : derived_column_names) {
    const auto names_it = [&](const std::optional<Selection>& selection) {
      return selection && mentions(*selection, name);
    };
    if (settings_.color_by == name || (name == "structure" && has_style(Style::cartoon)) ||
        names_it(settings_.center) || std::ranges::any_of(settings_.select, names_it) ||
        std::ranges::any_of(plans_, names_it, &LayerPlan::selection))
      add_derived_column(name, atoms);
  }
  if (settings_.arrows) add_vector_length(*settings_.arrows, atoms);
}

Atoms Figure::arranged(const ParticleFrame& frame, const std::vector<Shift>& travels) const {
  Atoms atoms(frame, settings_.bond_length);
  if (frame.positions.empty()) return atoms;
  const bool is_periodic = lattice_of(frame).has_value(),
             fills_cell = is_periodic && settings_.fill_cell.value_or(false);
  atoms.move_each(travels);
  if (fills_cell || (is_periodic && settings_.replicate)) add_symmetry_mates(atoms);
  if (frame.is_crystal && is_periodic && (fills_cell || !is_plain_)) drop_minor_occupants(atoms);
  if (is_periodic && !settings_.wrap && !fills_cell && std::ranges::any_of(plans_, draws_bonds, &LayerPlan::style))
    join_molecules(atoms, !travels.empty());
  if (settings_.center) {
    // Apart, since copies of the cell must not share the numbers of their molecules.
    std::optional<Atoms> labelled;
    if (mentions_derived_column(*settings_.center)) add_columns(labelled.emplace(atoms.frame(), settings_.bond_length));
    center_on(atoms, select_particles({*settings_.center}, labelled ? labelled->chemistry() : atoms.chemistry()));
  }
  if (settings_.wrap == Wrapping::atoms) wrap_atoms(atoms);
  if (settings_.wrap == Wrapping::molecules) wrap_molecules(atoms);
  if (is_periodic && settings_.replicate) replicate(atoms, *settings_.replicate);
  add_columns(atoms);
  // A chain with a gap is several molecules, which must not each go to a place of their own.
  if (!fills_cell ||
      (!frame.space_group.empty() && std::ranges::any_of(atoms.chemistry().residues().list, &Residue::follows)))
    return atoms;
  CellFilling filling{.completes_molecules = settings_.wrap != Wrapping::atoms};
  for (const LayerPlan& plan : plans_) {
    if (plan.style != Style::polyhedra) continue;
    const Mask centers = atoms_of(plan, atoms.chemistry());
    filling.centers = mask_where(atoms.size(), [&](size_t i) {
      return centers[i] != 0 || (!filling.centers.empty() && filling.centers[i] != 0);
    });
  }
  fill_cell(atoms, filling);
  return atoms;
}

Drawing Figure::draw(const Layer& layer, const Atoms& atoms, const Mask& shown) const {
  const ShownAtoms own{atoms.chemistry(), shown, Radii(layer.radii, atoms.frame()), Colors(layer.colors, atoms.frame()),
                       layer.radii.unit()};
  using enum Style;
  switch (layer.plan.style) {
    case spheres: break;
    // Balls that are seen through would show all that they bury of each other.
    case space_filling:
      if (layer.opacity < 1) return draw_molecular_surface(own, layer.surface_spacing, 0);
      break;
    case ball_and_stick:
      return draw_balls_and_sticks(
          own, {settings_.bond_radius.value_or(0.125 * own.unit * layer.radii.scale), true, !layer.plan.is_companion});
    case sticks: return draw_balls_and_sticks(own, {settings_.bond_radius.value_or(infinity)});
    case cartoon: return draw_cartoon(own, layer.radii.of_all ? *layer.radii.of_all / coil_radius : 1);
    case surface: return draw_molecular_surface(own, layer.surface_spacing, solvent_radius);
    case polyhedra: return draw_polyhedra(own);
    case arrows: return draw_arrows(own, layer.arrows);
  }
  return {spheres_of(atoms.frame(), shown, own.radii, is_plain_ && !has_colors() ? nullptr : &own.colors, true)};
}

void Figure::add_to(Scene& scene, const ParticleFrame& frame, const std::vector<Shift>& travels,
                    const Placement& placement) const {
  const Atoms atoms = arranged(frame, travels);
  const Mask selected = select_particles(settings_.select, atoms.chemistry());
  for (const Layer& layer : layers_) {
    if (layer.opacity == 0 || atoms.size() == 0) continue;
    Drawing drawing = draw(layer, atoms, in_both(atoms_of(layer.plan, atoms.chemistry()), selected));
    const uint32_t material = add_layer_material(scene, placement.material, layer.plan.style, layer.opacity);
    if (placement.visibility != Visibility::seen) scene.materials[material].visibility = placement.visibility;
    if (!drawing.mesh.triangles.empty()) {
      drawing.mesh.material = material;
      scene.instances.push_back(
          {uint32_t(scene.meshes.size()), placement.transform * translation(drawing.solids.origin)});
      scene.meshes.push_back(std::move(drawing.mesh));
    }
    add_solids(scene, std::move(drawing.solids), placement.transform, material);
  }
  if (placement.outline_material && atoms.frame().cell)
    add_solids(scene, cell_outline(*atoms.frame().cell), placement.transform, *placement.outline_material);
}

Mask Figure::selected(const ParticleFrame& frame) const {
  if (settings_.select.empty()) return {};
  Atoms atoms(frame, settings_.bond_length);
  add_columns(atoms);
  return select_particles(settings_.select, atoms.chemistry());
}

ParticleSet Figure::listed_particles(const ParticleFrame& frame) const {
  RadiusRule rule = radii();
  rule.style = Style::spheres;
  return spheres_of(frame, selected(frame), Radii(rule, frame), nullptr, true);
}

Figure::Outline Figure::outline(const ParticleFrame& frame, const std::vector<Shift>& travels) const {
  const Atoms atoms = arranged(frame, travels);
  Chemistry& chemistry = atoms.chemistry();
  const bool has_mates = frame.space_group != atoms.frame().space_group;
  if (frame.is_crystal || has_mates || atoms.size() == 0 || (frame.cell && spans_a_plane(chemistry.molecules())))
    return {.is_bulk = true};
  const Mask selected = select_particles(settings_.select, chemistry), water = atoms_in(AtomGroup::water, chemistry),
             ligand = atoms_in(AtomGroup::ligand, chemistry);
  Mask drawn(atoms.size());
  for (const LayerPlan& plan : plans_) {
    const Mask shown = in_both(atoms_of(plan, chemistry), selected);
    for (size_t i = 0; i < drawn.size(); i++) drawn[i] |= uint8_t(is_shown(shown, i));
  }
  // Of several ligands, the largest counts.
  const std::vector<uint32_t>& residues = chemistry.residues().of_atoms;
  std::vector<uint32_t> sizes(chemistry.residues().list.size());
  size_t waters = 0;
  for (size_t i = 0; i < drawn.size(); i++) sizes[residues[i]] += drawn[i] & ligand[i], waters += drawn[i] & water[i];
  const auto largest = size_t(std::ranges::max_element(sizes) - sizes.begin());
  const bool has_pocket = has_style(Style::cartoon) || has_style(Style::surface);
  Outline outline{};
  for (size_t i = 0; i < drawn.size(); i++)
    if (drawn[i] != 0)
      (has_pocket && ligand[i] != 0 && residues[i] == largest ? outline.ligand : outline.atoms)
          .push_back(atoms.frame().positions[i]);
  outline.is_bulk = waters > 30 && 2 * waters > outline.atoms.size();
  return outline;
}

std::vector<Legend> Figure::legends() const {
  std::vector<Legend> all;
  for (const bool are_asked_for : {true, false})
    for (const Layer& layer : layers_) {
      const std::optional<Legend>& legend = layer.colors.legend();
      if (!legend || layer.is_colored_as_asked != are_asked_for || (legend->bar.empty() && legend->swatches.empty()))
        continue;
      const auto known = std::ranges::find(all, legend->title, &Legend::title);
      if (known == all.end())
        all.push_back(*legend), all.back().is_asked_for = are_asked_for;
      else
        std::ranges::copy_if(legend->swatches, std::back_inserter(known->swatches),
                             [&](const auto& swatch) { return std::ranges::count(known->swatches, swatch) == 0; });
    }
  return all;
}

}  // namespace raykiln
