// What may change between pictures of one world: the camera, the background and the settings. It is quick to pack.
#pragma once

#include "pack/lights/photon_sources.h"
#include "scene/shot.h"

namespace raykiln {

struct PackedView {
  FrameRecord frame{};  // the world's, completed
  Features features;    // likewise
  std::vector<SunRecord> suns;
  std::vector<PhotonSource> photon_sources;  // none unless there may be caustics
  double unit = 1;                           // what a radiance of 1 on the device counts as in the film
};

// Packs views of one world. It keeps none of that world's large arrays.
class ViewPacker {
 public:
  explicit ViewPacker(const PackedWorld& world);

  PackedView pack(const Shot& shot, const PackedEnvironment& environment) const;

 private:
  PackedView blank_;
  Anchor anchor_;
  Box bounds_, casters_;
  LightLevels levels_;
  std::vector<LampCluster> lamps_;
};

}  // namespace raykiln
