#include "render/device_pool.h"

#include <algorithm>

namespace raykiln {
namespace {

constexpr int most_failures = 4;

}  // namespace

DevicePool::DevicePool(const std::vector<DeviceInfo>& devices, double dispatch_seconds, const MessageSink& notice,
                       std::vector<DeviceInfo> spares)
    : dispatch_seconds_(dispatch_seconds), notice_(notice), spares_(std::move(spares)) {
  for (const DeviceInfo& info : devices) members_.emplace_back(info, dispatch_seconds, notice);
}

std::vector<DeviceInfo> DevicePool::infos() const {
  std::vector<DeviceInfo> list;
  for (const Member& member : members_) list.push_back(member.worker.info());
  return list;
}

bool DevicePool::is_busy() const {
  return std::any_of(members_.begin(), members_.end(), [](const Member& member) { return member.task.valid(); });
}

void DevicePool::begin_picture(Shot shot, Reload reload, bool follows_last_frame) {
  const Stopwatch building;
  if (!assignment_.environment || assignment_.shot.view.background != shot.view.background)
    assignment_.environment = std::make_shared<PackedEnvironment>(
        pack_environment(*shot.view.background, shot.world->scene.up, shot.settings.light_sampling));
  std::shared_ptr<World> world = std::move(shot.world);
  if (!assignment_.world || !assignment_.world->is_of(world))
    assignment_.world = std::make_shared<SharedWorld>(std::move(world), size() == 1);
  assignment_.shot = std::move(shot);
  reload_ = std::move(reload);
  picture_++;
  if (!follows_last_frame) first_of_sequence_ = picture_;
  stats_ = {.build_seconds = building.seconds()};
  // A device that was given up gets another chance only where there is no other.
  if (std::all_of(members_.begin(), members_.end(),
                  [](const Member& member) { return member.failures >= most_failures; }))
    for (Member& member : members_) member.failures = 0;
}

RenderStats DevicePool::end_picture() {
  reload_ = {};
  return std::exchange(stats_, {});
}

void DevicePool::release() {
  assignment_ = {};
  for (Member& member : members_)
    if (!member.task.valid()) member.worker.release();
}

void DevicePool::start(Member& member, State state, std::function<void()> task) {
  member.state = state;
  auto guarded = std::make_shared<std::packaged_task<void()>>(std::move(task));
  member.task = guarded->get_future();
  member.thread.post([this, &member, guarded] {
    (*guarded)();
    const std::lock_guard lock(mutex_);
    member.task_is_over = true;
    task_ended_.notify_one();
  });
}

// Takes a failure of the device or its driver, and lets any other through.
bool DevicePool::attempt(Member& member, const std::function<void()>& action) {
  const std::string& name = member.worker.info().name;
  try {
    member.state = State::unprepared;
    action();
    member.state = State::ready;
    member.has_been_ready = true;
    return true;
  } catch (const cl::Error& error) {
    last_failure_ = concat(name, " failed: ", describe(error));
    member.worker.start_over();
    if (++member.failures < most_failures) {
      notice_(last_failure_ + "; going on with a new context and shorter dispatches");
      return false;
    }
    last_failure_ += concat(", ", most_failures, " times in a row. Try \"raykiln selftest\", or another --device");
    member.driver_is_unfit = !member.has_been_ready;
  } catch (const Error& error) {
    if (error.kind() != FaultKind::device) throw;
    member.failures++;
    member.driver_is_unfit = dynamic_cast<const CompileError*>(&error) != nullptr;
    last_failure_ = error.what();
  }
  member.state = State::unfit;
  if (size() > 1) notice_(concat("going on without ", name, ": ", last_failure_));
  return false;
}

// Returns false if a device failed in the middle of its work.
bool DevicePool::collect_finished_tasks() {
  bool work_is_whole = true;
  for (Member& member : members_) {
    if (const std::lock_guard lock(mutex_); !std::exchange(member.task_is_over, false)) continue;
    if (member.picture != picture_) {
      // Whatever came of it was about a picture that is over.
      member.task = {};
      member.worker.take_stats();
      continue;
    }
    const bool was_working = member.state == State::working;
    work_is_whole &= attempt(member, [&] { member.task.get(); }) || !was_working;
    stats_ += member.worker.take_stats();
  }
  return work_is_whole;
}

void DevicePool::prepare_idle_devices() {
  for (Member& member : members_) {
    if (member.task.valid() || (member.picture == picture_ && member.state != State::unprepared)) continue;
    const bool follows = std::exchange(member.picture, picture_) >= first_of_sequence_;
    member.state = State::unfit;
    if (member.failures >= most_failures) continue;
    if (assignment_.world->is_used_up() && !member.worker.holds(assignment_.world))
      assignment_.world = std::make_shared<SharedWorld>(reload_(), true);
    start(member, State::preparing,
          [&member, follows, assignment = assignment_] { member.worker.prepare(assignment, follows); });
  }
}

bool DevicePool::nap(const Poll& poll) {
  const auto is_over = [](const Member& member) { return member.task_is_over; };
  std::unique_lock lock(mutex_);
  task_ended_.wait_for(lock, std::chrono::milliseconds(25),
                       [&] { return std::any_of(members_.begin(), members_.end(), is_over); });
  lock.unlock();
  return poll();
}

// A CPU waits for a GPU to start. It would gain next to nothing, and take the cores that the GPU's preparing needs.
bool DevicePool::can_start() const {
  const auto any = [&](State state, bool of_any_kind) {
    return std::any_of(members_.begin(), members_.end(), [&](const Member& member) {
      return member.state == state && (of_any_kind || member.worker.info().kind == DeviceKind::gpu);
    });
  };
  return any(State::ready, !any(State::preparing, false));
}

// A scene that is too large, or a device that is lost in the middle of its work, is left for the user to decide on.
bool DevicePool::take_a_spare() {
  if (spares_.empty() || !members_.back().driver_is_unfit) return false;
  notice_(concat("going on with ", spares_[0].name, " (", spares_[0].platform, "), because ", last_failure_));
  members_.clear();
  members_.emplace_back(spares_[0], dispatch_seconds_, notice_);
  spares_.erase(spares_.begin());
  return true;
}

bool DevicePool::await_a_device(const Poll& poll) {
  do {
    collect_finished_tasks();
    prepare_idle_devices();
    if (can_start()) return true;
    if (!is_busy() && !take_a_spare()) throw device_error(last_failure_);
  } while (nap(poll));
  return false;
}

void DevicePool::run(Round& round, Film& film, const Poll& poll) {
  std::vector<Member*> workers;
  const auto is_working = [](const Member* member) { return member->state == State::working; };
  std::optional<FilmGatherer> gatherer;
  bool work_is_whole = true;
  try {
    do {
      for (Member& member : members_) {
        if (member.state != State::ready || member.picture != picture_ ||
            std::count(workers.begin(), workers.end(), &member) > 0)
          continue;
        start(member, State::working, [&member, &round] { member.worker.work(round); });
        workers.push_back(&member);
      }
      if (!gatherer) gatherer.emplace(film, size());
      const bool goes_on = nap(poll);
      work_is_whole &= collect_finished_tasks();
      if (!goes_on || !work_is_whole) round.close();
    } while (std::any_of(workers.begin(), workers.end(), is_working));
  } catch (...) {
    round.close();
    for (Member* member : workers)
      if (member->task.valid()) member->task.wait();
    throw;
  }
  if (work_is_whole) gather(round, workers, *gatherer);
}

void DevicePool::gather(const Round& round, const std::vector<Member*>& workers, FilmGatherer& gatherer) {
  std::vector<Member*> members;
  std::vector<const DeviceFilm*> films;
  for (Member* member : workers) {
    if (member->worker.film_with_samples() == nullptr) continue;
    members.push_back(member);
    films.push_back(member->worker.film_with_samples());
  }
  if (!gatherer.gather(round, films,
                       [&](size_t i, const std::function<void()>& read) { return attempt(*members[i], read); }))
    return;
  for (size_t i = 0; i < members.size(); i++) {
    members[i]->failures = 0;
    PathCounts counts;
    attempt(*members[i], [&] { counts = films[i]->read_counts(); });
    stats_.counts += counts;
    stats_.paths_by_device[members[i]->worker.info().index] += counts.paths;
  }
}

AovLayers DevicePool::render_layers(const Poll& poll) {
  // The first in the list that is ready, which is the best where the list was not the user's.
  Member& member =
      *std::find_if(members_.begin(), members_.end(), [](const Member& other) { return other.state == State::ready; });
  member.layers = {};
  start(member, State::working, [&member] { member.layers = member.worker.render_layers(); });
  while (member.state == State::working) {
    if (!nap(poll)) return {};
    collect_finished_tasks();
  }
  return std::exchange(member.layers, {});
}

}  // namespace raykiln
