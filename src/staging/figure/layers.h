// Which styles a figure has, and the radii and colours of each.
#pragma once

#include "scene/particle_settings.h"
#include "staging/molecules/chemistry.h"
#include "staging/particles/columns.h"

namespace raykiln {

struct LayerPlan {
  Style style;
  std::optional<Selection> selection;
  bool is_companion = false;  // it was not asked for, but the one style that was would be incomplete without it
};

// Those that are asked for, or else what suits the file.
std::vector<LayerPlan> plan_layers(const ParticleSettings& settings, const ParticleFrame& frame);

// Whether it is anything but the spheres that a file has by default.
bool is_figure(const ParticleSettings& settings, const ParticleFrame& frame);

// The atoms that a layer draws, or the centres of its polyhedra. Empty for all.
Mask atoms_of(const LayerPlan& layer, Chemistry& chemistry);

// The settings as each layer sees them: with its own defaults, and without what names another's style or labels.
std::vector<ParticleSettings> settings_of_layers(const std::vector<LayerPlan>& layers, const ParticleSettings& settings,
                                                 const ParticleFrame& frame, const std::vector<Mask>& shown);

}  // namespace raykiln
