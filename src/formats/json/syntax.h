// JSON text as people save it, for scenes and glTF alike.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace raykiln {

// `refused` is for scenes, which people write and can mend. `last_counts` is for models, which are taken as their
// exporter left them: it also lets through text that is not UTF-8.
enum class RepeatedKeys { refused, last_counts };

// Takes comments, a byte-order mark and any line ends. An input error names the file, the line and the column.
nlohmann::json parse_json_text(std::string text, const std::string& file_name, RepeatedKeys repeated_keys);

}  // namespace raykiln
