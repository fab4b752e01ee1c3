// The samples of all bricks, as kernels/shared/volume_records.h has them.
#pragma once

#include <algorithm>
#include <bit>
#include <deque>

#include "pack/page_source.h"
#include "scene/volume_grid.h"

namespace raykiln {

// One channel of a brick.
struct BrickPlace {
  const VolumeGrid* grid;
  Cell first;
  uint32_t channel;
};

struct EncodedBrick {
  float low, high;  // negative values count as 0
  Page page;        // unless the two are the same
};

EncodedBrick encode_brick(const BrickPlace& place);

// It keeps only so many pages, and makes the others from their grids again whenever they are asked for.
class BrickPages final : public PageSource {
 public:
  explicit BrickPages(size_t most_kept_bytes = size_t(512) << 20) : most_kept_(most_kept_bytes / sizeof(Page)) {}

  void hold(SharedGrid grid) { grids_.push_back(std::move(grid)); }
  void reserve(size_t more) { kept_.reserve(std::min(most_kept_, std::bit_ceil(kept_.size() + more))); }
  // Of a grid that is held. Returns the page's number.
  uint32_t add(const BrickPlace& place, const Page& page);

  uint32_t page_count() const override { return uint32_t(kept_.size() + others_.size()); }
  Page page(uint32_t number) const override;

 private:
  size_t most_kept_;
  std::vector<SharedGrid> grids_;
  std::vector<Page> kept_;
  std::deque<BrickPlace> others_;
};

}  // namespace raykiln
