#include "film/fusing_host.h"

namespace raykiln::test {

// Flattened, so that the linker cannot swap in the other files' copies of what it calls.
[[gnu::flatten]] Vec3 round_trip_error_on_fusing_host(const Transform& transform, const Vec3& point) {
  return round_trip_error(transform, point);
}

}  // namespace raykiln::test
