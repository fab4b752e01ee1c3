#include "support/device.h"

#include "device/kernel_source.h"
#include "support/catch.h"
#include "support/errors.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("small and large buffers start as zeros") {
  const Device& device = test_device();
  for (const size_t count : {size_t(3), size_t(2'500'001)}) {
    const cl::Buffer buffer = device.allocate(count * sizeof(uint64_t), "zeros");
    CHECK((device.download<uint64_t>(buffer, count) == std::vector<uint64_t>(count)));
  }
}

TEST_CASE("a buffer over the allocation limit is refused with both sizes") {
  const Device& device = test_device();
  const uint64_t limit = device.info().max_allocation_bytes;
  const std::string message = error_message(ExitCode::device, [&] { device.allocate(3 * limit, "a big picture"); });
  CAPTURE(message);
  for (const std::string& part : {format_bytes(3 * limit), format_bytes(limit), std::string("a big picture")})
    CHECK(contains(message, part));
}

TEST_CASE("a kernel file is included once and a compile error names its line") {
  const std::string once = expand_includes("#include \"math/vector.cl\"\n#include \"math/sampler.cl\"");
  CHECK(once.find("Float square(") == once.rfind("Float square("));
  CHECK(contains(once, "Float square("));

  const char* faulty = "#include \"shared/record.h\"\n\n__kernel void faulty() { undeclared = 1; }";
  const std::string message = error_message(ExitCode::device, [&] { test_device().build(faulty, ""); });
  CAPTURE(message);
  CHECK(contains(message, "undeclared"));
  // NVIDIA's compiler ignores #line.
  if (test_device().info().platform != "NVIDIA CUDA") CHECK(contains(message, ":3:"));
}
