#include "film/identity.h"

#include "film/fusing_host.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("a scene's identity is the same where the processor can fuse multiply-adds") {
#ifdef __x86_64__
  SKIP_UNLESS(__builtin_cpu_supports("fma"), "this processor cannot");
#endif
  Scene plain{.cameras = {Camera{}}, .materials = {Material{}}}, fusing = plain;
  for (int i = 1; i < 20; i++) {
    const Transform transform = rotation(normalize(Vec3{1, 2, 3}), i) * translation({0.1, 0.2, 0.3 * i});
    plain.spheres.push_back({round_trip_error(transform, {0.7, 0.1, 0.3})});
    fusing.spheres.push_back({round_trip_error_on_fusing_host(transform, {0.7, 0.1, 0.3})});
  }
  CHECK(describe_difference(identify(shot_of(plain, {})), identify(shot_of(fusing, {}))).empty());
}
