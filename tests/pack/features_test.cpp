#include "pack/features.h"

#include "support/catch.h"

using namespace raykiln;

TEST_CASE("a model's program does not depend on its background, ground or lamps") {
  CHECK(coarsened({.meshes = true}) ==
        coarsened({.quads = true, .meshes = true, .light_tree = true, .environment_map = true}));
  CHECK(coarsened({.voxels = true}) == coarsened({.voxels = true, .samples_environment = true}));
}

TEST_CASE("a model gets a whole group of features or none of it") {
  CHECK(coarsened({.meshes = true, .glass = true}) == coarsened({.meshes = true, .clearcoat = true}));
  CHECK(coarsened({.meshes = true, .point_lights = true}) == coarsened({.meshes = true, .suns = true}));
  CHECK(!coarsened({.meshes = true, .glass = true}).suns);
  CHECK(!coarsened({.meshes = true, .suns = true}).transmission);
}

TEST_CASE("a scene without models compiles only what it uses") {
  const Features spheres{.glass = true, .suns = true};
  CHECK(coarsened(spheres) == spheres);
}
