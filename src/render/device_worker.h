// One device's part in rendering. Its calls block, and are made by one thread at a time.
#pragma once

#include <atomic>
#include <utility>

#include "film/aov_layers.h"
#include "render/learning/learner.h"
#include "render/round.h"
#include "render/schedules/schedule.h"
#include "render/shared_world.h"

namespace raykiln {

// What the devices are given for a picture.
struct Assignment {
  std::shared_ptr<SharedWorld> world;
  std::shared_ptr<const PackedEnvironment> environment;
  Shot shot;  // without its world
};

class DeviceWorker {
 public:
  DeviceWorker(DeviceInfo info, double dispatch_seconds, MessageSink notice)
      : info_(std::move(info)), dispatch_seconds_(dispatch_seconds), notice_(std::move(notice)) {}

  const DeviceInfo& info() const { return info_; }

  // Opens the device unless it is open, and makes it ready for this picture. It keeps what it can of the last.
  void prepare(const Assignment& assignment, bool follows_last_frame);
  bool holds(const std::shared_ptr<SharedWorld>& world) const { return world_ == world && !needs_new_context_; }
  // Any thread may ask.
  bool streams() const { return streams_; }
  // Frees the device's memory.
  void release();
  // After a failure: the next picture gets a new context, and shorter dispatches.
  void start_over();

  // Pulls batches until the round has none left for it. Its film then holds just those.
  void work(Round& round);
  const DeviceFilm* film_with_samples() const { return picture_ && picture_->has_samples ? &picture_->film : nullptr; }

  AovLayers render_layers();

  // What it did since the last call, less the paths, which count once they are on the host.
  RenderStats take_stats() { return std::exchange(stats_, {}); }

 private:
  // The film and the kernels that fill it, which serve again for a picture that wants the same.
  struct Picture {
    // The film's channels, unit, width and height, and then the samples and the schedule.
    using Needs = std::tuple<uint32_t, double, uint32_t, uint32_t, uint32_t, ScheduleKind>;

    Picture(const Device& device, const DeviceScene& scene, Needs wanted)
        : needs(std::move(wanted)), film(device, scene, {scene.frame().width, scene.frame().height}) {}

    Needs needs;
    DeviceFilm film;
    std::unique_ptr<Schedule> schedule;
    Features compiled_for;
    size_t open_tiles = 0;
    bool has_samples = false;
  };

  // Of the last world of a sequence, or of a probe.
  struct Kept {
    KeptTree tree;
    KeptBuffers buffers;
  };

  void take_world(const Assignment& assignment);
  void prepare_picture(bool follows_last_frame);
  // Compiled anew whenever the features have changed.
  Schedule& schedule();
  // Returns false if the round has nothing more for this device.
  bool get_ready(Round& round, size_t device, double compiled_before);

  DeviceInfo info_;
  double dispatch_seconds_;
  MessageSink notice_;
  std::optional<Device> device_;
  std::optional<Kept> kept_;
  std::shared_ptr<SharedWorld> world_;  // that `scene_` is of
  std::optional<DeviceScene> scene_;
  std::optional<DeviceEnvironment> environment_;
  Settings settings_;
  std::optional<Picture> picture_;
  std::optional<Learner> learner_;
  std::optional<Pace> pace_;
  std::string paced_schedule_;
  RenderStats stats_;
  std::atomic<bool> streams_ = false;
  bool needs_new_context_ = true;
};

}  // namespace raykiln
