// SIGINT, SIGTERM and SIGHUP end the process with code 128 + N, leaving no half-written file. On Windows,
// Ctrl-C counts as SIGINT, and every other request to stop as SIGTERM.
// A closed pipe or a file size limit becomes an error of the write that meets it.
#pragma once

namespace raykiln {

// Call it before any other thread starts.
void handle_signals();

// What each system's own handler calls.
void take_signal(int number);

// While one exists, a signal waits for the work to be saved. A second signal, 2 s or more later, does not.
class DeferredStop {
 public:
  DeferredStop();
  ~DeferredStop();
  DeferredStop(const DeferredStop&) = delete;
  DeferredStop& operator=(const DeferredStop&) = delete;
};

bool stop_is_requested();

// Without waiting for other threads.
[[noreturn]] void exit_at_once(int code);

}  // namespace raykiln
