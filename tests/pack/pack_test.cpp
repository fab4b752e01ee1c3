#include "pack/pack.h"

#include "support/catch.h"

using namespace raykiln;

TEST_CASE("glass meshes of unlike size keep their vertex colours beside another substance") {
  Scene scene;
  scene.materials = {{.type = MaterialType::glass}, {.type = MaterialType::glass, .ior = 1.33}};
  scene.meshes = {{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                   .colors = std::vector<std::array<float, 4>>(4, {1, 0, 0, 1}),
                   .triangles = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}}};
  scene.instances = {{0, {}}, {0, translation({3, 0, 0}) * scaling(Vec3::all(8))}};
  scene.spheres = {{{-3, 0, 0}, 1, 1}};
  const PackedWorld packed = pack_scene(std::move(scene), {});
  REQUIRE(packed.parts.size() == 2);
  CHECK(packed.parts[0].material != packed.parts[1].material);
  for (const PartRecord& part : packed.parts) CHECK((part.flags & PART_HAS_COLORS) != 0);
}

TEST_CASE("room is left on the device for every channel of a film that splats") {
  Settings settings;
  settings.width = settings.height = 10;
  settings.may_splat = true;
  CHECK(pack_scene({}, settings).film_bytes == sizeof(uint64_t) * 12 * 100);
}
