#include "device/opencl.h"

#include "core/text.h"

namespace raykiln {
namespace {

// The errors that a user can meet; the rest are mistakes of ours, and their number is enough.
const char* error_name(cl_int code) {
  switch (code) {
    case CL_DEVICE_NOT_AVAILABLE: return "CL_DEVICE_NOT_AVAILABLE";
    case CL_COMPILER_NOT_AVAILABLE: return "CL_COMPILER_NOT_AVAILABLE";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE: return "CL_MEM_OBJECT_ALLOCATION_FAILURE";
    case CL_OUT_OF_RESOURCES: return "CL_OUT_OF_RESOURCES";
    case CL_OUT_OF_HOST_MEMORY: return "CL_OUT_OF_HOST_MEMORY";
    case CL_BUILD_PROGRAM_FAILURE: return "CL_BUILD_PROGRAM_FAILURE";
    case CL_INVALID_COMMAND_QUEUE: return "CL_INVALID_COMMAND_QUEUE";
    default: return "an OpenCL error";
  }
}

}  // namespace

std::string describe(const cl::Error& error) {
  return concat(error.what(), " failed with ", error_name(error.err()), " (", error.err(), ")");
}

}  // namespace raykiln
