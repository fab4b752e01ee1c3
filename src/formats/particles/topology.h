// What a trajectory does not say of its atoms: their names and bonds from another file, and the elements of its types.
#pragma once

#include "formats/file_format.h"
#include "scene/particle_settings.h"

namespace raykiln {

// A file of bare positions that is given no topology takes one of its own name and size from its folder, if there is
// one.
std::unique_ptr<Trajectory> open_particles(const std::filesystem::path& path, const FileFormat* format,
                                           const ParticleNaming& naming, const ReadContext& context);

}  // namespace raykiln
