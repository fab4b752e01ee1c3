#include "render/streaming/paged_arrays.h"

#include <algorithm>

#include "core/threads.h"
#include "render/streaming/octree_pages.h"

namespace raykiln {
namespace {

uint64_t bytes_left(const DeviceInfo& device, std::optional<uint64_t> limit, uint64_t in_use) {
  if (limit && in_use > *limit)
    throw usage_error("--device-memory: ", format_bytes(*limit),
                      " is too little; the picture, the background and what else is never streamed take ",
                      format_bytes(in_use), ", and bricks need room beside them");
  const uint64_t total = std::min(limit.value_or(UINT64_MAX), device.memory_bytes);
  return total - std::min(in_use, total);
}

cl::Buffer upload_pages(const Device& device, const PageSource& pages) {
  constexpr uint32_t pages_at_once = 1 << 14;
  const uint32_t count = pages.page_count();
  cl::Buffer buffer = device.allocate_unset(std::max(count, 1u) * sizeof(Page), "the scene's bricks");
  std::vector<Page> part;
  for (uint32_t first = 0; first < count; first += pages_at_once) {
    part.resize(std::min(pages_at_once, count - first));
    parallel_for(part.size(), 512, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; i++) pages.read(uint32_t(first + i), part[i]);
    });
    device.overwrite(buffer, part, first);
  }
  return buffer;
}

}  // namespace

PagedArrays::PagedArrays(Device& device, const PackedWorld& world, std::vector<uint32_t> octree_words,
                         uint64_t other_bytes, KeptBuffers* kept) {
  const uint64_t left = bytes_left(device.info(), world.device_memory, other_bytes + world.film_bytes);
  // OpenCL does not tell what is free, so without a limit more is left to the driver and to other programs.
  const uint64_t room = left - left / (world.device_memory ? 16 : 4);
  const uint64_t bricks = world.brick_pages->page_count() * sizeof(Page),
                 octrees = std::span(octree_words).size_bytes();
  const uint64_t largest = std::min(device.info().max_allocation_bytes, uint64_t(UINT32_MAX) * sizeof(uint32_t));

  if (bricks + octrees <= room && std::max(bricks, octrees) <= largest) {
    const std::string purpose = "the scene's voxels";
    voxel_pool = kept != nullptr ? kept->upload(device, octree_words, purpose) : device.upload(octree_words, purpose);
    volume_pages = upload_pages(device, *world.brick_pages);
    bytes = bricks + octrees;
  } else {
    pager = std::make_unique<Pager>(device, world.brick_pages, std::make_shared<OctreePages>(std::move(octree_words)),
                                    room);
    voxel_pool = volume_pages = pager->pool();
    bytes = pager->bytes();
  }
  spare_bytes = left - std::min(left, bytes);
}

}  // namespace raykiln
