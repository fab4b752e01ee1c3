// How failures and warnings travel up to the command line, the only place that prints.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "core/text.h"

namespace raykiln {

// What is to blame: raykiln itself, what it was asked for, a file that it reads, a device, or a file that it writes.
enum class FaultKind { internal, usage, input, device, output };

// One message: where, what, and what to do.
class Error : public std::runtime_error {
 public:
  Error(FaultKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  FaultKind kind() const { return kind_; }

 private:
  FaultKind kind_;
};

template <class... Parts>
Error usage_error(const Parts&... parts) {
  return {FaultKind::usage, concat(parts...)};
}

template <class... Parts>
Error input_error(const Parts&... parts) {
  return {FaultKind::input, concat(parts...)};
}

template <class... Parts>
Error device_error(const Parts&... parts) {
  return {FaultKind::device, concat(parts...)};
}

template <class... Parts>
Error output_error(const Parts&... parts) {
  return {FaultKind::output, concat(parts...)};
}

// Receives a warning or a notice. It may throw, which is how --strict turns warnings into errors.
using MessageSink = std::function<void(const std::string&)>;

}  // namespace raykiln
