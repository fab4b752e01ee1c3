#include "render/device_scene.h"

#include "core/stopwatch.h"
#include "render/grid/grid_builder.h"

namespace raykiln {

DeviceScene::DeviceScene(Device& device, PackedScene packed, double dispatch_seconds)
    : frame_(packed.frame), features_(packed.features) {
  const auto upload = [&]<class Record>(const std::vector<Record> records, const std::string& name) {
    bytes_ += records.size() * sizeof(Record);
    return device.upload(records, "the scene's " + replace_all(name, "_", " "));
  };
  buffers_.frame = upload(std::vector{frame_}, "settings");
#define UPLOAD(Type, name) buffers_.name = upload(std::move(packed.name), #name);
  SCENE_ARRAYS(UPLOAD)
#undef UPLOAD
  if (features_.grid) fill_grid(device, packed.grid, dispatch_seconds);
}

void DeviceScene::fill_grid(Device& device, const GridPlan& plan, double dispatch_seconds) {
  const Stopwatch compiling;
  BuildQueue queue(device, dispatch_seconds);
  compile_seconds_ = compiling.seconds();
  const DeviceGrid grid = build_grid(queue, plan, buffers_.balls, buffers_.grid_triangles);
  buffers_.grid_levels = grid.levels, buffers_.grid_cells = grid.cells;
  buffers_.grid_items = grid.items, buffers_.grid_clearances = grid.clearances;
  features_.grid_balls = grid.balls() != nullptr;
  if (features_.grid_balls) buffers_.grid_balls = grid.balls;
  bytes_ += grid.bytes;
  dispatches_ = queue.finish();
}

cl_uint DeviceScene::bind(cl::Kernel& kernel) const {
#define ARGUMENT(Type, name) , buffers_.name
  return set_arguments(kernel, 0, buffers_.frame SCENE_ARRAYS(ARGUMENT));
#undef ARGUMENT
}

}  // namespace raykiln
