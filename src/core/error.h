// How failures and warnings travel up to the command line, the only place that prints.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "core/text.h"

namespace raykiln {

enum class ExitCode { done = 0, internal = 1, usage = 2, input = 3, device = 4, output = 5 };

// One message: where, what, and what to do.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

template <class... Parts>
Error usage_error(const Parts&... parts) {
  return {ExitCode::usage, concat(parts...)};
}

template <class... Parts>
Error input_error(const Parts&... parts) {
  return {ExitCode::input, concat(parts...)};
}

template <class... Parts>
Error device_error(const Parts&... parts) {
  return {ExitCode::device, concat(parts...)};
}

template <class... Parts>
Error output_error(const Parts&... parts) {
  return {ExitCode::output, concat(parts...)};
}

// Receives a warning or a notice. It may throw, which is how --strict turns warnings into errors.
using MessageSink = std::function<void(const std::string&)>;

}  // namespace raykiln
