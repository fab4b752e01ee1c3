// The part of Device that compiles programs, or finds them in the cache.
#include "device/device.h"

#include <utility>

#include "device/discovery.h"
#include "device/kernel_source.h"
#include "device/program_cache.h"
#include "device/workarounds.h"

namespace raykiln {

cl::Program Device::build(std::string_view source, const std::string& options) {
  const std::string expanded = expand_includes(source);
  const std::string all_options = "-cl-std=CL1.2 " + options + workaround_options(info_, discover_devices().infos);
  const std::string key = program_key(info_, expanded, all_options);
  cl::Program& program = programs_[key];
  if (program() == nullptr) program = load_binary(key, all_options);
  if (program() == nullptr) {
    if (!std::exchange(has_compiled_, true))
      notice_(concat("compiling kernels for ", info_.name, "; later runs take them from the cache"));
    program = compile(expanded, all_options);
    store_binary(key, program);
  }
  return program;
}

cl::Program Device::load_binary(const std::string& key, const std::string& options) const {
  const auto binary = load_cached_program(cache_folder(), key);
  if (!binary) return {};
  try {
    cl::Program program(context_, {handle_}, cl::Program::Binaries{{binary->begin(), binary->end()}});
    program.build({handle_}, options.c_str());
    return program;
  } catch (const cl::Error&) {
    return {};  // a driver may refuse its own earlier output
  }
}

cl::Program Device::compile(const std::string& source, const std::string& options) const {
  cl::Program program(context_, source);
  try {
    program.build({handle_}, options.c_str());
  } catch (const cl::Error& error) {
    if (error.err() != CL_BUILD_PROGRAM_FAILURE) throw;
    throw CompileError(device_error("the driver of ", info_.name, " cannot compile the kernels: ", describe(error),
                                    ". Try another --device or a newer driver.\n",
                                    trim(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(handle_))));
  }
  return program;
}

void Device::store_binary(const std::string& key, const cl::Program& program) {
  if (!cache_is_writable_) return;
  const std::vector<unsigned char> binary = program.getInfo<CL_PROGRAM_BINARIES>().at(0);
  if (binary.empty()) return;
  try {
    store_cached_program(cache_folder(), key, {reinterpret_cast<const char*>(binary.data()), binary.size()});
  } catch (const Error& error) {
    cache_is_writable_ = false;
    notice_(concat("compiled kernels are not kept (", error.what(), "); set RAYKILN_CACHE_DIR to a writable folder"));
  }
}

}  // namespace raykiln
