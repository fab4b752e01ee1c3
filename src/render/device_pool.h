// The devices of a render, each on a thread of its own. None waits for a slower one to compile, and one that fails is
// started afresh a few times and then left out. All calls come from one thread.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>

#include "core/task_thread.h"
#include "render/device_worker.h"
#include "render/film_gatherer.h"

namespace raykiln {

// Called many times a second during any wait. Returning false asks for the wait to end soon.
using Poll = std::function<bool()>;

class DevicePool {
 public:
  // If the devices cannot be opened or cannot compile, the `spares` take their place, one after another.
  DevicePool(const std::vector<DeviceInfo>& devices, double dispatch_seconds, const MessageSink& notice,
             std::vector<DeviceInfo> spares = {});

  std::vector<DeviceInfo> infos() const;
  size_t size() const { return members_.size(); }
  const std::string& last_failure() const { return last_failure_; }
  // Whether a device is still preparing for a picture that no longer needs it. Destroying the pool would wait for that.
  bool is_busy() const;

  // The devices keep the world and the background of the last picture, if this one has the same. `reload` gives the
  // world anew, for when a failed device has taken the only copy with it.
  using Reload = std::function<std::shared_ptr<World>()>;
  void begin_picture(Shot shot, Reload reload, bool follows_last_frame = false);
  const PathCounts& counts_so_far() const { return stats_.counts; }
  RenderStats end_picture();
  // Frees what the last picture left for the next.
  void release();

  // False if `poll` gave up first. Throws a device error when every device has failed.
  bool await_a_device(const Poll& poll);

  // After await_a_device. Whether any streams its bricks.
  bool streams() const {
    return std::ranges::any_of(members_, [](const Member& member) { return member.worker.streams(); });
  }

  // After await_a_device. Adds the round's samples to the film. After a failure it adds none of them, or just those of
  // the rows that were read before it, so the film is always whole.
  void run(Round& round, Film& film, const Poll& poll);

  // After await_a_device. Empty if the device failed, or `poll` gave up.
  AovLayers render_layers(const Poll& poll);

 private:
  enum class State { unprepared, preparing, ready, working, unfit };

  struct Member {
    Member(const DeviceInfo& info, double dispatch_seconds, const MessageSink& notice)
        : worker(info, dispatch_seconds, notice) {}

    DeviceWorker worker;
    State state = State::unprepared;
    uint64_t picture = 0;  // that the state is about
    int failures = 0;      // since its last samples arrived
    bool has_been_ready = false, driver_is_unfit = false;
    AovLayers layers;
    bool task_is_over = false;  // under the mutex
    std::future<void> task;
    TaskThread thread;  // always the same, since Oclgrind keeps state in the one that made a context
  };

  void start(Member& member, State state, std::function<void()> task);
  bool attempt(Member& member, const std::function<void()>& action);
  bool collect_finished_tasks();
  void prepare_idle_devices();
  bool can_start() const;
  bool take_a_spare();
  bool nap(const Poll& poll);
  void gather(const Round& round, const std::vector<Member*>& workers, FilmGatherer& gatherer);

  double dispatch_seconds_;
  MessageSink notice_;
  std::vector<DeviceInfo> spares_;
  Assignment assignment_;
  Reload reload_;
  uint64_t picture_ = 0, first_of_sequence_ = 0;
  RenderStats stats_;
  std::string last_failure_;
  std::mutex mutex_;
  std::condition_variable task_ended_;
  std::deque<Member> members_;
};

}  // namespace raykiln
