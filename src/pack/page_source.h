// Words that a device takes page by page, either all at the start or as its rays ask for them.
#pragma once

#include <array>

#include "shared/page_records.h"

namespace raykiln {

using Page = std::array<uint32_t, PAGE_WORDS>;

class PageSource {
 public:
  virtual ~PageSource() = default;

  virtual uint32_t page_count() const = 0;
  // Several threads may ask at once.
  virtual Page page(uint32_t number) const = 0;
};

}  // namespace raykiln
