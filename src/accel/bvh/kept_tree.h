// The tree of a sequence's last frame or of a probe, for when only what is not in it has changed.
#pragma once

#include "accel/bvh/bvh.h"

namespace raykiln {

class KeptTree {
 public:
  // The same as build_bvh.
  Bvh build(const BvhInput& input, BvhLayout layout);

 private:
  uint64_t input_hash_ = 0;
  Bvh tree_;
};

}  // namespace raykiln
