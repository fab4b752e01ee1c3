#include "cli/commands.h"

#include "job/failure.h"

namespace raykiln {

ExitCode reporting_failure(Console& console, const std::function<ExitCode()>& action) {
  try {
    return action();
  } catch (const std::exception&) {
    const Error error = current_error();
    console.error(error.what());
    return exit_code_of(error.kind());
  }
}

}  // namespace raykiln
