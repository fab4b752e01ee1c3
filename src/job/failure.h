// Turns whatever is thrown into one message and a kind of fault.
#pragma once

#include <optional>

#include "core/error.h"
#include "job/reporter.h"

namespace raykiln {

// Empty for success. Its message has been reported already.
using Failure = std::optional<FaultKind>;

// Call it while an exception is being handled.
Error current_error();

// Runs `action`, and reports what it throws.
Failure attempt(Reporter& reporter, const std::function<void()>& action);

inline void keep_first(Failure& first, Failure next) {
  if (!first) first = next;
}

}  // namespace raykiln
