#include "staging/figure/layers.h"

#include <numeric>

#include "formats/options/particle_options.h"
#include "formats/options/selection_text.h"
#include "formats/options/values.h"
#include "staging/figure/derived_columns.h"
#include "staging/figure/polyhedra.h"
#include "staging/molecules/groups.h"
#include "staging/particles/colors.h"
#include "staging/particles/selection.h"

namespace raykiln {
namespace {

Selection group_of(AtomGroup group) { return {.atoms = group}; }

bool has_style(const std::vector<LayerPlan>& layers, Style style) {
  return std::ranges::count(layers, style, &LayerPlan::style) > 0;
}

Mask polymers_of(Chemistry& chemistry) {
  return select_particles({{Selection::any_of, {group_of(AtomGroup::protein), group_of(AtomGroup::nucleic)}}},
                          chemistry);
}

// A protein's surface leaves out its solvent and ligands.
Mask usual_surface_atoms(Chemistry& chemistry) {
  if (find_column(chemistry.frame(), "resname") == nullptr) return {};
  Mask polymers = polymers_of(chemistry);
  return std::ranges::count(polymers, 1) > 0 ? polymers : Mask();
}

// Not the lipids of a membrane, nor the molecules of a solvent.
Mask rare_ligands(Chemistry& chemistry) {
  constexpr size_t most_copies = 32;
  // The layers were planned for the fit frame, and another may name no residues.
  const Column* column = find_column(chemistry.frame(), "resname");
  if (column == nullptr) return Mask(chemistry.frame().positions.size());
  const Categories names(*column);
  const std::vector<uint32_t>& residues = chemistry.residues().of_atoms;
  const Mask ligands = atoms_in(AtomGroup::ligand, chemistry);
  std::vector<size_t> copies(names.names().size());
  for (size_t i = 0; i < residues.size(); i++) copies[names[i]] += size_t(i == 0 || residues[i] != residues[i - 1]);
  return mask_where(ligands.size(), [&](size_t i) { return ligands[i] != 0 && copies[names[i]] <= most_copies; });
}

// Peptides beside one large chain do not count.
bool has_several_chains(const ParticleFrame& frame, const Mask& shown) {
  const Column* column = find_column(frame, "chain");
  if (column == nullptr) return false;
  const Categories chains(*column);
  std::vector<size_t> sizes(chains.names().size() + 1);
  for (size_t i = 0; i < frame.positions.size(); i++) sizes[chains[i]] += size_t(is_shown(shown, i));
  return 4 * std::ranges::max(sizes) < 3 * std::reduce(sizes.begin(), sizes.end());
}

// Takes the entries that name a style out of the list of types.
template <class Value>
void narrow_to(Style style, const std::vector<LayerPlan>& layers, PerType<Value>& values) {
  for (const auto& [name, value] : values.types)
    if (name == name_of(style)) values.all = value;
  std::erase_if(values.types, [&](const auto& entry) {
    return std::ranges::any_of(layers, [&](const LayerPlan& layer) { return entry.first == name_of(layer.style); });
  });
}

bool has_label(const ParticleFrame& frame, const std::vector<std::string>& columns, const std::string& name) {
  return std::ranges::any_of(columns, [&](const std::string& column_name) {
    const Column* column = find_column(frame, column_name);
    return column != nullptr && find_label(Categories(*column).names(), name);
  });
}

bool shows_whole_residues(Style style) { return style == Style::cartoon || style == Style::surface; }

// A ligand has to stand out from its protein, and any carbon from white paper. Grey polyhedra would look like shadows.
void recolor_elements(const Column& elements, bool is_ligand, bool has_polyhedra, PerType<Color>& colors) {
  constexpr std::pair<const char*, uint32_t> livelier[] = {
      {"Ti", 0x62b4f0}, {"V", 0xe8804a}, {"Sc", 0xb568c0}, {"Al", 0x7fa8dc}, {"Si", 0x4a6ee0}};
  const auto set = [&](const char* symbol, uint32_t hex) {
    if (std::ranges::count(elements.labels, symbol) > 0)
      colors.types.insert(colors.types.begin(), {symbol, linear_from_srgb(srgb_from_hex(hex))});
  };
  set("C", is_ligand ? 0x35d04a : 0x70747a);
  for (const auto& [symbol, hex] : livelier)
    if (has_polyhedra) set(symbol, hex);
}

void choose_colors(Style style, const std::vector<LayerPlan>& layers, const ParticleFrame& frame, const Mask& shown,
                   ParticleSettings& own) {
  if (own.color_by || own.color.all) return;
  const bool has_residues = find_column(frame, "resname") != nullptr;
  if (style == Style::arrows) {
    own.color_by = length_column_name(*own.arrows);
  } else if (shows_whole_residues(style) && has_several_chains(frame, shown) &&
             (style == Style::cartoon || !has_style(layers, Style::cartoon))) {
    own.color_by = "chain";
  } else if (style == Style::cartoon) {
    own.color_by = "structure";
  } else if (style == Style::surface && has_residues && !shown.empty()) {
    own.color.all = linear_from_srgb(srgb_from_hex(0xb4cce8));
  } else if (const Column* elements = element_column(frame);
             elements != nullptr && (own.opacity.all.value_or(1) == 1 || style != Style::space_filling)) {
    const bool is_ligand = has_residues && std::ranges::any_of(layers, shows_whole_residues, &LayerPlan::style);
    recolor_elements(*elements, is_ligand, has_style(layers, Style::polyhedra), own.color);
  }
}

}  // namespace

std::vector<LayerPlan> plan_layers(const ParticleSettings& settings, const ParticleFrame& frame) {
  std::vector<LayerPlan> layers;
  for (const auto& [style, selection] : settings.styles) layers.push_back({style, selection});
  const bool has_bonds = settings.bond_length || (frame.states_all_bonds && frame.bonds && !frame.bonds->empty());
  if (layers.empty() && (has_bonds || (settings.arrows && element_column(frame) != nullptr)))
    layers.push_back({Style::ball_and_stick});
  if (layers.size() == 1 && layers[0].style == Style::polyhedra)
    layers.push_back({.style = Style::ball_and_stick, .is_companion = true});
  if (layers.size() == 1 && shows_whole_residues(layers[0].style) && !layers[0].selection &&
      find_column(frame, "resname") != nullptr)
    layers.insert(layers.end(), {{Style::sticks, {}, true},
                                 {Style::spheres, selection_from("metal and within 3 of (protein or nucleic)"), true}});
  if (settings.arrows && !has_style(layers, Style::arrows)) layers.push_back({Style::arrows});
  if (!settings.arrows && has_style(layers, Style::arrows))
    throw BadValue("the style \"arrows\" needs a vector; name one with --arrows");
  if (layers.empty()) layers.push_back({Style::spheres});
  return layers;
}

bool is_figure(const ParticleSettings& settings, const ParticleFrame& frame) {
  return !settings.styles.empty() || plan_layers(settings, frame)[0].style != Style::spheres;
}

Mask atoms_of(const LayerPlan& layer, Chemistry& chemistry) {
  if (layer.selection) return select_particles({*layer.selection}, chemistry);
  if (layer.is_companion && layer.style == Style::sticks) return rare_ligands(chemistry);
  if (layer.style == Style::polyhedra) return usual_centers(chemistry);
  if (layer.style == Style::cartoon) return polymers_of(chemistry);
  return layer.style == Style::surface ? usual_surface_atoms(chemistry) : Mask();
}

std::vector<ParticleSettings> settings_of_layers(const std::vector<LayerPlan>& layers, const ParticleSettings& settings,
                                                 const ParticleFrame& frame, const std::vector<Mask>& shown) {
  std::vector<ParticleSettings> all(layers.size(), settings);
  std::vector<std::vector<std::string>> columns;
  for (size_t i = 0; i < layers.size(); i++) {
    const Style style = layers[i].style;
    ParticleSettings& own = all[i];
    const bool has_own_color =
        std::ranges::count(own.color.types, name_of(style), &std::pair<std::string, Color>::first) > 0;
    // A companion keeps the colours of its elements.
    const bool keeps_colors = layers[i].is_companion && style != Style::ball_and_stick;
    if (keeps_colors) own.color.all.reset(), own.opacity.all.reset();
    if (own.colored_style ? own.colored_style != style : has_own_color || keeps_colors) own.color_by.reset();
    if (!own.color_by && style != Style::arrows) own.colormap.reset(), own.color_range.reset();
    if (style == Style::cartoon || style == Style::arrows) own.radius.all.reset();
    narrow_to(style, layers, own.radius), narrow_to(style, layers, own.color), narrow_to(style, layers, own.opacity);
    if (is_figure(settings, frame)) choose_colors(style, layers, frame, shown[i], own);
    // An element's colour is not meant for a cartoon, which passes through carbons alone.
    const bool ignores_elements = layers.size() > 1 && (style == Style::cartoon || style == Style::arrows ||
                                                        (style == Style::surface && (own.color_by || own.color.all)));
    columns.push_back(type_columns(own, frame));
    if (ignores_elements)
      std::erase_if(own.color.types, [&](const auto& entry) {
        return has_label(frame, {"element", "type"}, entry.first);
      });
  }
  // A name that no layer knows stays, to be reported.
  for (size_t i = 0; i < layers.size(); i++)
    std::erase_if(all[i].color.types, [&](const auto& entry) {
      const auto knows_it = [&](const std::vector<std::string>& own) { return has_label(frame, own, entry.first); };
      return !knows_it(columns[i]) && std::ranges::any_of(columns, knows_it);
    });
  return all;
}

}  // namespace raykiln
