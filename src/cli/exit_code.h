#pragma once

#include <optional>

#include "core/error.h"

namespace raykiln {

enum class ExitCode { done = 0, internal = 1, usage = 2, input = 3, device = 4, output = 5 };

constexpr ExitCode exit_code_of(std::optional<FaultKind> failure) {
  if (!failure) return ExitCode::done;
  switch (*failure) {
    case FaultKind::usage: return ExitCode::usage;
    case FaultKind::input: return ExitCode::input;
    case FaultKind::device: return ExitCode::device;
    case FaultKind::output: return ExitCode::output;
    case FaultKind::internal: break;
  }
  return ExitCode::internal;
}

}  // namespace raykiln
