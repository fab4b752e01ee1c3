// The samples of all bricks, as kernels/shared/volume_records.h has them.
#pragma once

#include <optional>

#include "core/os/scratch_file.h"
#include "pack/page_source.h"
#include "scene/volume_grid.h"

namespace raykiln {

struct EncodedBrick {
  float low, high;  // negative values count as 0
  Page page;        // unless the two are the same
};

EncodedBrick encode_brick(const VolumeGrid& grid, Cell first, uint32_t channel);

// Only the first pages stay in memory. The others go to a file, where each takes one read: in its grid's own file, a
// brick is 81 rows that lie far apart.
class BrickPages final : public PageSource {
 public:
  explicit BrickPages(size_t most_kept_bytes) : most_kept_(most_kept_bytes / sizeof(Page)) {}

  // For up to so many more.
  void reserve(size_t pages);
  void add(std::span<const Page> pages);

  uint32_t page_count() const override { return count_; }
  void read(uint32_t page, std::span<uint32_t> words) const override;

 private:
  size_t most_kept_;
  uint32_t count_ = 0;
  std::vector<Page> kept_;
  std::optional<ScratchFile> others_;
};

}  // namespace raykiln
