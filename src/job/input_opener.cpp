#include "job/input_opener.h"

#include <mutex>

#include "core/threads.h"
#include "job/outputs.h"

namespace raykiln {
namespace {

// A large scene should have the memory to itself. A scene file says nothing of the size of what it links to.
bool is_small_file(const std::string& name, const FileFormat* format) {
  constexpr uintmax_t most_bytes = 64 << 20;
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(name, unknown) || std::filesystem::file_size(name, unknown) > most_bytes)
    return false;
  try {
    return kind_of(name, format) != FileKind::scene;
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

class InputOpener::HeldWarnings {
 public:
  explicit HeldWarnings(MessageSink sink) : sink_(std::move(sink)) {}

  void warn(const std::string& text) {
    const std::lock_guard lock(mutex_);
    held_ ? held_->push_back(text) : sink_(text);
  }
  void release() {
    const std::lock_guard lock(mutex_);
    for (const std::vector<std::string> texts = *std::exchange(held_, std::nullopt); const std::string& text : texts)
      sink_(text);
  }

 private:
  MessageSink sink_;
  std::mutex mutex_;
  std::optional<std::vector<std::string>> held_{std::in_place};
};

void InputOpener::start(std::launch when) {
  const auto warnings = std::make_shared<HeldWarnings>(options_.load.warn);
  LoadOptions load = options_.load;
  load.warn = [warnings](const std::string& text) { warnings->warn(text); };
  load.makes_movie =
      std::ranges::any_of(options_.outputs, [](const std::string& name) { return output_named(name).is_movie; });
  pending_.push_back({warnings, std::async(when, [load, name = options_.inputs[started_++]] {
                        OpenedInput input{name};
                        input.sequence = std::make_unique<Sequence>(name, load);
                        input.seconds = input.clock.seconds();
                        return input;
                      })});
}

OpenedInput InputOpener::next() {
  const Stopwatch waiting;
  const bool was_started = !pending_.empty();
  if (!was_started) start(std::launch::deferred);
  Pending pending = std::move(pending_.front());
  pending_.pop_front();
  const size_t most_ahead = std::clamp(thread_count() / 2, 1U, 6U);
  while (pending_.size() < most_ahead && started_ < options_.inputs.size() &&
         is_small_file(options_.inputs[started_], options_.load.format))
    start(std::launch::async);
  if (was_started) pending.input.wait();
  pending.warnings->release();
  OpenedInput input = pending.input.get();
  input.clock = waiting;
  return input;
}

}  // namespace raykiln
