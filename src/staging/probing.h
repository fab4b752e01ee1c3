// Probes: tiny renders with a fixed seed, so that a scene always gets the same answers.
#pragma once

#include <functional>

#include "scene/shot.h"
#include "staging/metering.h"

namespace raykiln {

// Renders a shot as it is.
using Probe = std::function<Image(const Shot&)>;

LightMeter probe_views(const std::vector<Shot>& views, const Probe& probe);

}  // namespace raykiln
