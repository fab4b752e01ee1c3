// What is said of settings that do not suit a file. Each throws BadValue for what would leave an empty picture.
#pragma once

#include "core/error.h"
#include "staging/figure/layers.h"

namespace raykiln {

void check_figure_settings(const ParticleSettings& settings, const std::vector<LayerPlan>& layers,
                           const ParticleFrame& frame, const MessageSink& warn);

// `shown` has a mask for each layer.
void check_layers(const std::vector<LayerPlan>& layers, const Mask& selected, const std::vector<Mask>& shown,
                  Chemistry& chemistry, const MessageSink& warn);

}  // namespace raykiln
