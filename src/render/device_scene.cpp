#include "render/device_scene.h"

#include <utility>

#include "core/stopwatch.h"
#include "core/threads.h"
#include "render/grid/grid_builder.h"
#include "render/streaming/octree_pages.h"

namespace raykiln {
namespace {

// OpenCL does not tell what is free, so by default an eighth is left to the driver and to other programs.
uint64_t bytes_left(const DeviceInfo& device, const PackedWorld& world, uint64_t in_use) {
  const uint64_t limit = std::min(world.device_memory.value_or(UINT64_MAX), device.memory_bytes / 8 * 7);
  if (in_use > world.device_memory.value_or(UINT64_MAX))
    throw usage_error("--device-memory: ", format_bytes(*world.device_memory), " is less than the ",
                      format_bytes(in_use),
                      " that the picture and the parts of the scene that are never streamed need");
  return limit - std::min(in_use, limit);
}

}  // namespace

DeviceScene::DeviceScene(Device& device, const std::shared_ptr<PackedWorld>& world, double dispatch_seconds,
                         KeptBuffers* kept, uint64_t other_bytes)
    : device_(device),
      packer_(*world),
      view_{world->frame, world->features},
      placeholder_(device.allocate(sizeof(GuideCellRecord), "nothing")),
      solid_regions_(world->solid_regions),
      lamp_places_(world->lamp_places),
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

  other_bytes += world->pixels * 4 * sizeof(uint64_t);
  const uint64_t left = bytes_left(device.info(), *world, bytes_ + other_bytes), for_pages = left / 16 * 15;
  const uint64_t bricks = world->brick_pages->page_count() * sizeof(Page),
                 octrees = std::span(world->voxel_pool).size_bytes();
  const uint64_t largest = std::min(device.info().max_allocation_bytes, uint64_t(UINT32_MAX) * sizeof(uint32_t));
  const uint64_t before = bytes_;
  if (bricks + octrees <= for_pages && std::max(bricks, octrees) <= largest) {
    buffers_.voxel_pool = upload(world->voxel_pool, "voxels");
    buffers_.volume_pages = upload_pages(*world->brick_pages);
    bytes_ += bricks;
  } else {
    auto pages =
        std::make_shared<OctreePages>(world.use_count() == 1 ? std::move(world->voxel_pool) : world->voxel_pool);
    pager_ = std::make_unique<Pager>(device, world->brick_pages, std::move(pages), for_pages);
    buffers_.voxel_pool = buffers_.volume_pages = pager_->pool();
    bytes_ += pager_->bytes();
  }
  spare_bytes_ = left - std::min(left, bytes_ - before);
}

cl::Buffer DeviceScene::upload_pages(const PageSource& pages) const {
  constexpr uint32_t pages_at_once = 1 << 14;
  const uint32_t count = pages.page_count();
  cl::Buffer buffer = device_.allocate_unset(std::max(count, 1u) * sizeof(Page), "the scene's bricks");
  std::vector<Page> part;
  for (uint32_t first = 0; first < count; first += pages_at_once) {
    part.resize(std::min(pages_at_once, count - first));
    parallel_for(part.size(), 512, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; i++) pages.read(uint32_t(first + i), part[i]);
    });
    device_.overwrite(buffer, part, first);
  }
  return buffer;
}

void DeviceScene::set_view(const Shot& shot, const DeviceEnvironment& environment) {
  view_ = packer_.pack(shot, *environment.packed);
  buffers_.environment_texels = environment.texels, buffers_.environment_cdf = environment.cdf;
  view_.features.grid_balls = has_grid_balls_;
  view_.features.streams = pager_ != nullptr;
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
  const DeviceGrid grid = build_grid(queue, plan, buffers_.balls, buffers_.grid_triangles);
  buffers_.grid_levels = grid.levels, buffers_.grid_cells = grid.cells;
  buffers_.grid_items = grid.items, buffers_.grid_clearances = grid.clearances;
  view_.features.grid_balls = has_grid_balls_ = grid.balls() != nullptr;
  if (has_grid_balls_) buffers_.grid_balls = grid.balls;
  bytes_ += grid.bytes;
  dispatches_ = queue.finish();
}

cl_uint DeviceScene::bind(cl::Kernel& kernel, cl_uint first) const {
#define ARGUMENT(Type, name) , buffers_.name
#define LEARNED(Type, name) , learned_.name
  return set_arguments(
      kernel, first,
      buffers_.frame WORLD_ARRAYS(ARGUMENT) PAGED_ARRAYS(ARGUMENT) ENVIRONMENT_ARRAYS(ARGUMENT) LEARNED_ARRAYS(LEARNED),
      learned_.trails, pager_ ? pager_->paging() : placeholder_);
#undef ARGUMENT
#undef LEARNED
}

}  // namespace raykiln
