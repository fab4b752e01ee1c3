// A few epochs of photons on a device, traced and indexed when their samples are due.
#pragma once

#include "render/batch.h"
#include "render/caustics/aim_tree.h"
#include "render/learning/paced_kernel.h"

namespace raykiln {

struct AimedSource {
  PhotonSource source;
  AimTree tree;
  uint32_t photon_count = 0;  // of an epoch
};

struct TriedPhoton {
  PhotonRecord record;  // with all its flux
  float x, y, density;  // where it was aimed
  bool has_landed;
};

class PhotonStore {
 public:
  explicit PhotonStore(Workbench& bench);

  // Replaces the sources, and the radius of the first epoch.
  void aim(const std::vector<AimedSource>& sources, const ViewScale& radius);
  // Traces one epoch with this seed, for the host alone.
  std::vector<TriedPhoton> try_photons(uint32_t seed);

  // Call it after the last `aim`. Returns the samples whose photons are in the store.
  SampleSpan prepare(uint32_t sample);
  // Until the next `prepare`, every path gathers the photons of this sample.
  void lend_epoch(uint32_t sample);

 private:
  void allocate();
  void trace(uint32_t epochs);

  Workbench& bench_;
  PacedKernel trace_;
  std::optional<PacedKernel> list_, sort_;
  CausticsRecord caustics_;
  uint32_t epochs_at_once_ = 0;
  SampleSpan held_{0, 0};
  cl::Buffer traced_, links_, counts_, heads_, sorted_count_;
};

}  // namespace raykiln
