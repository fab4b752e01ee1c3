// Which particles are shown.
#pragma once

#include "core/error.h"
#include "scene/particle_settings.h"
#include "staging/molecules/chemistry.h"
#include "staging/particles/columns.h"

namespace raykiln {

// Throws BadValue for a label that a comparison asks for and the frame lacks, and warns of one that it leaves out.
void check_labels(const std::vector<Selection>& selections, const ParticleFrame& frame, const MessageSink& warn);

// The particles that pass every selection. Throws BadValue.
Mask select_particles(const std::vector<Selection>& selections, Chemistry& chemistry);

bool mentions(const Selection& selection, std::string_view column);

}  // namespace raykiln
