// Options as keys of a scene file.
#pragma once

#include "formats/json/node.h"
#include "formats/options/setting_table.h"

namespace raykiln {

// Applies those of the options that the block has. A key that is neither an option nor in `other_keys` is an error.
Settings read_options(const Node& block, std::span<const SettingDefinition> definitions,
                      std::vector<std::string_view> other_keys = {});

}  // namespace raykiln
