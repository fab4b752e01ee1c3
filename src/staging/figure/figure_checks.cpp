#include "staging/figure/figure_checks.h"

#include "formats/options/particle_options.h"
#include "formats/options/values.h"
#include "staging/figure/derived_columns.h"
#include "staging/particles/selection.h"
#include "staging/particles/types.h"

namespace raykiln {
namespace {

void warn_of_idle_colors(const ParticleSettings& settings, const ParticleFrame& frame, const MessageSink& warn) {
  const Column* chosen = settings.color_by ? find_column(frame, *settings.color_by) : nullptr;
  if (settings.colormap || settings.color_range) {
    if (!settings.color_by && !settings.arrows) warn("a colour map or range has no effect without --color-by");
    if (chosen != nullptr && !chosen->is_numeric())
      warn(concat("a colour map or range has no effect on \"", chosen->name, "\", which holds labels"));
  }
  if (settings.color_by && settings.color.all && !settings.colored_style)
    warn("one colour for all particles has no effect with --color-by");
}

std::string why_empty(const LayerPlan& layer, const ParticleFrame& frame) {
  if (layer.style == Style::cartoon && find_column(frame, "resname") == nullptr)
    return "the file names no residues; give one that does with --topology";
  if (layer.selection) return "its selection leaves no atom";
  if (layer.style == Style::cartoon) return "no protein or nucleic acid is shown";
  return layer.style == Style::polyhedra
             ? "no cation has four bonds; name the centres, as in polyhedra:element=Ti, or give --bond-length"
             : "no atom is selected";
}

bool draws_something(const LayerPlan& layer, const Mask& shown, Chemistry& chemistry) {
  if (layer.style == Style::cartoon) {
    const auto is_drawn = [&](const Residue& residue) {
      return residue.follows && is_shown(shown, residue.parts[Residue::trace]);
    };
    return std::ranges::any_of(chemistry.residues().list, is_drawn);
  }
  return !shows_nothing(shown);
}

}  // namespace

void check_figure_settings(const ParticleSettings& settings, const std::vector<LayerPlan>& layers,
                           const ParticleFrame& frame, const MessageSink& warn) {
  if (frame.positions.empty()) warn("there is no particle to fit the view and the style to; give --fit-frame");
  warn_of_idle_colors(settings, frame, warn);
  const auto check_in_use = [&](std::string_view option, std::string_view style) {
    if (std::ranges::none_of(layers, [&](const LayerPlan& layer) { return name_of(layer.style) == style; }))
      warn(concat(option, " has no effect for \"", style, "\", since nothing is drawn in that style"));
  };
  for (const auto& entry : settings.opacity.types) check_in_use("--opacity", entry.first);
  if (settings.colored_style) check_in_use("--color-by", name_of(*settings.colored_style));
  if (settings.arrow_scale) check_in_use("--arrow-scale", "arrows");
  if (settings.center) {
    check_labels({*settings.center}, frame, warn);
    Chemistry chemistry(frame, settings.bond_length);
    const bool is_derived = mentions_derived_column(*settings.center);
    if (!is_derived && std::ranges::count(select_particles({*settings.center}, chemistry), 1) == 0)
      throw BadValue("--center: its selection leaves no atom");
  }
  if (settings.box.value_or(false) && !frame.cell) warn("it has no simulation cell for --box to outline");
  if (lattice_of(frame)) return;
  if (settings.replicate) throw BadValue("it has no cell for --replicate to repeat");
  if (settings.wrap.value_or(Wrapping::off) != Wrapping::off || settings.unwrap.value_or(false) ||
      settings.fill_cell.value_or(false))
    warn("it has no cell, so --wrap, --unwrap and --fill-cell do nothing");
}

void check_layers(const std::vector<LayerPlan>& layers, const Mask& selected, const std::vector<Mask>& shown,
                  Chemistry& chemistry, const MessageSink& warn) {
  if (shows_nothing(selected))
    throw BadValue(
        "the selection leaves no particle to fit the view to; \"raykiln info\" shows the columns' ranges, and in a "
        "trajectory --fit-frame chooses another frame");
  std::vector<std::string> complaints;
  size_t asked_for = 0;
  for (size_t i = 0; i < layers.size() && !chemistry.frame().positions.empty(); i++) {
    if (layers[i].is_companion) continue;
    asked_for++;
    const Style style = layers[i].style;
    if (!draws_something(layers[i], shown[i], chemistry))
      complaints.push_back(
          concat("the style \"", name_of(style), "\" draws nothing, since ", why_empty(layers[i], chemistry.frame())));
    else if ((style == Style::sticks || style == Style::ball_and_stick) && chemistry.links().empty() &&
             chemistry.frame().positions.size() > 1)
      warn(element_column(chemistry.frame()) == nullptr
               ? "there are no bonds, since the particles have no elements; give --element, --topology or --bond-length"
               : "no atoms are near enough to be bonded; give --topology or --bond-length");
  }
  if (asked_for > 0 && complaints.size() == asked_for) throw BadValue(complaints[0]);
  for (const std::string& complaint : complaints) warn(complaint);
}

}  // namespace raykiln
