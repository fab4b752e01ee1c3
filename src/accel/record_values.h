// The host's vectors and transforms as the kernels' records hold them.
#pragma once

#include "core/transform.h"
#include "shared/record.h"

namespace raykiln {

constexpr uint32_t flag_if(bool condition, uint32_t flag) { return condition ? flag : 0; }

inline Triple to_triple(Vec3 v) { return {float(v.x), float(v.y), float(v.z)}; }
inline Vec3 to_vector(Triple t) { return {t.x, t.y, t.z}; }

inline void write_rows(const Transform& t, float4 (&rows)[3]) {
  for (int row = 0; row < 3; row++)
    rows[row] = {float(t.x[row]), float(t.y[row]), float(t.z[row]), float(t.origin[row])};
}

}  // namespace raykiln
