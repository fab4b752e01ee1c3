// The one place that includes OpenCL, held to version 1.2.
#pragma once

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include <string>

namespace raykiln {

// As in "clFinish failed with CL_OUT_OF_RESOURCES (-5)".
std::string describe(const cl::Error& error);

}  // namespace raykiln
