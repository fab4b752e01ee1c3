// Timing tracers in turns, and comparing their hits.
#pragma once

#include <string>
#include <vector>

#include "tracer.h"

namespace raykiln::raybench {

struct Options {
  std::vector<std::string> models;
  std::string device = "auto", layout = "auto";
  size_t rays = 0, rounds = 9;
  std::vector<int32_t> resolutions;
  bool all_features = false;

  size_t ray_count(const Device& on) const {
    return rays > 0 ? rays : on.info().kind == DeviceKind::cpu ? 1 << 20 : 1 << 23;
  }
  BvhLayout bvh_layout(const Device& on) const {
    return (layout == "auto" ? on.info().kind == DeviceKind::cpu : layout == "wide") ? BvhLayout::wide
                                                                                     : BvhLayout::compact;
  }
};

struct Contestant {
  std::string name;
  std::unique_ptr<Tracer> tracer;
  std::vector<double> seconds;
};

void print_message(const std::string& message);

void time_in_turns(std::vector<Contestant>& contestants, size_t rounds);

// Prints each rate beside the first contestant's. With `rays`, which they all traced, returns whether their hits agree.
bool report(const std::vector<Contestant>& contestants, std::span<const Ray> rays = {});

// The octree of a .vox file against the BVH over its exposed faces. Returns whether their hits agree.
bool run_vox_file(const std::string& path, Device& device, const Options& options);

// The octrees of a mesh at each of the options' resolutions.
void run_voxelized(const std::string& path, Device& device, const Options& options);

}  // namespace raykiln::raybench
