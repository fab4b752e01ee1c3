// Words that a device takes page by page, either all at the start or as its rays ask for them.
#pragma once

#include <array>
#include <span>

#include "shared/page_records.h"

namespace raykiln {

using Page = std::array<uint32_t, PAGE_WORDS>;

class PageSource {
 public:
  virtual ~PageSource() = default;

  virtual uint32_t page_count() const = 0;
  // Several threads may ask at once.
  virtual void read(uint32_t page, std::span<uint32_t> words) const = 0;
};

}  // namespace raykiln
