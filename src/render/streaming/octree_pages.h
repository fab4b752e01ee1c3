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

  Page page(uint32_t number) const override {
    const size_t first = size_t(number) * OCTREE_PAGE_STRIDE;
    Page words{};
    std::copy_n(&pool_[first], std::min(words.size(), pool_.size() - first), words.begin());
    return words;
  }

 private:
  std::vector<uint32_t> pool_;
};

}  // namespace raykiln
