// How a batch of paths is laid out on a device. Every schedule adds the same samples to the film.
#pragma once

#include <memory>

#include "render/batch.h"
#include "render/device_film.h"
#include "render/pace.h"
#include "scene/settings.h"

namespace raykiln {

class Schedule {
 public:
  virtual ~Schedule() = default;

  virtual std::string_view name() const = 0;

  // What a whole batch has to keep to, given the limit on each of its dispatches.
  virtual DispatchLimits batch_limits(double dispatch_seconds) const = 0;

  // The device memory that it needs beside the scene and the film.
  virtual uint64_t bytes() const { return 0; }

  // Points the kernels at these, as they are now. No batch may be unfinished.
  virtual void bind(const DeviceScene& scene, const DeviceFilm& film) = 0;

  // Queues a batch. At most two are unfinished at a time.
  virtual void start(const Batch& batch) = 0;

  // Waits until the oldest unfinished batch is done, and returns the seconds of each of its dispatches. The film is
  // whole only when none is unfinished.
  virtual std::vector<double> finish() = 0;
};

// What --schedule auto stands for. `has_structure` is false where every primitive is listed.
ScheduleKind choose_schedule(const DeviceInfo& device, bool has_structure, const Features& features);

// Compiles the kernels and launches them once without work, since some drivers finish compiling only then.
std::unique_ptr<Schedule> make_schedule(Device& device, const DeviceScene& scene, const DeviceFilm& film,
                                        const Settings& settings);

}  // namespace raykiln
