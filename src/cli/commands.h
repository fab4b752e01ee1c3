// The commands. Each returns its exit code, or throws an Error.
#pragma once

#include <functional>

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/exit_code.h"

namespace raykiln {

ExitCode run_render(const Arguments& arguments, Console& console);
ExitCode run_devices(const Arguments& arguments, Console& console);
ExitCode run_info(const Arguments& arguments);
ExitCode run_init(const Arguments& arguments);
ExitCode run_merge(const Arguments& arguments, Console& console);
ExitCode run_selftest(const Arguments& arguments, Console& console);

// Runs `action`, and turns whatever it throws into one message and an exit code.
ExitCode reporting_failure(Console& console, const std::function<ExitCode()>& action);

}  // namespace raykiln
