// Following atoms out of a periodic cell, through a trajectory.
#pragma once

#include "staging/frame_source.h"
#include "staging/molecules/lattice.h"

namespace raykiln {

// Unless a LAMMPS dump counts the crossings itself, no atom may move by half the cell from one frame to the next.
class Unwrapper {
 public:
  // How far each atom of the frame has to be moved; empty where none has. Quickest for frames in rising order.
  std::vector<Shift> shifts(FrameSource<Trajectory>& source, uint32_t number);

 private:
  void follow(const ParticleFrame& frame);

  std::optional<uint32_t> number_;
  std::vector<double> ids_;
  std::vector<Vec3f> fractions_;
  std::vector<Shift> shifts_;
};

}  // namespace raykiln
