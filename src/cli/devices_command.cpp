#include "cli/commands.h"
#include "cli/json_output.h"
#include "device/discovery.h"
#include "device/driver_advice.h"

namespace raykiln {
namespace {

Json to_json(const DeviceInfo& device, bool is_default) {
  return {{"index", device.index},
          {"name", device.name},
          {"type", to_string(device.kind)},
          {"default", is_default},
          {"usable", device.why_unusable.empty()},
          {"vendor", device.vendor},
          {"platform", device.platform},
          {"version", device.version},
          {"driver_version", device.driver_version},
          {"compute_units", device.compute_units},
          {"memory_bytes", device.memory_bytes},
          {"max_allocation_bytes", device.max_allocation_bytes}};
}

std::string to_text(const DeviceInfo& device, bool is_default) {
  return concat(device.index, ": ", device.name, is_default ? " (default)" : "", "\n   ", to_string(device.kind), ", ",
                device.compute_units, " compute units, ", format_bytes(device.memory_bytes), "; ", device.platform,
                ", driver ", device.driver_version,
                device.why_unusable.empty() ? "" : "\n   unusable: ", device.why_unusable, "\n");
}

}  // namespace

ExitCode run_devices(const Arguments& arguments, Console& console) {
  const DeviceList& list = discover_devices();
  for (const std::string& platform : list.empty_platforms) console.notice("no usable device in " + platform);
  if (const auto advice = missing_gpu_driver_advice(list.infos)) console.notice(*advice);

  const size_t default_index = choose_device(list.infos, "auto").index;
  Json json = Json::array();
  std::string text;
  for (const DeviceInfo& device : list.infos) {
    json.push_back(to_json(device, device.index == default_index));
    text += to_text(device, device.index == default_index);
  }
  write_standard_output(arguments.json ? json_text(json, 2) : text);
  return ExitCode::done;
}

}  // namespace raykiln
