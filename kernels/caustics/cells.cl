// The index of an epoch's photons. The radius of a gather grows with the distance from the camera, by levels half an
// octave apart. Each level has a grid whose cells are two radii wide, so a gather looks into eight of them.
#include "math/cells.cl"
#include "shared/photon_records.h"

// It shrinks from epoch to epoch, and with it the blur.
INLINE Float ideal_radius(__constant CausticsRecord* caustics, Uint epoch, Vec3 position, Mask in_medium) {
  const Float radius = length_at(&caustics->radius, distance_from_eye(&caustics->radius, position)) *
                       inverse_root(root(1.0f + 0.5f * to_float(epoch)));
  return in_medium ? radius * WIDENING_IN_MEDIUM : radius;
}

// A float's bits are nearly its logarithm. Each epoch has its own borders between the levels, so none shows.
INLINE Uint level_shift(Uint epoch) { return epoch * 0x9e3779b9u >> 10; }
INLINE Uint level_of_radius(Float radius, Uint epoch) { return (as_Uint(radius) + level_shift(epoch)) >> 22; }
INLINE Float radius_of_level(Uint level, Uint epoch) {
  return as_Float((level << 22) + (1u << 21) - level_shift(epoch));
}

// Photons and gathers both lie this share of the radius above their surfaces, so that a shadow ray can join them.
#define PHOTON_LIFT 0.1f

typedef struct {
  CellPlace cell;
  Uint level;
} PhotonCell;

INLINE PhotonCell cell_of_photon(__constant CausticsRecord* caustics, Uint epoch, Vec3 position, Uint arrival) {
  const Uint level =
      level_of_radius(ideal_radius(caustics, epoch, position, has_flag(arrival, PHOTON_IS_IN_MEDIUM)), epoch);
  return (PhotonCell){cell_holding(scale(position, divide(0.5f, radius_of_level(level, epoch)))), level};
}

// By one cell along each axis whose bit is set in `corner`; `way` is 1 or -1.
INLINE PhotonCell step_to_corner(PhotonCell from, uint corner, int way) {
  const CellPlace cell = from.cell;
  return (PhotonCell){{cell.x + way * (corner & 1), cell.y + way * (corner >> 1 & 1), cell.z + way * (corner >> 2)},
                      from.level};
}

// The eight cells of a gather differ in their lowest bits, so no two of them share a slot.
INLINE Uint slot_of(__constant CausticsRecord* caustics, Uint epoch, PhotonCell at) {
  const CellPlace cell = at.cell, octet = {cell.x >> 1, cell.y >> 1, cell.z >> 1};
  const Uint slot = hash_cell(octet, at.level) << 3 | (cell.z & 1u) << 2 | (cell.y & 1u) << 1 | (cell.x & 1u);
  return (epoch - caustics->first_epoch) * caustics->slot_count + (slot & (caustics->slot_count - 1));
}

typedef struct {
  Uint word, bit;
} Mark;

// For the eight cells of which this is the lowest.
INLINE Mark mark_of(__constant CausticsRecord* caustics, Uint epoch, PhotonCell lowest) {
  const uint words = caustics->slot_count / SLOTS_PER_MARK_WORD;
  const Uint bits = hash_cell(lowest.cell, lowest.level);
  return (Mark){(epoch - caustics->first_epoch) * words + (bits & (words - 1)), (Uint)1 << (bits >> 27)};
}
