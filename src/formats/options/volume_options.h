#pragma once

#include "formats/options/setting_table.h"

namespace raykiln {

// The options that only grids have. They share those of particles too.
std::span<const SettingDefinition> volume_definitions();

// What `changes` gives replaces what `base` has, except that densities multiply.
VolumeSettings overridden(VolumeSettings base, const VolumeSettings& changes);

}  // namespace raykiln
