// SIGINT, SIGTERM and SIGHUP end the process with code 128 + N, leaving no half-written file.
// A closed pipe or a file size limit becomes an error of the write that meets it.
#pragma once

namespace raykiln {

// Call it before any other thread starts.
void handle_signals();

// While one exists, a signal waits for the work to be saved: until it is destroyed, or stop_if_requested is called.
class DeferredStop {
 public:
  DeferredStop();
  ~DeferredStop();
  DeferredStop(const DeferredStop&) = delete;
  DeferredStop& operator=(const DeferredStop&) = delete;
};

bool stop_is_requested();
void stop_if_requested();

// Without waiting for other threads.
[[noreturn]] void exit_at_once(int code);

}  // namespace raykiln
