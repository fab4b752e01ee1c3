#include "support/device.h"

#include "device/driver_advice.h"
#include "device/kernel_source.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/files.h"

using namespace raykiln;
using namespace raykiln::test;

static const std::vector<DeviceInfo> workstation{
    {.index = 0, .kind = DeviceKind::cpu, .name = "EPYC", .platform = "Portable", .compute_units = 256},
    {.index = 1,
     .kind = DeviceKind::gpu,
     .name = "Iris",
     .compute_units = 96,
     .clock_mhz = 1400,
     .shares_host_memory = true},
    {.index = 2, .kind = DeviceKind::gpu, .name = "GTX 1050", .compute_units = 5, .clock_mhz = 1400},
    {.index = 3, .kind = DeviceKind::gpu, .name = "RTX 3060", .compute_units = 28, .clock_mhz = 1800}};

TEST_CASE("a device is chosen by kind or index or part of its name") {
  const std::pair<const char*, size_t> choices[] = {{"auto", 3}, {"gpu", 3},  {"CPU", 0},     {"1", 1},
                                                    {"gtx", 2},  {"1050", 2}, {"portable", 0}};
  for (const auto& choice : choices) {
    INFO(choice.first);
    CHECK(choose_device(workstation, choice.first).index == choice.second);
  }
  CHECK(choose_device({workstation[0]}, "auto").index == 0);
}

TEST_CASE("Mesa's software device is taken only by name or for want of another") {
  const std::vector<DeviceInfo> devices{
      {.index = 0, .kind = DeviceKind::cpu, .name = "llvmpipe", .platform = "rusticl", .compute_units = 8},
      {.index = 1, .kind = DeviceKind::cpu, .name = "Xeon", .platform = "Portable", .compute_units = 2}};
  CHECK(choose_device(devices, "auto").index == 1);
  CHECK(choose_device(devices, "cpu").index == 1);
  CHECK(choose_device(devices, "llvmpipe").index == 0);
  CHECK(choose_device({devices[0]}, "auto").index == 0);
}

TEST_CASE("a list takes each device once and ranks on a node take different GPUs") {
  std::vector<DeviceInfo> devices = workstation;
  devices.push_back({.index = 4, .kind = DeviceKind::cpu, .name = "EPYC", .platform = "Intel", .compute_units = 128});
  const auto chosen = [&](std::string_view request, uint32_t rank = 0) {
    std::string indices;
    for (const DeviceInfo& device : choose_devices(devices, request, rank)) indices += concat(device.index);
    return indices;
  };
  CHECK(chosen("all") == "3210");
  CHECK(chosen("cpu, gpu,gpu") == "032");
  CHECK(chosen("4,4") == "4");
  CHECK(chosen("auto", 0) + chosen("auto", 1) + chosen("gpu", 2) + chosen("rtx", 1) == "3233");
  CHECK(contains(error_message(ExitCode::device, [&] { chosen("0,radeon"); }), "radeon"));
}

TEST_CASE("a request that matches no device lists those there are") {
  for (const char* request : {"4", "-1", "radeon"})
    CHECK(contains(error_message(ExitCode::device, [&] { choose_device(workstation, request); }), "3: RTX 3060 (gpu)"));
  CHECK(contains(error_message(ExitCode::device, [] { choose_device({workstation[0]}, "gpu"); }), "0: EPYC (cpu)"));
}

TEST_CASE("a GPU without a driver brings advice on the package") {
  const TempFolder bus;
  bus.write("bridge/class", "0x060000\n");
  bus.write("bridge/vendor", "0x8086\n");
  CHECK_FALSE(missing_gpu_driver_advice({workstation[0]}, graphics_vendors(bus.path())));
  bus.write("card/class", "0x030200\n");
  bus.write("card/vendor", "0x10de\n");
  CHECK(contains(missing_gpu_driver_advice({workstation[0]}, graphics_vendors(bus.path())).value_or(""),
                 "nvidia-opencl-icd"));
  CHECK_FALSE(missing_gpu_driver_advice(workstation, graphics_vendors(bus.path())));
  CHECK_FALSE(missing_gpu_driver_advice({workstation[0]}, graphics_vendors(bus / "no such bus")));
}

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
