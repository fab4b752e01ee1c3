// Moves pages that the host has sent into their slots, a quarter of one to a work-item.
#include "shared/page_records.h"

// A delivery is a page's words, and then a row with its number, its slot, and the page that had that slot, or NO_INDEX.
__kernel void place_pages(const __global uint4* deliveries, uint count, __global uint4* pool,
                          __global PagingRecord* paging) {
  const uint rows = PAGE_WORDS / 4, index = get_global_id(0) / 4, part = get_global_id(0) % 4;
  if (index >= count) return;
  const __global uint4* delivery = deliveries + index * (rows + 1);
  const uint page = delivery[rows].x, slot = delivery[rows].y, evicted = delivery[rows].z;
  for (uint row = part; row < rows; row += 4) pool[(size_t)slot * rows + row] = delivery[row];
  if (part != 0) return;
  __global uint* words = (__global uint*)paging;
  if (evicted != NO_INDEX) words[PAGE_TABLE + evicted] = 0;
  words[PAGE_TABLE + page] = slot;
  words[paging->stamps + slot] = paging->round;
}
