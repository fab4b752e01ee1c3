// Mitsuba's <transform>.
#pragma once

#include "core/transform.h"
#include "formats/mitsuba/element.h"

namespace raykiln::mitsuba {

// The identity where the plug-in lacks that parameter. Of an animation, its first key.
Transform transform_of(const Element& plugin, std::string_view parameter = "to_world");

// The plug-in's to_world with axes of unit length at right angles, z and the handedness kept. Throws if it is flat.
Transform pose_of(const Element& plugin);

// Turns z onto a unit vector, and x and y as Mitsuba does (Duff et al. 2017).
Transform frame_about(Vec3 z);

// Whether it leaves a volume, and numbers that can be worked with.
bool is_usable(const Transform& transform);

}  // namespace raykiln::mitsuba
