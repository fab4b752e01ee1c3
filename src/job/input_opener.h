// Opens the inputs of a batch in turn, and the next few while one is rendered.
#pragma once

#include <deque>
#include <future>

#include "core/stopwatch.h"
#include "job/job_options.h"
#include "staging/sequence.h"

namespace raykiln {

struct OpenedInput {
  std::string name;
  std::unique_ptr<Sequence> sequence;
  Stopwatch clock;
  double seconds = 0;  // that opening it took
};

class InputOpener {
 public:
  explicit InputOpener(const JobOptions& options) : options_(options) {}

  // Its warnings and its error come only now, as if it had not been opened before.
  OpenedInput next();

 private:
  class HeldWarnings;
  struct Pending {
    std::shared_ptr<HeldWarnings> warnings;
    std::future<OpenedInput> input;
  };

  void start(std::launch when);

  const JobOptions& options_;
  size_t started_ = 0;
  std::deque<Pending> pending_;
};

}  // namespace raykiln
