#include "device/choice.h"

#include "device/driver_advice.h"
#include "device/workarounds.h"
#include "render/kernel_options.h"
#include "support/catch.h"
#include "support/errors.h"
#include "support/files.h"

using namespace raykiln;
using namespace raykiln::test;

static std::string indices_of(const std::vector<DeviceInfo>& devices) {
  std::string indices;
  for (const DeviceInfo& device : devices) indices += concat(device.index);
  return indices;
}

static DeviceInfo card(size_t index, const char* name, const char* platform, uint32_t units, uint32_t mhz = 2000) {
  return {.index = index,
          .kind = DeviceKind::gpu,
          .name = name,
          .platform = platform,
          .compute_units = units,
          .clock_mhz = mhz};
}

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
    return indices_of(choose_devices(devices, request, rank));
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

TEST_CASE("GPUs of different makers are ranked by their lanes and not their compute units") {
  std::vector devices{card(0, "Intel Arc A380", "Intel", 128, 2450),
                      card(1, "NVIDIA RTX 3060", "NVIDIA CUDA", 28, 1800), card(2, "gfx1030", "AMD", 36, 2200),
                      card(3, "Intel Arc A770", "Intel", 512, 2400)};
  devices[1].compute_capability = 86;
  devices[2].vendor = "Advanced Micro Devices, Inc.";
  CHECK(indices_of(choose_devices(devices, "all")) == "2310");
}

TEST_CASE("without addresses a GPU is still taken through one driver and its maker's is preferred") {
  std::vector devices{card(0, "AMD Radeon RX 6800", "rusticl", 60), card(1, "AMD Radeon RX 580", "rusticl", 36),
                      card(2, "AMD Radeon RX 6800", "AMD", 30)};
  CHECK(indices_of(choose_devices(devices, "all")) == "12");
  CHECK(indices_of(choose_devices(devices, "gpu,gpu,gpu")) == "12");
  CHECK(indices_of(choose_devices(devices, "0,2")) == "02");

  devices = {card(0, "Mystery", "One", 4), card(1, "Enigma", "Other", 4)};
  CHECK(indices_of(choose_devices(devices, "all")) == "01");
  devices[0].uuid = devices[1].uuid = "equal";
  CHECK(indices_of(choose_devices(devices, "all")) == "0");
}

TEST_CASE("only a request for a kind of device has spares") {
  std::vector<DeviceInfo> devices = workstation;
  devices.push_back({.index = 4, .kind = DeviceKind::cpu, .name = "llvmpipe", .platform = "rusticl"});
  CHECK(indices_of(spare_devices(devices, "auto")) == "210");
  CHECK(indices_of(spare_devices(devices, "gpu", 1)) == "31");
  for (const char* request : {"cpu", "3", "rtx", "all", "gpu,cpu"}) CHECK(spare_devices(devices, request).empty());
}

TEST_CASE("cards before Maxwell get no inline PTX") {
  DeviceInfo device = card(0, "Tesla", "NVIDIA CUDA", 13);
  device.compute_capability = 37;
  CHECK(contains(kernel_options(device, 1, {}), "-DNVIDIA_PTX=0"));
  device.compute_capability = 50;
  CHECK(contains(kernel_options(device, 1, {}), "-DNVIDIA_PTX=1"));
}

TEST_CASE("only the further devices of an older PoCL get programs of their own") {
  std::vector devices{card(0, "Tesla", "NVIDIA CUDA", 1), card(1, "A", "Portable Computing Language", 1),
                      card(2, "B", "Portable Computing Language", 1)};
  devices[1].platform_index = devices[2].platform_index = 1;
  devices[1].driver_version = devices[2].driver_version = "3.1+debian";
  CHECK(workaround_options(devices[0], devices).empty());
  CHECK(workaround_options(devices[1], devices).empty());
  CHECK(workaround_options(devices[2], devices) == " -DDEVICE_INDEX=1");
  devices[2].driver_version = "7.1";
  CHECK(workaround_options(devices[2], devices).empty());
}
