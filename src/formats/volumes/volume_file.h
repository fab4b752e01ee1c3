// What every reader of grids yields.
#pragma once

#include "formats/particles/trajectory.h"
#include "scene/scene.h"

namespace raykiln {

// What a file's grids most likely are, by its format and its own notes.
enum class GridSubject {
  cloud,      // the density of smoke or fog, perhaps with its temperature or its flames
  level_set,  // the distance from a surface, less that of the background, which makes it 0 far outside
  electrons,  // an orbital, a density or a potential round atoms
  map,        // from crystallography or electron microscopy
  scan,       // a medical image, or any other
};

struct VolumeFrame {
  std::vector<SharedGrid> grids;  // at least one, in the order of the file
  GridSubject subject = GridSubject::cloud;
  UpAxis up = UpAxis::y;
  double surface_level = 0;            // of a level set: its surface, which has the greater values inside
  bool is_periodic = false;            // the first samples follow on the last again, a cell further
  std::optional<ParticleFrame> atoms;  // in the same coordinates as the grids
};

// An open file of grids.
class VolumeFile {
 public:
  virtual ~VolumeFile() = default;

  virtual uint32_t frame_count() = 0;
  // Empty past the last frame. The grids may outlive this object.
  virtual std::optional<VolumeFrame> read(uint32_t frame) = 0;
};

}  // namespace raykiln
