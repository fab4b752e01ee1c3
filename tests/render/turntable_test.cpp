#include "formats/sequence_support.h"
#include "render/render.h"
#include "support/catch.h"
#include "support/device.h"
#include "support/images.h"

namespace raykiln::test {

TEST_CASE("a turntable builds its world once and each view is as it is alone") {
  const auto turntable = [] {
    return Sequence(source_path("scenes/room.json"), with_flags("turntable 3 size 16x12 spp 2"));
  };
  const auto picture = [](DevicePool& devices, const Shot& shot) {
    RenderStats stats;
    return render_probe(devices, shot, stats).values;
  };
  const auto new_pool = [] { return DevicePool({test_device().info()}, 0.05, [](const std::string&) {}); };

  Sequence sequence = turntable();
  DevicePool devices = new_pool();
  const Shot first = sequence.load(0);
  const auto first_picture = picture(devices, first);
  // Were the world packed again, this would show.
  for (Material& material : first.world->scene.materials) material.emission = {};
  for (const uint32_t frame : {1, 2}) {
    const Shot shot = sequence.load(frame);
    CHECK(shot.world == first.world);
    DevicePool own_devices = new_pool();
    const auto alone = picture(own_devices, turntable().load(frame));
    CHECK((picture(devices, shot) == alone && alone != first_picture));
  }
}

}  // namespace raykiln::test
