#include "device/ranking.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "core/text.h"

namespace raykiln {
namespace {

enum class Maker { nvidia, amd, intel, apple, unknown };

bool mentions(const std::string& text, std::string_view word) {
  return lower_case(text).find(word) != std::string::npos;
}

// Drivers that are built on another API give their own name as the vendor, and the maker's in the device's name.
Maker maker_of(const DeviceInfo& device) {
  constexpr std::pair<std::string_view, Maker> words[] = {{"nvidia", Maker::nvidia},
                                                          {"advanced micro", Maker::amd},
                                                          {"amd", Maker::amd},
                                                          {"intel", Maker::intel},
                                                          {"apple", Maker::apple}};
  for (const auto& [word, maker] : words)
    if (mentions(device.vendor + "\n" + device.name, word)) return maker;
  return Maker::unknown;
}

bool is_mesa(const DeviceInfo& device) { return device.platform == "rusticl" || device.platform == "Clover"; }

// A GPU's own maker writes the quickest driver for it.
bool has_general_driver(const DeviceInfo& device) {
  return is_mesa(device) || device.platform == "Portable Computing Language" || device.platform == "clvk" ||
         device.platform == "OpenCLOn12";
}

uint32_t nvidia_lanes_per_unit(uint32_t capability) {
  if (capability / 10 == 2) return 32;
  if (capability / 10 == 3) return 192;
  return capability == 60 || capability / 10 == 7 || capability == 80 ? 64 : 128;
}

// Each maker means something else by a compute unit.
uint32_t lanes_per_unit(const DeviceInfo& gpu) {
  switch (maker_of(gpu)) {
    case Maker::nvidia: return nvidia_lanes_per_unit(gpu.compute_capability);
    case Maker::amd: return gpu.name.starts_with("gfx1") ? 128 : 64;  // ROCm counts RDNA's units in pairs
    case Maker::intel: return is_mesa(gpu) ? 128 : 8;                 // Mesa counts subslices, and Intel EUs
    case Maker::apple: return 128;
    default: return 32;
  }
}

auto rank(const DeviceInfo& device) {
  const bool gpu = device.kind == DeviceKind::gpu;
  const uint64_t speed =
      uint64_t(device.compute_units) * (gpu ? lanes_per_unit(device) * std::max(device.clock_mhz, 1U) : 1);
  return std::tuple(!is_emulated(device), gpu, gpu && !device.shares_host_memory, device.kind == DeviceKind::cpu,
                    speed);
}

bool runs_on_cpu(const DeviceInfo& device) { return device.kind == DeviceKind::cpu || is_emulated(device); }

// One driver lists nothing twice, though it may list parts of a GPU at one address.
bool have_one_driver(const DeviceInfo& a, const DeviceInfo& b) {
  return a.platform_index == b.platform_index && a.platform == b.platform;
}

// For devices of different drivers, which may each make up a UUID of their own.
bool are_surely_one(const DeviceInfo& a, const DeviceInfo& b) {
  if (runs_on_cpu(a) || runs_on_cpu(b)) return runs_on_cpu(a) && runs_on_cpu(b);
  if (!a.pci_address.empty() && !b.pci_address.empty()) return a.pci_address == b.pci_address;
  return !a.uuid.empty() && a.uuid == b.uuid;
}

bool may_be_one(const DeviceInfo& a, const DeviceInfo& b) {
  return (a.pci_address.empty() || b.pci_address.empty()) && a.kind == b.kind &&
         a.shares_host_memory == b.shares_host_memory && maker_of(a) == maker_of(b) &&
         (maker_of(a) != Maker::unknown || a.name == b.name);
}

}  // namespace

bool is_emulated(const DeviceInfo& device) {
  return (device.kind == DeviceKind::cpu && is_mesa(device)) || mentions(device.name, "fpga emulation");
}

std::vector<DeviceInfo> best_first(std::vector<DeviceInfo> devices) {
  std::stable_sort(devices.begin(), devices.end(), [](const auto& a, const auto& b) { return rank(a) > rank(b); });
  return devices;
}

std::vector<DeviceInfo> best_driver_of_each(std::vector<DeviceInfo> devices) {
  devices = best_first(std::move(devices));
  std::stable_partition(devices.begin(), devices.end(),
                        [](const DeviceInfo& device) { return runs_on_cpu(device) || !has_general_driver(device); });
  std::vector<DeviceInfo> kept;
  // Without addresses, a GPU that is kept accounts for one like it in each other driver.
  std::set<std::pair<size_t, size_t>> accounted_for;
  for (const DeviceInfo& device : devices) {
    const auto is_surely_it = [&](const DeviceInfo& other) {
      return !have_one_driver(device, other) && are_surely_one(device, other);
    };
    const auto accounts_for_it = [&](const DeviceInfo& other) {
      return !have_one_driver(device, other) && may_be_one(device, other) &&
             accounted_for.emplace(other.index, device.platform_index).second;
    };
    if (std::none_of(kept.begin(), kept.end(), is_surely_it) && std::none_of(kept.begin(), kept.end(), accounts_for_it))
      kept.push_back(device);
  }
  return best_first(std::move(kept));
}

}  // namespace raykiln
