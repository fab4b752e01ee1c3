#include "cli/commands.h"
#include "device/discovery.h"
#include "render/selftest.h"

namespace raykiln {

namespace {

ExitCode check_device(const DeviceInfo& info, Console& console) {
  Device device(info, console.notices());
  write_standard_output(concat(device.info().name, " (", device.info().platform, ")\n"));
  size_t failures = 0;
  for (const SelfCheck& check : self_checks()) {
    const std::string fault = check.run(device);
    write_standard_output(fault.empty() ? concat("  ok      ", check.name, "\n")
                                        : concat("  FAILED  ", check.name, ": ", fault, "\n"));
    failures += fault.empty() ? 0 : 1;
  }
  if (failures > 0)
    throw device_error(device.info().name, " failed ", failures, " of ", self_checks().size(),
                       " checks, so its pictures cannot be trusted; update its driver, or use another --device");
  return ExitCode::done;
}

}  // namespace

ExitCode run_selftest(const Arguments& arguments, Console& console) {
  ExitCode result = ExitCode::done;
  for (const DeviceInfo& info : choose_devices(discover_devices().infos, arguments.device))
    if (const ExitCode code = reporting_failure(console, [&] { return check_device(info, console); });
        code != ExitCode::done)
      result = code;
  return result;
}

}  // namespace raykiln
