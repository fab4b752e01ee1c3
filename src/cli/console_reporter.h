// Shows a job on the console, and stops it on a signal.
#pragma once

#include "cli/console.h"
#include "job/reporter.h"

namespace raykiln {

class ConsoleReporter : public Reporter {
 public:
  explicit ConsoleReporter(Console& console) : console_(console) {}

  void error(const std::string& message) override { console_.error(message); }
  void warning(const std::string& message) override { console_.warning(message); }
  void notice(const std::string& message) override { console_.notice(message); }
  void progress(const std::string& input, uint64_t paths_done, double share) override {
    console_.progress(input, paths_done, share);
  }
  void end_progress() override { console_.end_progress(); }
  void finished(const JobStats& stats) override;

  bool wants_stop() const override;
  void shelter(const std::function<void()>& work) override;

 private:
  Console& console_;
};

}  // namespace raykiln
