#include "job/failure.h"

#include "device/opencl.h"

namespace raykiln {

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const cl::Error& error) {
    return device_error("the device failed: ", describe(error), ". Try \"raykiln selftest\", or another --device");
  } catch (const std::bad_alloc&) {
    return input_error("out of memory; use a smaller scene or --size");
  } catch (const std::exception& error) {
    return {FaultKind::internal, concat("internal error: ", error.what())};
  }
}

Failure attempt(Reporter& reporter, const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const std::exception&) {
    const Error error = current_error();
    reporter.error(error.what());
    return error.kind();
  }
}

}  // namespace raykiln
