// Checks a device and its driver against known answers.
#pragma once

#include <span>
#include <string>

#include "device/device.h"

namespace raykiln {

struct SelfCheck {
  std::string_view name;
  std::string (*run)(Device& device);  // says what went wrong; nothing for a pass
};

std::span<const SelfCheck> self_checks();

}  // namespace raykiln
