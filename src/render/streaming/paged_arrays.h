// A world's bricks and octrees on a device: whole if they fit, and otherwise streamed.
#pragma once

#include "pack/packed_world.h"
#include "render/kept_buffers.h"
#include "render/streaming/pager.h"

namespace raykiln {

struct PagedArrays {
  // `other_bytes` are those of the rest of the scene. The film's are added to them.
  PagedArrays(Device& device, const PackedWorld& world, std::vector<uint32_t> octree_words, uint64_t other_bytes,
              KeptBuffers* kept);

  cl::Buffer voxel_pool, volume_pages;
  std::unique_ptr<Pager> pager;  // unless they are whole
  uint64_t bytes = 0;
  uint64_t spare_bytes = 0;  // that the limit on the device's memory leaves for paths and photons
};

}  // namespace raykiln
