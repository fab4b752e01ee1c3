#pragma once

#include <algorithm>
#include <vector>

#include "core/integers.h"
#include "pack/page_source.h"

namespace raykiln {

class OctreePages final : public PageSource {
 public:
  explicit OctreePages(std::vector<uint32_t> pool) : pool_(std::move(pool)) {}

  uint32_t page_count() const override { return uint32_t(divide_up(pool_.size(), OCTREE_PAGE_STRIDE)); }

  void read(uint32_t page, std::span<uint32_t> words) const override {
    const size_t first = size_t(page) * OCTREE_PAGE_STRIDE;
    std::copy_n(&pool_[first], std::min(words.size(), pool_.size() - first), words.begin());
  }

 private:
  std::vector<uint32_t> pool_;
};

}  // namespace raykiln
