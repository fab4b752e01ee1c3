#include "cli/commands.h"
#include "device/opencl.h"

namespace raykiln {

ExitCode reporting_failure(Console& console, const std::function<ExitCode()>& action) {
  try {
    return action();
  } catch (const Error& error) {
    console.error(error.what());
    return error.code();
  } catch (const cl::Error& error) {
    console.error("the device failed: " + describe(error) + ". Try \"raykiln selftest\", or another --device");
    return ExitCode::device;
  } catch (const std::bad_alloc&) {
    console.error("out of memory; use a smaller scene or --size");
    return ExitCode::input;
  } catch (const std::exception& error) {
    console.error(concat("internal error: ", error.what()));
    return ExitCode::internal;
  }
}

}  // namespace raykiln
