// The host's side of shared/shape_kinds.h.
#pragma once

#include <string_view>

#include "core/error.h"
#include "shared/frame_records.h"
#include "shared/shape_kinds.h"

namespace raykiln {

inline void check_primitive_count(uint64_t count, uint32_t most, std::string_view plural) {
  if (count >= most) throw input_error("the scene stores ", count, " ", plural, "; the limit is ", most - 1);
}

// The scene's `balls` are its ordinary spheres, its particles, and then the spheres round its sticks.
inline uint32_t primitive_of_ball(const FrameRecord& frame, uint32_t ball) {
  const uint32_t sphere = ball + frame.huge_sphere_count;
  if (sphere < frame.sphere_count) return PRIMITIVE(SPHERE, sphere);
  const uint32_t particle = sphere - frame.sphere_count;
  return particle < frame.particle_count ? PRIMITIVE(PARTICLE, particle)
                                         : PRIMITIVE(STICK, particle - frame.particle_count);
}

inline uint32_t ball_of_particle(const FrameRecord& frame, uint32_t primitive) {
  return frame.sphere_count - frame.huge_sphere_count + INDEX_OF(PARTICLE, primitive);
}

}  // namespace raykiln
