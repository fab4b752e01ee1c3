#pragma once

#include "core/transform.h"
#include "shared/record.h"

namespace raykiln {

// As the kernels take a transform.
inline void write_rows(const Transform& t, float4 (&rows)[3]) {
  for (int row = 0; row < 3; row++)
    rows[row] = {float(t.x[row]), float(t.y[row]), float(t.z[row]), float(t.origin[row])};
}

}  // namespace raykiln
