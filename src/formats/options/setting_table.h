// Every picture option, defined once for the command line and for a scene's render block.
#pragma once

#include <span>
#include <string_view>

#include "formats/options/values.h"
#include "scene/settings.h"

namespace raykiln {

struct SettingDefinition {
  std::string_view name;        // as a flag, without its dashes
  std::string_view value_form;  // empty for a flag that takes no value
  std::string_view group, help;
  void (*apply)(Settings& settings, std::string_view text);  // throws BadValue
  bool repeatable = false;                                   // each use adds to those before it
};

std::span<const SettingDefinition> setting_definitions();

struct SettingFlag {
  const SettingDefinition* definition;
  std::string text;
};

// Throws a usage error that names the option.
void apply_flags(const std::vector<SettingFlag>& flags, Settings& settings);
// The defaults, changed by these alone.
Settings settings_from(const std::vector<SettingFlag>& flags);

UpAxis up_axis_from(std::string_view text);
int32_t resolution_from(std::string_view text);

}  // namespace raykiln
