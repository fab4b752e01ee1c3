// One device's part in rendering. Its calls block, and are made by one thread at a time.
#pragma once

#include <utility>

#include "film/aov_layers.h"
#include "render/render_stats.h"
#include "render/round.h"
#include "render/schedules/schedule.h"

namespace raykiln {

class DeviceWorker {
 public:
  DeviceWorker(DeviceInfo info, double dispatch_seconds, MessageSink notice)
      : info_(std::move(info)), dispatch_seconds_(dispatch_seconds), notice_(std::move(notice)) {}

  const DeviceInfo& info() const { return info_; }

  // Opens the device unless it is open, and makes it ready for this picture.
  void prepare(Scene scene, const Settings& settings, bool follows_last_frame);
  // Frees the picture's memory.
  void release() { picture_.reset(); }
  // After a failure: the next picture gets a new context, and shorter dispatches.
  void start_over();

  // Pulls batches until the round has none left for it. Its film then holds just those.
  void work(Round& round);
  const DeviceFilm* film_with_samples() const { return picture_ && picture_->has_samples ? &picture_->film : nullptr; }

  AovLayers render_guides();

  // What it did since the last call, less the paths, which count once they are on the host.
  RenderStats take_stats() { return std::exchange(stats_, {}); }

 private:
  struct Picture {
    Picture(Device& device, PackedScene packed, const Settings& wanted, double dispatch_seconds)
        : settings(wanted), scene(device, std::move(packed), dispatch_seconds), film(device, scene) {}

    Settings settings;
    DeviceScene scene;
    DeviceFilm film;
    std::unique_ptr<Schedule> schedule;

    size_t open_tiles = 0;
    bool has_samples = false;
  };

  DeviceInfo info_;
  double dispatch_seconds_;
  MessageSink notice_;
  std::optional<Device> device_;
  std::optional<Picture> picture_;
  std::optional<Pace> pace_;
  std::string paced_schedule_;
  RenderStats stats_;
  bool needs_new_context_ = true;
};

}  // namespace raykiln
