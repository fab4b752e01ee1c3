// Sorts traced photons into their slots. Atomics put each slot's photons on a list in any order, and sorting that short
// list by their numbers takes the order out again.
// clang-format off
#include "math/one_lane.cl"
// clang-format on
#include "caustics/cells.cl"
#include "shared/frame_records.h"

// Eight standard deviations above what thinning leaves.
#define MOST_IN_A_SLOT (2 * PHOTONS_PER_SLOT)

// `links` comes with each photon's slot, and leaves with one more than the next photon of that slot, or 0.
__kernel void list_photons(uint first, uint count, __constant FrameRecord* frame, const __global uint* counts,
                           __global uint* links, __global uint* heads) {
  if (get_global_id(0) >= count) return;
  const uint photon = first + get_global_id(0), slot = links[photon];
  if (slot == NO_INDEX) return;
  const uint number = photon + frame->caustics.first_epoch * frame->caustics.photon_count;
  if (mul_hi(hash(hash(number) + frame->seed), counts[slot]) < PHOTONS_PER_SLOT)
    links[photon] = atomic_xchg(heads + slot, photon + 1);
}

INLINE bool is_same_cell(PhotonCell a, PhotonCell b) {
  return a.level == b.level && a.cell.x == b.cell.x && a.cell.y == b.cell.y && a.cell.z == b.cell.z;
}

// For every gather that looks into this cell.
INLINE void mark_cell(__constant CausticsRecord* caustics, uint epoch, PhotonCell cell, __global uint* marks) {
  for (uint corner = 0; corner < 8; corner++) {
    const Mark mark = mark_of(caustics, epoch, step_to_corner(cell, corner, -1));
    atomic_or(marks + mark.word, mark.bit);
  }
}

// One slot to a work-item. It leaves `counts` and `heads` empty for the next photons.
__kernel void sort_photons(uint first, uint count, __constant FrameRecord* frame, __global uint* counts,
                           const __global uint* links, __global uint* heads, const __global PhotonRecord* traced,
                           __global PhotonRecord* sorted, __global uint* sorted_count, __global uint* slots,
                           __global uint* marks) {
  if (get_global_id(0) >= count) return;
  const uint slot = first + get_global_id(0), arrived = counts[slot];
  slots[slot] = 0;
  if (arrived == 0) return;
  uint kept[MOST_IN_A_SLOT], size = 0;
  for (uint next = heads[slot]; next != 0 && size < MOST_IN_A_SLOT; next = links[next - 1]) {
    uint place = size++;
    for (; place > 0 && kept[place - 1] < next - 1; place--) kept[place] = kept[place - 1];
    kept[place] = next - 1;
  }
  counts[slot] = heads[slot] = 0;

  __constant CausticsRecord* caustics = &frame->caustics;
  const uint start = atomic_add(sorted_count, size), epoch = caustics->first_epoch + slot / caustics->slot_count;
  const float gain = (float)arrived / size;
  PhotonCell last = {.level = NO_INDEX};
  for (uint i = 0; i < size; i++) {
    PhotonRecord photon = traced[kept[i]];
    photon.flux.x *= gain, photon.flux.y *= gain, photon.flux.z *= gain;
    sorted[start + i] = photon;
    const PhotonCell cell = cell_of_photon(caustics, epoch, broadcast(photon.position), photon.arrival);
    if (!is_same_cell(cell, last)) mark_cell(caustics, epoch, last = cell, marks);
  }
  slots[slot] = start << SLOT_COUNT_BITS | size;
}
