// A packed world in a device's memory, and the view that the kernels have of it.
#pragma once

#include "device/device.h"
#include "pack/view.h"
#include "render/kept_buffers.h"
#include "render/streaming/paged_arrays.h"

namespace raykiln {

inline uint64_t bytes_on_device(const PackedEnvironment& environment) {
  return std::span(environment.texels).size_bytes() + std::span(environment.cdf).size_bytes();
}

struct DeviceEnvironment {
  DeviceEnvironment(const Device& device, std::shared_ptr<const PackedEnvironment> environment)
      : packed(std::move(environment)),
        texels(device.upload(packed->texels, "the background")),
        cdf(device.upload(packed->cdf, "the background's distribution")) {}

  uint64_t bytes() const { return bytes_on_device(*packed); }

  std::shared_ptr<const PackedEnvironment> packed;
  cl::Buffer texels, cdf;
};

// Placeholders, until photons or a guide are made.
struct LearnedBuffers {
#define DECLARE(Type, name) cl::Buffer name;
  LEARNED_ARRAYS(DECLARE)
#undef DECLARE
  cl::Buffer trails;
};

class DeviceScene {
 public:
  // As the last holder of `world`, it frees each array of the host as soon as the device has it. What is built on the
  // device keeps to `dispatch_seconds`. It leaves room for the film, and for a background of `other_bytes`.
  DeviceScene(Device& device, const std::shared_ptr<PackedWorld>& world, double dispatch_seconds, KeptBuffers* kept,
              uint64_t other_bytes = 0);
  DeviceScene(Device& device, PackedWorld world)
      : DeviceScene(device, std::make_shared<PackedWorld>(std::move(world)), 0.05, nullptr) {}

  // It forgets what was learned of the last view.
  void set_view(const Shot& shot, const DeviceEnvironment& environment);

  // The radiance of the lowest bit of a film's sum.
  double film_unit() const;
  const FrameRecord& frame() const { return view_.frame; }
  const cl::Buffer& frame_buffer() const { return buffers_.frame; }
  // No dispatch may be under way. A frame that is lent stands in until the next is set, and `frame` does not show it.
  void set_frame(const FrameRecord& frame) { lend_frame(view_.frame = frame); }
  void lend_frame(const FrameRecord& frame) const { device_.overwrite(buffers_.frame, std::vector{frame}); }

  const std::vector<PhotonSource>& photon_sources() const { return view_.photon_sources; }
  const std::vector<SolidRegion>& solid_regions() const { return solid_regions_; }
  const std::vector<Vec3>& lamp_places() const { return lamp_places_; }
  LearnedBuffers& learned() { return learned_; }
  // Room for the trails of so many paths. It is cleared when that number changes.
  void reserve_trails(size_t paths);
  void free_trails() { learned_.trails = placeholder_, trail_paths_ = 0; }
  void compile_without_caustics() { view_.features.caustics = false; }
  void compile_guiding(bool is_wanted) { view_.features.guiding = is_wanted; }

  const Features& features() const { return view_.features; }
  uint32_t film_channels() const {
    return FILM_CHANNELS_WITH(features().alpha, features().catchers, features().splats);
  }
  const IdNames& id_names() const { return id_names_; }
  uint64_t bytes() const { return bytes_; }
  // What the limit on the device's memory leaves for paths and photons.
  uint64_t spare_bytes() const { return paged_->spare_bytes; }
  double dispatch_seconds() const { return dispatch_seconds_; }
  // Null unless bricks are streamed.
  Pager* pager() const { return paged_->pager.get(); }
  // Dispatches a range of items, and again while some of them lack pages. Returns the seconds of each dispatch.
  std::vector<double> complete(uint32_t first, uint32_t count, uint32_t lanes, const LaunchRange& launch) const {
    return pager() != nullptr ? pager()->complete(first, count, lanes, launch) : std::vector{launch(first, count)};
  }
  std::string_view accel() const {
    return features().grid ? "grid" : features().bvh ? "bvh" : features().voxels ? "octree" : "list";
  }
  // The seconds of each dispatch that building took.
  const std::vector<double>& dispatches() const { return dispatches_; }
  // The part of the constructor's time that went on compiling the kernels that build.
  double compile_seconds() const { return compile_seconds_; }

  // Sets a kernel's SCENE_PARAMETERS, and returns the index of the parameter after them.
  cl_uint bind(cl::Kernel& kernel, cl_uint first = 0) const;

 private:
  struct Buffers {
    cl::Buffer frame;
#define DECLARE(Type, name) cl::Buffer name;
    WORLD_ARRAYS(DECLARE)
    ENVIRONMENT_ARRAYS(DECLARE)
#undef DECLARE
  };

  void forget_learned();
  void fill_grid(Device& device, const GridPlan& plan, double dispatch_seconds);

  const Device& device_;
  ViewPacker packer_;
  PackedView view_;
  bool has_grid_balls_ = false;
  Buffers buffers_;
  cl::Buffer placeholder_;
  LearnedBuffers learned_;
  size_t trail_paths_ = 0;
  std::vector<SolidRegion> solid_regions_;
  std::vector<Vec3> lamp_places_;
  IdNames id_names_;
  std::optional<PagedArrays> paged_;  // placed last, in what the rest leaves
  uint64_t bytes_ = 0;
  double dispatch_seconds_;
  std::vector<double> dispatches_;
  double compile_seconds_ = 0;
};

}  // namespace raykiln
