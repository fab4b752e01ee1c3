// The libraries that a build may leave out. The sources that need one are left out with it, so calls into them stand
// under `if constexpr`.
#pragma once

namespace raykiln::built_with {

inline constexpr bool draco = RAYKILN_WITH_DRACO;
inline constexpr bool meshopt = RAYKILN_WITH_MESHOPT;
inline constexpr bool openexr = RAYKILN_WITH_OPENEXR;
inline constexpr bool webp = RAYKILN_WITH_WEBP;

}  // namespace raykiln::built_with
