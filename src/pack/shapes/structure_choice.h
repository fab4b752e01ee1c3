// Which structure a frame's primitives go into. The choice rests on no timing, so a scene always gets the same.
#pragma once

#include "pack/pack.h"

namespace raykiln {

// Without one, every ray tests every primitive.
bool wants_structure(const Scene& scene, Accel accel, PackTarget target);

// A list or a grid holds a copy of each instance. Where those are too many, a list is refused, and beside a grid the
// instances stay in a BVH.
bool keeps_instances(const Scene& scene, bool use_structure, Accel accel);

// A BVH of fewer balls is built in milliseconds, is about as fast, and needs no kernels to build it.
constexpr size_t fewest_for_grid(PackTarget target) { return target.is_cpu ? 10'000 : 2000; }

// Whether a grid of balls finishes the frame before a BVH of them does, building included. `spared` counts the
// primitives for which no tree then has to be built.
bool grid_finishes_first(const GridPlan& plan, size_t spared, const Settings& settings, PackTarget target);

}  // namespace raykiln
