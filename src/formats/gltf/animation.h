// Keyframes that change a pose.
#pragma once

#include "formats/gltf/pose.h"

namespace raykiln::gltf {

class Animation {
 public:
  // `choice` is a name, an index or "all"; when empty, the first if there is one.
  Animation(const Document& document, const std::string& choice);

  // The time of the last keyframe, in seconds.
  double duration() const;
  // Before a channel's first keyframe and after its last, those hold.
  Pose pose_at(double time, Pose pose) const;

 private:
  enum class Property { translation, rotation, scale, weights };
  enum class Interpolation { step, linear, cubic_spline };

  struct Channel {
    int node;
    Property property;
    Interpolation interpolation;
    std::vector<float> times, values;
    size_t width;  // the numbers in one value

    std::vector<double> at(double time) const;
  };

  void add_channels(const Document& document, const tinygltf::Animation& animation);

  std::vector<Channel> channels_;
};

}  // namespace raykiln::gltf
