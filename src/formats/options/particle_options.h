// The particle options, which are flags, keys of the render block and keys of a particles object.
#pragma once

#include "formats/options/setting_table.h"

namespace raykiln {

std::span<const SettingDefinition> particle_definitions();

// As --style spells it.
std::string_view name_of(Style style);

// `base`, except where `changes` says otherwise. Radii and colours of single types add to those of `base`.
ParticleSettings overridden(ParticleSettings base, const ParticleSettings& changes);

}  // namespace raykiln
