#include "device/kernel_source.h"
#include "kernels/probe.h"
#include "render/kernel_options.h"
#include "support/catch.h"
#include "support/device.h"
#include "support/errors.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// The compiler's log if it refuses. This goes past the cache, and stops short of machine code where a driver can.
std::string strict_errors(const std::string& source, uint32_t lanes, const Features& features) {
  const Device& device = test_device();
  // Clang warns that a vector wider than the hardware's is passed differently between separately compiled functions.
  // That is about the machine and not the source, and only --lanes asks for such a width.
  const char* prelude = lanes > device.info().vector_width
                            ? "#ifdef __clang__\n#pragma clang diagnostic ignored \"-Wunknown-warning-option\"\n"
                              "#pragma clang diagnostic ignored \"-Wpsabi\"\n#endif\n"
                            : "";
  cl::Program program(device.queue().getInfo<CL_QUEUE_CONTEXT>(), prelude + expand_includes(source));
  try {
    program.build(("-cl-std=CL1.2 -Werror " + kernel_options(device.info(), lanes, features)).c_str());
  } catch (const cl::Error&) {
    return "refused: " + program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.queue().getInfo<CL_QUEUE_DEVICE>());
  }
  return {};
}

bool is_word_letter(char letter) { return std::isalnum(uint8_t(letter)) != 0 || letter == '_'; }

// The names and numbers of a line, up to its comment.
std::vector<std::string> tokens_of(std::string_view line) {
  std::vector<std::string> tokens(1);
  for (const char letter : line.substr(0, line.find("//"))) {
    std::string& token = tokens.back();
    const bool in_number = !token.empty() && std::isdigit(uint8_t(token[0])) != 0;
    const bool exponent_sign = in_number && (letter == '-' || letter == '+') && contains("ep", {&token.back(), 1});
    if (is_word_letter(letter) || (in_number && letter == '.') || exponent_sign)
      token += letter;
    else if (!token.empty())
      tokens.emplace_back();
  }
  return tokens;
}

bool is_optional_feature(const std::string& token) {
  if (token.empty()) return false;
  const bool is_real = std::isdigit(uint8_t(token[0])) != 0 &&
                       token.find_first_of(token.starts_with("0x") ? ".p" : ".e") != std::string::npos;
  if (is_real) return !token.ends_with('f');
  for (const char* prefix : {"image1d_", "image2d_", "image3d_", "read_image", "write_image", "atom_", "cl_khr_"})
    if (token.starts_with(prefix)) return true;
  const std::string stem = token.substr(0, token.find_last_not_of("0123456789") + 1);
  return stem == "double" || stem.ends_with("_double") || token == "sampler_t";
}

std::vector<std::string> optional_features_in(std::string_view text) {
  std::vector<std::string> found;
  for (const std::string_view line : split(text, '\n'))
    for (const std::string& token : tokens_of(line))
      if (is_optional_feature(token)) found.push_back(token);
  return found;
}

void check_every_kernel(uint32_t lanes, bool all_features, std::string_view within = {}) {
  for (const KernelFile& file : embedded_kernel_files()) {
    if (!contains(file.text, "__kernel ") || !contains(file.name, within)) continue;
    CAPTURE(file.name, lanes, all_features);
    const std::string errors =
        strict_errors(concat("#include \"", file.name, "\""), lanes, all_features ? every_feature() : Features{});
    INFO(errors);
    CHECK(errors.empty());
  }
}

}  // namespace

TEST_CASE("every variant compiles without a warning as strict OpenCL C 1.2", "[slow]") {
  check_every_kernel(1, true);
  if (test_device().info().kind != DeviceKind::cpu) return;
  check_every_kernel(16, false, "schedule/"), check_every_kernel(16, true, "schedule/");
  // The widths differ only in math/, all of which this one includes.
  for (const uint32_t lanes : {4u, 8u}) check_every_kernel(lanes, true, "schedule/persistent.cl");
}

TEST_CASE("the plainest variants compile without a warning as strict OpenCL C 1.2") {
  check_every_kernel(1, false);
  CHECK(contains(strict_errors("__kernel void lossy(__global char* out) { *out = 1000; }", 1, {}), "refused"));
}

TEST_CASE("no kernel uses doubles or images or 64-bit atomics") {
  CHECK(optional_features_in("double4 a = 0.5 * 1e-3 + 0x1p-2f * 2.0f; atom_add(image2d_t) // double").size() == 5);
  for (const KernelFile& file : embedded_kernel_files()) {
    if (file.name == "shared/material_parameters.h") continue;  // only the host expands its numbers
    const std::vector<std::string> found = optional_features_in(file.text);
    CAPTURE(file.name, found);
    CHECK(found.empty());
  }
}
