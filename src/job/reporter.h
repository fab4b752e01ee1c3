// How a job speaks to whoever runs it. Any of its threads may call.
#pragma once

#include <functional>
#include <string>

#include "job/stats.h"

namespace raykiln {

class Reporter {
 public:
  virtual ~Reporter() = default;

  // Of a failure that the job outlives.
  virtual void error(const std::string& message) = 0;
  // It may throw, to make the warning an error.
  virtual void warning(const std::string& message) = 0;
  virtual void notice(const std::string& message) = 0;

  virtual void progress(const std::string& /*input*/, uint64_t /*paths_done*/, double /*share*/) {}
  virtual void end_progress() {}
  // Every picture of an input has been written.
  virtual void finished(const JobStats& /*stats*/) {}

  // Asked many times a second. A job that is to stop saves what it has, and returns.
  virtual bool wants_stop() const { return false; }
  // Runs `work`, which has samples to lose: the process should not end before it returns.
  virtual void shelter(const std::function<void()>& work) { work(); }
};

}  // namespace raykiln
