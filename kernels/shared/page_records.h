// Pages are the unit in which the bricks of volumes and the octrees of voxels are streamed to a device that cannot hold
// them all. Both kinds share one pool of slots.
#pragma once

#include "shared/path_fields.h"

BEGIN_RECORDS

enum PageFormat {
  PAGE_WORDS = 184,         // which hold the samples of a brick
  OCTREE_PAGE_STRIDE = 180  // an octree's pages overlap, so that no node is cut in two
};

// The page table has each page's slot, or else 0 or this. The first slot stays zero, and stands in for what is absent.
#define PAGE_IS_ASKED_FOR NO_INDEX

// The start of a buffer of words, in which the page table follows.
RECORD(PagingRecord) {
  // What a dispatch counts.
  uint request_count;
  uint unfinished;          // work-items that have to run again
  uint attempts, advances;  // steps of paths or whole items: those that were tried, and those that had their pages

  uint round;  // counts the dispatches
  uint task;   // counts the ranges of items, each of which is dispatched until it is finished
  uint first_octree_page;
  uint most_requests;

  // The places of further arrays in the buffer.
  uint stamps;    // for each slot, the last round that read it
  uint requests;  // pages
  uint marks;     // for each item, the last task that finished it
  uint mark_count;
};
RECORD_SIZE(PagingRecord, 48);

#define HAS_ANY_FEATURE(feature) 1

enum PagingLayout { PAGE_TABLE = 12 };

// Room for a lane of the streamed schedule. Catchers and splats each add to a pixel's sums.
#define SUSPENDED_WORDS(has_catchers, has_splats) \
  (4 * PATH_ROWS_WITH(HAS_ANY_FEATURE) + 28 + ((has_catchers) ? 16 : 0) + ((has_splats) ? 20 : 0))

END_RECORDS
