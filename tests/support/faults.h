// Running the binary on a driver that fails where a test wants it to.
#pragma once

#include <limits>

#include "core/text.h"
#include "device/opencl.h"
#include "support/process.h"

namespace raykiln::test {

constexpr int for_ever = std::numeric_limits<int>::max();

struct Fault {
  // "context", "build", "allocation", "launch", "wait" or "read". A failed wait comes after its kernel has run, and a
  // failed read leaves garbage behind.
  std::string call;
  int first = 1;  // which call of that kind fails first, counted over the chosen devices
  int times = 1;
  cl_int error = CL_OUT_OF_RESOURCES;
  bool loses_context = false;  // every later call on that context fails too, without being counted
  std::string device = "all";  // or an index, or part of a name
};

// Standard error holds this for each fault that struck.
constexpr std::string_view fault_message = "faulty driver:";

inline Launch with_faults(const std::vector<Fault>& faults, Launch launch = {}) {
  launch.environment["LD_PRELOAD"] = RAYKILN_FAULTY_DRIVER;
  for (const Fault& fault : faults)
    launch.environment["FAULTY_DRIVER"] += concat(fault.call, ' ', fault.first, ' ', fault.times, ' ', fault.error, ' ',
                                                  int(fault.loses_context), ' ', fault.device, ';');
  return launch;
}

// The profiling clock is "slow" by 42 times, cuts each dispatch as "short", runs "backwards", or is "stopped" or
// "absent".
inline Launch with_clock(const std::string& fault) {
  return with_faults({}, {.environment = {{"FAULTY_CLOCK", fault}}});
}

}  // namespace raykiln::test
