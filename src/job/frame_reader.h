// Loads a sequence's frames in the background.
#pragma once

#include <future>
#include <mutex>

#include "core/stopwatch.h"
#include "film/identity.h"
#include "job/reporter.h"
#include "staging/sequence.h"

namespace raykiln {

struct LoadedFrame {
  Shot shot;
  Identity identity;
  double seconds = 0;
};

class FrameReader {
 public:
  explicit FrameReader(Sequence& sequence) : sequence_(sequence) {}

  LoadedFrame read(uint32_t frame) {
    const std::lock_guard lock(mutex_);
    const Stopwatch loading;
    Shot shot = sequence_.load(frame);
    Identity identity = identify(shot);
    return {std::move(shot), std::move(identity), loading.seconds()};
  }

  Camera camera(uint32_t frame) {
    const std::lock_guard lock(mutex_);
    return sequence_.camera(frame);
  }

  std::vector<std::filesystem::path> all_files() {
    const std::lock_guard lock(mutex_);
    return sequence_.all_files();
  }

  void read_ahead(uint32_t frame) {
    next_ = std::async(std::launch::async, [this, frame] { return read(frame); });
  }

  // Empty if the job is to stop first.
  std::optional<LoadedFrame> take(const Reporter& reporter) {
    while (!reporter.wants_stop())
      if (next_.wait_for(std::chrono::milliseconds(25)) == std::future_status::ready) return next_.get();
    return std::nullopt;
  }

 private:
  Sequence& sequence_;
  std::mutex mutex_;
  std::future<LoadedFrame> next_;
};

}  // namespace raykiln
