// Reading what may be streamed. A lane that lacks a page asks the host for it and stalls: it goes on with any values,
// and whoever gave it the work throws that away and tries again later. So no result depends on what was there.
#include "math/lanes.cl"
#include "shared/page_records.h"

typedef struct {
  __global PagingRecord* record;
  Uint* stalls;  // not 0 in the lanes that have lacked a page
} Paging;

INLINE Mask has_stalled(Paging paging) { return STREAMS ? *paging.stalls != 0u : NO_LANES; }

INLINE void ask_for_page(__global PagingRecord* paging, uint page) {
  __global uint* words = (__global uint*)paging;
  if (atomic_cmpxchg(words + PAGE_TABLE + page, 0, PAGE_IS_ASKED_FOR) != 0) return;
  const uint place = atomic_inc(&paging->request_count);
  if (place < paging->most_requests)
    words[paging->requests + place] = page;
  else
    atomic_xchg(words + PAGE_TABLE + page, 0);
}

// 0 if the page is absent.
INLINE uint slot_of_page(__global PagingRecord* paging, uint page) {
  __global uint* words = (__global uint*)paging;
  const uint slot = words[PAGE_TABLE + page];
  if (slot == 0) ask_for_page(paging, page);
  if (slot == 0 || slot == PAGE_IS_ASKED_FOR) return 0;
  // Looking first spares the other cores' caches.
  if (words[paging->stamps + slot] != paging->round) words[paging->stamps + slot] = paging->round;
  return slot;
}

INLINE Uint slots_of_pages(Paging paging, Uint pages, Mask lanes) {
  Uint slots = 0;
  FOR_EACH_LANE(lane, lanes) set_uint(&slots, lane, slot_of_page(paging.record, uint_at(pages, lane)));
  *paging.stalls |= count_if(lanes & (slots == 0u));
  return slots;
}

// The rest is for kernels that do each item in one go, and are dispatched again until no item has stalled.

INLINE __global uint* mark_of_item(Paging paging, uint item) {
  return (__global uint*)paging.record + paging.record->marks + item % paging.record->mark_count;
}

INLINE Mask unfinished_items(Paging paging, Uint items, Mask lanes) {
  if (!STREAMS) return lanes;
  Uint marks = 0;
  FOR_EACH_LANE(lane, lanes) set_uint(&marks, lane, *mark_of_item(paging, uint_at(items, lane)));
  return lanes & (marks != paging.record->task);
}

// Returns the lanes whose results count.
INLINE Mask finish_items(Paging paging, Uint items, Mask lanes) {
  if (!STREAMS) return lanes;
  if (any_lane(lanes & has_stalled(paging))) atomic_inc(&paging.record->unfinished);
  lanes &= !has_stalled(paging);
  FOR_EACH_LANE(lane, lanes) * mark_of_item(paging, uint_at(items, lane)) = paging.record->task;
  if (any_lane(lanes)) atomic_inc(&paging.record->advances);
  return lanes;
}
