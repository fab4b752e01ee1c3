// Has a device's photons and guide ready for the samples that it is about to take. Both depend on nothing but the
// picture and the index of the sample, so resuming and shards need no state of theirs.
#pragma once

#include "render/batch.h"
#include "render/caustics/photon_store.h"
#include "render/guide/guide.h"

namespace raykiln {

class Learner {
 public:
  explicit Learner(Workbench bench);

  SampleSpan ready() const { return ready_; }
  // Returns false if `is_wanted` gave up first. The schedule may be bound to another film afterwards.
  bool prepare(uint32_t sample, std::function<bool()> is_wanted);

 private:
  void start_over();

  Workbench bench_;
  FrameRecord bare_frame_;
  bool has_begun_ = false;
  std::optional<PhotonStore> photons_;
  std::optional<Guide> guide_;
  SampleSpan ready_;
};

}  // namespace raykiln
