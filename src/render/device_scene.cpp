#include "render/device_scene.h"

#include <utility>

#include "core/stopwatch.h"
#include "render/grid/grid_builder.h"

namespace raykiln {

DeviceScene::DeviceScene(Device& device, const std::shared_ptr<PackedWorld>& world, double dispatch_seconds,
                         KeptBuffers* kept, uint64_t other_bytes)
    : device_(device),
      packer_(*world),
      view_{world->frame, world->features},
      placeholder_(device.allocate(sizeof(GuideCellRecord), "nothing")),
      solid_regions_(world->solid_regions),
      lamp_places_(world->lamp_places),
      id_names_(world->id_names),
      dispatch_seconds_(dispatch_seconds) {
  forget_learned();
  const auto upload = [&]<class Record>(std::vector<Record>& records, const std::string& name) {
    bytes_ += records.size() * sizeof(Record);
    const std::string purpose = "the scene's " + replace_all(name, "_", " ");
    cl::Buffer buffer = kept != nullptr ? kept->upload(device, records, purpose) : device.upload(records, purpose);
    if (world.use_count() == 1) records = std::vector<Record>();
    return buffer;
  };
  buffers_.frame = device.upload(std::vector{view_.frame}, "the scene's settings");
#define UPLOAD(Type, name) buffers_.name = upload(world->name, #name);
  WORLD_ARRAYS(UPLOAD)
#undef UPLOAD
  if (features().grid) fill_grid(device, world->grid, dispatch_seconds);
  paged_.emplace(device, *world, world.use_count() == 1 ? std::move(world->voxel_pool) : world->voxel_pool,
                 bytes_ + other_bytes, kept);
  bytes_ += paged_->bytes;
}

void DeviceScene::set_view(const Shot& shot, const DeviceEnvironment& environment) {
  view_ = packer_.pack(shot, *environment.packed);
  buffers_.environment_texels = environment.texels, buffers_.environment_cdf = environment.cdf;
  view_.features.grid_balls = has_grid_balls_;
  view_.features.streams = pager() != nullptr;
  lend_frame(view_.frame);
  device_.overwrite(buffers_.suns, view_.suns);
  forget_learned();
}

void DeviceScene::forget_learned() {
#define FORGET(Type, name) learned_.name = placeholder_;
  LEARNED_ARRAYS(FORGET)
#undef FORGET
  free_trails();
}

void DeviceScene::reserve_trails(size_t paths) {
  if (std::exchange(trail_paths_, paths) != paths)
    learned_.trails = device_.allocate(paths * TRAIL_LENGTH * sizeof(TrailRecord), "the paths that are learned from");
}

double DeviceScene::film_unit() const { return std::ldexp(view_.unit / view_.frame.film_scale, -FILM_FRACTION_BITS); }

void DeviceScene::fill_grid(Device& device, const GridPlan& plan, double dispatch_seconds) {
  const Stopwatch compiling;
  BuildQueue queue(device, dispatch_seconds);
  compile_seconds_ = compiling.seconds();
  const DeviceGrid grid =
      build_grid(queue, plan, {buffers_.balls, buffers_.grid_triangles, buffers_.sticks, view_.frame.stick_count});
  buffers_.grid_levels = grid.levels, buffers_.grid_cells = grid.cells;
  buffers_.grid_items = grid.items, buffers_.grid_clearances = grid.clearances;
  view_.features.grid_balls = has_grid_balls_ = grid.balls() != nullptr;
  if (has_grid_balls_) buffers_.grid_balls = grid.balls;
  bytes_ += grid.bytes;
  dispatches_ = queue.finish();
}

cl_uint DeviceScene::bind(cl::Kernel& kernel, cl_uint first) const {
#define ARGUMENT(Type, name) , buffers_.name
#define PAGED(Type, name) , paged_->name
#define LEARNED(Type, name) , learned_.name
  return set_arguments(
      kernel, first,
      buffers_.frame WORLD_ARRAYS(ARGUMENT) PAGED_ARRAYS(PAGED) ENVIRONMENT_ARRAYS(ARGUMENT) LEARNED_ARRAYS(LEARNED),
      learned_.trails, pager() != nullptr ? pager()->paging() : placeholder_);
#undef ARGUMENT
#undef PAGED
#undef LEARNED
}

}  // namespace raykiln
