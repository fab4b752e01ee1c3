// Standard error: messages and the progress of a render. Any thread may use it.
#pragma once

#include <mutex>
#include <string>

#include "core/error.h"
#include "core/stopwatch.h"

namespace raykiln {

class Console {
 public:
  Console();

  // When quiet, only errors are shown. When strict, a warning is thrown as an input error.
  void configure(bool quiet, bool strict);

  void error(const std::string& message);
  void warning(const std::string& message);
  void notice(const std::string& message);
  MessageSink warnings();
  MessageSink notices();

  // A bar on a terminal, and an occasional line in a log.
  void progress(const std::string& label, uint64_t paths_done, double share);
  void end_progress();

 private:
  void print_line(const std::string& line);
  void erase_bar();

  std::recursive_mutex mutex_;
  bool quiet_ = false, strict_ = false, is_terminal_;
  bool bar_is_shown_ = false, in_progress_ = false;
  Stopwatch since_start_, since_shown_;
};

// As in "0.42 s" or "3 min 07 s".
std::string format_duration(double seconds);

// As in "12.3 M paths/s".
std::string format_rate(double paths_per_second);

// Throws an output error where standard output does not take the bytes.
void write_standard_output(std::string_view bytes);

}  // namespace raykiln
